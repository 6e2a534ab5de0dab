/** How an Ollama model did in the test of one job. @module */

/** The jobs of `mine --with ollama`. */
export const FINDING_JOBS = ["group", "judge", "title"] as const;
export type FindingJob = typeof FINDING_JOBS[number];

export interface Fitness {
  job: "cut" | "sift" | "match" | FindingJob;
  model: string;
  /** `null` when the model gave no verdict on a question. */
  fit: boolean | null;
  right: number;
  total: number;
  /** The result in plain words. */
  text: string;
  fix: string | null;
  /** The model gets this job only when it is fit for it, so failing is no fault. */
  optional?: boolean;
}
