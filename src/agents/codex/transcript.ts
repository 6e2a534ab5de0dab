/** Reads Codex's session files, which it calls rollouts. @module */
import { hashOf } from "../../text/hash.ts";
import { remoteOf } from "../../session/remotes.ts";
import { cleanText } from "../../text/shorten.ts";
import type { Session } from "../../session/types.ts";
import type { Host } from "../../system/host.ts";
import type { ReadOptions, TranscriptReader } from "../agent.ts";
import { idOf, type Row, rowOf, stringOf } from "../reading/json.ts";
import { readRows } from "../reading/lines.ts";
import { Turns } from "../reading/turns.ts";
import { Rollout } from "./rollout.ts";
import { CODEX_SETUP, codexFolder } from "./settings.ts";

const { agent } = CODEX_SETUP;

function recognises(head: string): boolean {
  return head.split("\n").some((line) =>
    /^\s*\{[^{}]{0,300}"payload": ?\{/.test(line) &&
    /"type": ?"(?:session_meta|event_msg|response_item)"/.test(line)
  );
}

async function read(path: string, { scrub, warn }: ReadOptions): Promise<Session | null> {
  const turns = new Turns(scrub);
  const rollout = new Rollout(turns, scrub);
  // An older fork repeats its parent's header after its own.
  let header: Row | undefined;
  for await (const row of readRows(path, warn)) {
    if (row.type !== "session_meta") rollout.add(row);
    else if (!header) {
      header = rowOf(row.payload);
      // No person wrote a subagent's prompts.
      if (rowOf(header.source).subagent) return null;
      rollout.cwd = stringOf(header.cwd);
    }
  }
  const remote = remoteOf(stringOf(rowOf(header?.git).repository_url));
  if (remote) turns.remotes.unshift(remote);
  const cwd = cleanText(stringOf(header?.cwd) || rollout.cwd);
  return turns.session({ id: idOf(header?.id) || hashOf(path), agent, cwd });
}

function folders(host: Host): string[] {
  if (!host.home && !host.env.CODEX_HOME) return [];
  return ["sessions", "archived_sessions"].map((name) => `${codexFolder(host)}/${name}`);
}

export const CODEX: TranscriptReader = { agent, folders, recognises, companions: () => [], read };
