/** A session of OpenCode as any of its stores gives it, and how a family of them becomes one. @module */
import type { Session } from "../../session/types.ts";
import { counted } from "../../system/plural.ts";
import { cleanText } from "../../text/shorten.ts";
import type { ReadOptions } from "../agent.ts";
import { idOf, type Row } from "../reading/json.ts";
import { withoutTurns } from "../reading/rewound.ts";
import { addSubagent } from "../reading/subagent_steps.ts";
import { newerFormat } from "../reading/unknown_format.ts";
import { LABEL } from "./folders.ts";
import { Messages } from "./messages.ts";

export interface Stored {
  /** With `id`, `directory`, `revert`, and for a subagent's `parentID`. */
  info: Row;
  /** In the form of version 2. */
  messages: Iterable<Row>;
}

/** `null` when there was no conversation. */
export function sessionOf(
  path: string,
  own: Stored,
  subagents: Iterable<Stored>,
  { scrub, warn }: ReadOptions,
): Session | null {
  const read = ({ info, messages }: Stored) => new Messages(info, scrub).addAll(messages);
  const { turns, cwd, unread } = read(own);
  const session = turns.session({ id: idOf(own.info.id), agent: "opencode", cwd: cleanText(cwd) });
  if (unread > 0) {
    if (!session) throw newerFormat(path, LABEL);
    warn(
      `${path}: skipped ${counted(unread, "message")} in a form that is not understood; ` +
        "update skill-ledger.",
    );
  }
  if (!session) return null;
  for (const subagent of subagents) addSubagent(session.turns, read(subagent).turns.turns);
  return withoutTurns(session, turns.rewound);
}
