/** Asks a model, and keeps each answer until the pass is stored, so that it can resume. @module */
import type { Model, Question } from "../../../model/model.ts";
import { readChecksummed, writeChecksummed } from "../../../system/checksummed_json.ts";
import { removeIfThere, statOf } from "../../../system/files.ts";
import { hashOf } from "../../../text/hash.ts";

export class Answers {
  /** How many answers there were, and how many of them came from an interrupted pass. */
  readonly count = { all: 0, kept: 0, unused: 0 };
  readonly #read = new Set<string>();

  /** `to` tells models apart. The model scrubs its answers, so they may go to disk. */
  constructor(
    readonly model: Model,
    private readonly root: string,
    private readonly to: string,
    private readonly signal?: AbortSignal,
  ) {}

  #pathOf(prompt: string): string {
    return `${this.root}/cache/answers/${hashOf(this.to, prompt)}.json`;
  }

  has({ prompt }: Pick<Question, "prompt">): boolean {
    return statOf(this.#pathOf(prompt)) !== null;
  }

  async ask<T>(question: Question<T>): Promise<T> {
    const path = this.#pathOf(question.prompt);
    const kept = readChecksummed<T>(path);
    const answer = kept ?? await this.model.ask({ ...question, signal: this.signal });
    if (!kept) writeChecksummed(path, answer);
    this.#read.add(path);
    this.count.all++;
    if (kept) this.count.kept++;
    return answer;
  }

  /** Counts an answer of which nothing passed the checks. */
  turnDown(): void {
    this.count.unused++;
  }

  /** Once a pass is over, the next one is to get answers of its own. */
  discard(): void {
    for (const path of this.#read) removeIfThere(path);
  }
}
