/** What a model is given to do in one project, whichever jobs it is fit for. @module */
import type { Dropped } from "../../../detect/find/model/groups.ts";
import type { Judgement } from "../../../detect/find/finding.ts";
import type { Project } from "../../../ledger/derive/projects.ts";
import type { FollowUp } from "../../../ledger/ledger.ts";
import type { Answers } from "./answers.ts";

export interface Asking {
  answers: Answers;
  dropped: Dropped;
  progress(text: string): void;
}

export interface Result {
  procedures: { title: string; worth: Judgement["worth"]; occurrences: number }[];

  /** They make the decisions, from the ledger as it is by then. */
  record: FollowUp[];
}

export interface Work {
  project: Project;
  sessions: number;
  turns: number;
  /** The prompts that are known before any answer. */
  prompts: string[];
  /** Whether a further call will join their answers. */
  joins: boolean;
  /** Asks the model, and needs no ledger. */
  run(asking: Asking): Promise<Result>;
}
