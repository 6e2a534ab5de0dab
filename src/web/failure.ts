/** Turns whatever a request threw into an HTTP status and a sentence. @module */
import { NoVerdict } from "../detect/engine.ts";
import { messageOf, UsageError, UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { Refusal } from "./guards.ts";

export interface Failure {
  status: number;
  text: string;
}

export function failureOf(error: unknown, { env }: Host): Failure {
  const text = messageOf(error);
  if (error instanceof Refusal) return { status: error.status, text };
  if (error instanceof UsageError) return { status: 400, text };
  if (error instanceof UserError || error instanceof NoVerdict) return { status: 422, text };
  if (env.SKILL_LEDGER_DEBUG) console.error((error as Error)?.stack);
  return { status: 500, text: `${text.split("\n", 1)[0]}; run \`skill-ledger doctor\`.` };
}
