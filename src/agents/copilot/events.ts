/** Builds turns and steps from the events of a Copilot CLI session, its subagents' among them. @module */
import { remoteOf } from "../../session/remotes.ts";
import type { Scrub } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";
import { inShellFolder } from "../reading/folder.ts";
import { idOf, parsedRow, type Row, rowOf, rowsOf, stringOf } from "../reading/json.ts";
import { Turns } from "../reading/turns.ts";
import { eventsOfDocument } from "./document.ts";
import { type Answer, answerOf, stepsOf } from "./tools.ts";

/** What the client sends in place of `/name request`, where it does not keep what was typed. */
const SKILL = /^The user explicitly invoked the "\/?([^"\n]{1,100})" skill\./;
const SKILL_REQUEST = /\nARGUMENTS: ([^]*)\n<\/skill-context>\s*$/;
const POLLS = /^(?:read|write)_(?:bash|powershell)$/;

function requestIn({ content, attachments }: Row): string {
  const text = stringOf(content);
  const skill = SKILL.exec(text)?.[1];
  if (skill) return `/${skill} ${SKILL_REQUEST.exec(text)?.[1] ?? ""}`;
  return text || (rowsOf(attachments).length > 0 ? "[Image]" : "");
}

export class Events {
  header: Row = {};
  /** Where the session began. */
  cwd = "";
  readonly turns: Turns;
  #folder = "";
  /** By the model's id: the call that has not ended, and the shell that it asks about. */
  readonly #calls = new Map<string, { id: string; polls?: string }>();
  /** The call that started each command still running, by its shell. */
  readonly #running = new Map<string, string>();
  /** The commands that the person ran with `!`. */
  readonly #ownCommands = new Set<string>();
  /** By event id: how many turns began before it. */
  readonly #begun = new Map<string, number>();

  constructor(private readonly scrub: Scrub) {
    this.turns = new Turns(scrub);
  }

  add(event: Row): void {
    const { type, id, timestamp: time } = event;
    const data = rowOf(event.data);
    if (type === "user.message" && id && this.#begun.has(stringOf(id))) return;
    this.#begun.set(stringOf(id), this.turns.turns.length);
    // A call that was cut off never ends, and its id may come again.
    if (type === "session.resume") this.#calls.clear();
    if (type === "tool.execution_start") this.#begin(event, data);
    else if (type === "tool.execution_complete") this.#finish(data, time);
    else if (type === "tool.user_requested") this.#ownCommands.add(idOf(data.toolCallId));
    else if (type === "system.notification") this.#addNotice(rowOf(data.kind));
    else if (!event.agentId && !data.parentToolCallId) this.#addOwn(stringOf(type), data, time);
  }

  /** An event that means nothing to the session when it is a subagent's. */
  #addOwn(type: string, data: Row, time: unknown): void {
    switch (type) {
      case "session.start":
        this.header = data;
        return this.#moveTo(rowOf(data.context));
      case "session.resume":
        return this.#moveTo(rowOf(data.context));
      case "session.context_changed":
        return this.#moveTo(data);
      case "session.import_legacy":
        return eventsOfDocument(rowOf(data.legacySession)).forEach((event) => this.add(event));
      case "user.message":
        // Skills, schedules, other agents and autopilot send messages in the person's name.
        if ((data.source || "user") !== "user" || data.isAutopilotContinuation) return;
        if (data.agentMode === "shell") return;
        return this.turns.prompt(
          requestIn(data),
          time,
          data.delivery === "steering" ? "queued" : undefined,
        );
      case "assistant.message":
        return this.turns.say(stringOf(data.content));
      case "session.task_complete":
        return this.turns.say(stringOf(data.summary));
      case "session.compaction_complete": {
        const summary = data.success === false ? "" : stringOf(data.summaryContent);
        return this.turns.summarise(hashOf(summary), summary);
      }
      case "session.snapshot_rewind":
        return this.turns.rewindTo(this.#begun.get(stringOf(data.upToEventId)) ?? Infinity);
    }
  }

  #moveTo({ cwd, repository, repositoryHost, hostType }: Row): void {
    this.#folder = stringOf(cwd) || this.#folder;
    if (this.cwd) return;
    this.cwd = this.#folder;
    const host = stringOf(repositoryHost) || "github.com";
    const remote = stringOf(repository) && hostType !== "ado" &&
      remoteOf(`https://${host}/${stringOf(repository)}`);
    if (remote) this.turns.remotes.unshift(remote);
  }

  #begin(event: Row, call: Row): void {
    const given = idOf(call.toolCallId);
    if (this.#ownCommands.has(given) || this.#calls.has(given)) return;
    const id = this.turns.callId(given, event.timestamp, idOf(event.id));
    const { shellId, sessionId } = parsedRow(call.arguments);
    const polls = POLLS.test(stringOf(call.toolName)) ? stringOf(shellId ?? sessionId) : undefined;
    this.#calls.set(given, { id, polls });
    const by = event.agentId || call.parentToolCallId ? { subagent: true } : {};
    const steps = stepsOf(id, call, this.#folder, this.scrub)
      .map((step) => ({ ...inShellFolder(step, this.#folder, this.cwd, this.scrub), ...by }));
    this.turns.begin(id, steps, event.timestamp);
  }

  #finish(data: Row, time: unknown): void {
    const call = this.#calls.get(idOf(data.toolCallId));
    if (!call) return;
    this.#calls.delete(idOf(data.toolCallId));
    if (data.isUserRequested) return this.turns.drop(call.id);
    const answer = answerOf(data);
    // Only a command has an exit code to wait for.
    this.turns.complete(
      call.id,
      ({ kind }) => kind === "shell" ? answer : { ...answer, noStatus: false, unfinished: false },
    );
    if (!call.polls && answer.shell) this.#running.set(answer.shell, call.id);
    if (call.polls && data.success !== false && !answer.noStatus) this.#end(call.polls, answer);
    if (answer.feedback) this.turns.prompt(answer.feedback, time, "refusal");
  }

  #addNotice({ type, shellId, exitCode }: Row): void {
    if (type !== "shell_completed" || typeof exitCode !== "number") return;
    this.#end(stringOf(shellId), { output: "", failed: exitCode !== 0 });
  }

  #end(shell: string, answer: Answer): void {
    this.turns.complete(this.#running.get(shell) ?? "", () => answer);
  }
}
