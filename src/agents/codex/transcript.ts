/** Reads Codex's session files, which it calls rollouts. @module */
import { hashOf } from "../../text/hash.ts";
import { remoteOf } from "../../session/remotes.ts";
import { cleanText } from "../../text/shorten.ts";
import type { Session } from "../../session/types.ts";
import { messageOf } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { ReadOptions } from "../agent.ts";
import { idOf, type Row, rowOf, stringOf } from "../reading/json.ts";
import { readRows } from "../reading/lines.ts";
import { withoutTurns } from "../reading/rewound.ts";
import { addSubagent } from "../reading/subagent_steps.ts";
import { Turns } from "../reading/turns.ts";
import { Rollout } from "./rollout.ts";
import { subagentFiles } from "./subagents.ts";

/** No person wrote a subagent's prompts, so its file is read only along with its parent's. */
async function readRollout(path: string, { scrub, warn }: ReadOptions, asSubagent: boolean) {
  const turns = new Turns(scrub);
  const rollout = new Rollout(turns, scrub);
  // An older fork repeats its parent's header after its own.
  let header: Row | undefined;
  for await (const row of readRows(path, warn)) {
    // Each task that a subagent is given may fall in another turn of its parent.
    if (asSubagent && rowOf(row.payload).type === "task_started") {
      turns.open("", "none", row.timestamp);
    }
    if (row.type !== "session_meta") rollout.add(row);
    else if (!header) {
      header = rowOf(row.payload);
      if (rowOf(header.source).subagent && !asSubagent) return null;
      rollout.cwd = stringOf(header.cwd);
    }
  }
  const { unread } = rollout.scripts;
  if (unread > 0) {
    warn(
      `${path}: kept ${counted(unread, "call")} without a command or a file, ` +
        "which a script worked out as it ran.",
    );
  }
  return { turns, header, cwd: cleanText(stringOf(header?.cwd) || rollout.cwd) };
}

export async function read(path: string, options: ReadOptions): Promise<Session | null> {
  const rollout = await readRollout(path, options, false);
  if (!rollout) return null;
  const { turns, header, cwd } = rollout;
  const remote = remoteOf(stringOf(rowOf(header?.git).repository_url));
  if (remote) turns.remotes.unshift(remote);
  const session = turns.session({ id: idOf(header?.id) || hashOf(path), agent: "codex", cwd });
  if (!session) return null;
  for (const file of subagentFiles(path)) {
    try {
      addSubagent(session.turns, (await readRollout(file, options, true))!.turns.turns);
    } catch (error) {
      options.warn(`${file}: skipped a subagent's file that cannot be read (${messageOf(error)}).`);
    }
  }
  return withoutTurns(session, turns.rewound);
}

export { subagentFiles as companions };
