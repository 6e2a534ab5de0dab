/** Reads Claude Code's transcripts. Row types differ by version, so unknown ones are passed over. @module */
import { hashOf } from "../../../text/hash.ts";
import { byUse, remoteOf } from "../../../session/remotes.ts";
import { cleanText } from "../../../text/shorten.ts";
import type { Session } from "../../../session/types.ts";
import { statOf } from "../../../system/files.ts";
import type { Host } from "../../../system/host.ts";
import type { ReadOptions, TranscriptReader } from "../../agent.ts";
import { idOf, parsedRow, type Row, rowOf, stringOf } from "../../reading/json.ts";
import { readRows } from "../../reading/lines.ts";
import { withoutTurns } from "../../reading/rewound.ts";
import { Branches } from "./branches.ts";
import { Calls } from "./calls.ts";
import { subagentFiles, Subagents } from "./subagents.ts";
import { Conversation } from "./turns.ts";

const AGENT = "claude-code";

/** Other agents have these two keys as well, but further down or in another shape. */
function isOwnRow({ type, sessionId, projectHash }: Row): boolean {
  return /^[a-z-]+$/.test(stringOf(type)) && typeof sessionId === "string" && !projectHash;
}

/** Looks for a key that only Claude Code writes, or for two commoner keys in one row. */
function recognises(head: string): boolean {
  return head.split("\n").some((line) =>
    line.trimStart().startsWith("{") && (
      /"(?:parentUuid|leafUuid|isSnapshotUpdate)":|"type": ?"file-history-snapshot"/.test(line) ||
      /"type": ?"(?:user|assistant)", ?"message": ?\{/.test(line) ||
      isOwnRow(parsedRow(line))
    )
  );
}

async function read(path: string, { scrub, warn }: ReadOptions): Promise<Session | null> {
  const calls = new Calls(scrub);
  const conversation = new Conversation(calls, scrub);
  const subagents = new Subagents(calls);
  const branches = new Branches();
  let id = "";
  let cwd = "";
  let inlineAgents = 0;
  for await (const row of readRows(path, warn)) {
    if (row.isSidechain === true) {
      if (row.parentUuid === null) inlineAgents++;
      const name = stringOf(row.agentId) || `${inlineAgents}`;
      const said = subagents.add(name, "", row);
      if (id) conversation.addRefusals(said, row);
      continue;
    }
    if (row.type === "user" || row.type === "assistant") {
      // A resumed session may begin with rows of the one before it, so the last id is its own.
      id = idOf(row.sessionId) || id;
      cwd ||= cleanText(stringOf(row.cwd));
      calls.startFolder = cwd;
    }
    branches.add(row);
    const data = rowOf(row.data);
    if (row.type === "user") conversation.addUser(row);
    else if (row.type === "assistant") conversation.addAssistant(row);
    else if (row.type === "attachment") conversation.addAttachment(row);
    else if (row.type === "queue-operation") conversation.addQueueOperation(row);
    else if (row.type === "pr-link") calls.remotes.push(remoteOf(stringOf(row.prUrl)) ?? "");
    else if (data.type === "agent_progress") {
      const parent = idOf(row.parentToolUseID);
      const said = subagents.add(stringOf(data.agentId) || parent, parent, rowOf(data.message));
      conversation.addRefusals(said, row);
    }
  }
  const turns = conversation.finish();
  const { compactions } = conversation;
  if (turns.length === 0) return null;
  for (const file of subagentFiles(path)) await subagents.addFile(file, warn);
  subagents.placeIn(turns);
  const remotes = byUse(calls.remotes.filter((remote) => remote !== ""));
  return withoutTurns({
    id: id || hashOf(path),
    agent: AGENT,
    source: "transcript",
    cwd,
    remotes,
    turns,
    compactions,
  }, conversation.turnsAt(branches.rewound()));
}

/** Some versions kept their files in the XDG folder. */
function folders({ env, home }: Host): string[] {
  if (env.CLAUDE_CONFIG_DIR) return [`${env.CLAUDE_CONFIG_DIR}/projects`];
  const configs = new Set([env.XDG_CONFIG_HOME || `${home}/.config`, `${home}/.config`]);
  const older = [...configs].map((config) => `${config}/claude/projects`).filter(statOf);
  return [`${home}/.claude/projects`, ...older];
}

export const CLAUDE_CODE: TranscriptReader = {
  agent: AGENT,
  folders,
  recognises,
  companions: subagentFiles,
  read,
};
