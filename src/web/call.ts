/** What each API handler is given, with checked access to the request's fields. @module */
import { hashOf } from "../text/hash.ts";
import type { Host } from "../system/host.ts";
import type { LedgerReader } from "./ledger_reader.ts";
import { Refusal } from "./guards.ts";
import type { Jobs, Reporter } from "./work/jobs.ts";

export interface Call {
  host: Host;
  reader: LedgerReader;
  jobs: Jobs;
  /** The part of the path that stands where the route has `:id`. */
  id: string;
  fields: Fields;
}

/** A slow call, which a worker answers beside the server. */
export type Task = Omit<Call, "jobs"> & Reporter;

/** A query string, or a JSON body. */
export class Fields {
  constructor(private readonly values: Readonly<Record<string, unknown>>) {}

  #wrong(name: string, wanted: string): Refusal {
    return new Refusal(400, `"${name}" must be ${wanted}.`);
  }

  optional(name: string): string | undefined {
    return this.values[name] === undefined ? undefined : this.text(name);
  }

  text(name: string): string {
    const value = this.values[name];
    if (typeof value === "string") return value;
    throw this.#wrong(name, "text");
  }

  oneOf<T extends string>(name: string, choices: readonly T[], otherwise?: T): T {
    const found = choices.find((choice) => choice === (this.values[name] ?? otherwise));
    if (found !== undefined) return found;
    throw this.#wrong(name, `one of ${choices.join(", ")}`);
  }

  list(name: string): string[] {
    const value = this.values[name] ?? [];
    if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
    throw this.#wrong(name, "a list of texts");
  }

  count(name: string, otherwise?: number): number {
    const value = String(this.values[name] ?? otherwise);
    if (/^\d{1,9}$/.test(value)) return Number(value);
    throw this.#wrong(name, "a whole number");
  }

  flag(name: string): boolean {
    return this.values[name] === true;
  }
}

/** Sent with a preview as `seal`. The action must send it back, so that it does what was seen. */
export function previewHash(preview: unknown): string {
  return hashOf(JSON.stringify(preview));
}

export function checkPreviewHash(fields: Fields, preview: unknown): void {
  if (fields.text("seal") === previewHash(preview)) return;
  throw new Refusal(409, "That has changed since you saw it, so nothing was done; look again.");
}
