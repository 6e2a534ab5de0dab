/** Reads Claude Code's transcripts. Row types differ by version, so unknown ones are passed over. @module */
import { hashOf } from "../../../text/hash.ts";
import { byUse, remoteOf } from "../../../session/remotes.ts";
import { cleanText } from "../../../text/shorten.ts";
import type { Session } from "../../../session/types.ts";
import type { ReadOptions } from "../../agent.ts";
import { idOf, rowOf, stringOf } from "../../reading/json.ts";
import { readRows } from "../../reading/lines.ts";
import { withoutTurns } from "../../reading/rewound.ts";
import { Branches } from "./branches.ts";
import { Calls } from "./calls.ts";
import { subagentFiles, Subagents } from "./subagents.ts";
import { Conversation } from "./turns.ts";

export async function read(path: string, { scrub, warn }: ReadOptions): Promise<Session | null> {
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
    agent: "claude-code",
    source: "transcript",
    cwd,
    remotes,
    turns,
    compactions,
  }, conversation.turnsAt(branches.rewound()));
}

export { subagentFiles as companions };
