/** Builds turns and steps from the messages of an OpenCode session, in the form of version 2. @module */
import type { Scrub } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";
import {
  idOf,
  numberOf,
  type Row,
  rowOf,
  rowsOf,
  stringOf,
  textOf,
  timeOf,
} from "../reading/json.ts";
import { Turns } from "../reading/turns.ts";
import { requestIn } from "./prompt.ts";
import { answerOf, commandResult, stepsOf } from "./tools.ts";

/** Before version 2, a command that the person ran with `!` is stored as the model's, after this. */
const OWN_COMMAND = "The following tool was executed by the user";
const KNOWN = /^(?:user|assistant|compaction|synthetic|skill|shell|system|idle|[a-z]+-switched)$/;

/** A part that looks like a call, in a form that is not known. */
function isOddCall({ type, state }: Row): boolean {
  return type !== "tool" && (!!state || stringOf(type).startsWith("tool"));
}

export class Messages {
  readonly turns: Turns;
  cwd: string;
  /** How many messages were in a form that is not understood. */
  unread = 0;
  /** From this message on, the person has undone the session. */
  readonly #undone: string;
  #standing = Infinity;
  #isOwnCommand = false;
  /** When the model's last reply ended. A prompt from before that was typed in mid-turn. */
  #busyUntil = 0;
  #lastRequest = "";
  /** After a compaction for an overflow, the client sends the last prompt again. */
  #replays = false;
  /** The call that started each command in the background, by its shell. */
  readonly #running = new Map<string, string>();

  constructor(private readonly info: Row, private readonly scrub: Scrub) {
    this.turns = new Turns(scrub);
    this.cwd = stringOf(info.directory ?? rowOf(info.location).directory);
    this.#undone = stringOf(rowOf(info.revert).messageID);
  }

  /** Call it once, with all the messages in order. */
  addAll(messages: Iterable<Row>): this {
    for (const message of messages) {
      if (this.#undone && message.id === this.#undone) this.#standing = this.turns.turns.length;
      this.#add(message, rowOf(message.time).created);
    }
    this.turns.rewindTo(this.#standing);
    return this;
  }

  #add(message: Row, time: unknown): void {
    const { type, text, status, summary } = message;
    if (type === "user") this.#addPrompt(message, time);
    else if (type === "assistant") this.#addReply(message, time);
    else if (type === "skill") this.#addSkill(message, time);
    else if (type === "synthetic") this.#addNotice(stringOf(text), rowOf(message.metadata));
    else if (type === "compaction") {
      this.#replays ||= message.overflow === true;
      if (status === "completed") {
        this.turns.summarise(hashOf(stringOf(summary)), stringOf(summary));
      }
    } else if (!KNOWN.test(stringOf(type))) this.unread++;
  }

  #addPrompt({ text, files, skills }: Row, time: unknown): void {
    const request = requestIn(text) || (rowsOf(files).length > 0 ? "[Image]" : "");
    const isReplay = this.#replays && request.startsWith(this.#lastRequest);
    [this.#replays, this.#isOwnCommand, this.#lastRequest] = [false, false, request];
    // No person wrote a subagent's prompts.
    if (this.info.parentID) this.turns.open("", "none", time);
    else if (!isReplay) {
      this.turns.prompt(request, time, numberOf(time) < this.#busyUntil ? "queued" : undefined);
    }
    for (const skill of rowsOf(skills)) this.#addSkill(skill, time);
  }

  /** A skill that the person picked. */
  #addSkill({ name }: Row, time: unknown): void {
    const id = `~${hashOf("skill", `${timeOf(time)}`, stringOf(name))}`;
    const [step] = stepsOf(id, "skill", { name }, this.cwd, this.scrub);
    this.turns.begin(id, [{ ...step, outcome: "ok" }], time);
  }

  #addNotice(text: string, metadata: Row): void {
    this.#isOwnCommand = text === OWN_COMMAND;
    this.#replays = false;
    const output = text.replace(/^<shell [^]*?">\n|\n<\/shell>$/g, "");
    const call = this.#running.get(stringOf(metadata.shellID));
    if (call) this.turns.complete(call, () => commandResult(output, metadata));
  }

  #addReply(message: Row, time: unknown): void {
    if (this.#isOwnCommand) return void (this.#isOwnCommand = false);
    this.cwd ||= stringOf(message.cwd);
    this.#busyUntil = message.error ? 0 : numberOf(rowOf(message.time).completed);
    const content = rowsOf(message.content);
    const calls = content.filter(({ type }) => type === "tool");
    if (!Array.isArray(message.content)) this.unread++;
    else if (content.some(isOddCall)) this.unread++;
    this.turns.say(textOf(content.filter(({ type, synthetic }) => type === "text" && !synthetic)));
    const said = calls.map(({ id, name, state }, index) =>
      this.#addCall(
        this.turns.callId(id, time, index),
        stringOf(name),
        rowOf(state),
        time,
      )
    );
    const ended = rowOf(message.time).completed ?? time;
    for (const words of said) if (words) this.turns.prompt(words, ended, "refusal");
  }

  /** Gives what the person typed when they refused it. */
  #addCall(id: string, name: string, state: Row, time: unknown): string | undefined {
    // The model had not finished writing it.
    if (state.status === "pending" || state.status === "streaming") return;
    const steps = stepsOf(id, name, rowOf(state.input), this.cwd, this.scrub);
    if (steps[0].kind === "shell" && !steps[0].text) return;
    this.turns.begin(id, steps, time);
    const answer = answerOf(name, state);
    if (!answer) return;
    this.turns.complete(id, () => answer);
    const shell = answer.unfinished && /\(shell ID: (\w+)\)/.exec(answer.output)?.[1];
    if (shell) this.#running.set(shell, id);
    // A script lists the calls that it made, without their output.
    rowsOf(rowOf(state.metadata).toolCalls).forEach(({ tool, ...inner }, index) =>
      this.#addCall(`${id}.${index + 1}`, idOf(tool), inner, time)
    );
    return answer.feedback;
  }
}
