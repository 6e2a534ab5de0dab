/**
 * Builds turns and steps from the rows of a Codex session file. A call may appear as the model made
 * it (`response_item`), as the client ran it (`item_completed`), or as both under one id. Older
 * versions have only the first. A call made inside a script has at most the second.
 *
 * @module
 */
import { hashOf } from "../../text/hash.ts";
import type { Scrub, Step } from "../../session/types.ts";
import { idOf, parsedRow, type Row, rowOf, rowsOf, stringOf, textOf } from "../reading/json.ts";
import { patchSteps } from "../reading/patch.ts";
import { RepeatedIds, signOf } from "../reading/repeated_ids.ts";
import type { Turns } from "../reading/turns.ts";
import { requestIn } from "./prompt.ts";
import { Scripts } from "./script/scripts.ts";
import { resultIn, skillStep, stepsOf } from "./tools.ts";

const NOT_APPROVED =
  /^(?:user (?:rejected|cancelled) MCP|MCP tool call cancelled: .{0,40}approval)/;
const ENDS_REVIEW = ["exited_review_mode", "task_complete", "turn_aborted"];
const INJECTED_SKILL = /^<skill>\s{0,8}<name>([^<\n]{1,100})<\/name>/;

export class Rollout {
  cwd = "";
  /** The call that started each command still running, by its process. */
  readonly #running = new Map<string, string>();
  /** The call whose command each `write_stdin` call waits for. */
  readonly #polled = new Map<string, string>();
  /** Some versions write a prompt both as an event and as an item. */
  #lastPrompt = "";
  /** For each message that a rollback counts: how many turns began before it. */
  readonly #messages: number[] = [];
  /** The client words the prompt of a `/review` itself. */
  #isReviewing = false;
  readonly #ids = new RepeatedIds();
  readonly scripts: Scripts;

  constructor(private readonly turns: Turns, private readonly scrub: Scrub) {
    this.scripts = new Scripts(turns, this.#running, scrub);
  }

  add(row: Row): void {
    const payload = rowOf(row.payload);
    const time = row.timestamp;
    if (row.type === "response_item") this.#addResponse(payload, time);
    else if (row.type === "event_msg") this.#addEvent(payload, time);
    else if (row.type === "turn_context") this.cwd = stringOf(payload.cwd) || this.cwd;
    else if (row.type === "compacted") {
      this.turns.summarise(hashOf(stringOf(payload.message)), stringOf(payload.message));
    }
  }

  #addPrompt(text: string, form: "event" | "item", time: unknown): void {
    const isEcho = this.#lastPrompt === `${form} ${text}`;
    this.#lastPrompt = isEcho ? "" : `${form === "event" ? "item" : "event"} ${text}`;
    if (isEcho || this.#isReviewing) return;
    this.#messages.push(this.turns.turns.length);
    this.turns.prompt(requestIn(text), time);
  }

  #beginReview({ target }: Row, time: unknown): void {
    const { instructions, branch, sha } = rowOf(target);
    this.#addPrompt(`/review ${stringOf(instructions ?? branch ?? sha)}`, "event", time);
    this.#isReviewing = true;
  }

  #rollBack(count: number): void {
    const [begun] = count > 0 ? this.#messages.splice(-count) : [];
    if (begun !== undefined) this.turns.rewindTo(begun);
    this.#lastPrompt = "";
  }

  #begin(id: string, name: string, input: Row, time: unknown): void {
    if (!id || this.turns.has(id)) return;
    this.turns.begin(id, stepsOf(id, name, input, this.cwd, this.scrub), time);
  }

  /** The client's own record of a call replaces what was read of it from a script. */
  #beginItem(id: string, steps: Step[], time: unknown): void {
    if (!id || this.turns.has(id)) return;
    this.scripts.giveWayTo(steps[0]);
    this.turns.begin(id, steps, time);
  }

  #addEvent(event: Row, time: unknown): void {
    if (ENDS_REVIEW.includes(stringOf(event.type))) this.#isReviewing = false;
    else if (event.type === "entered_review_mode") this.#beginReview(event, time);
    else if (event.type === "item_completed") this.#addItem(rowOf(event.item), time);
    else if (event.type === "user_message") this.#addPrompt(stringOf(event.message), "event", time);
    else if (event.type === "agent_message") this.turns.say(stringOf(event.message));
    else if (event.type === "thread_rolled_back") this.#rollBack(Number(event.num_turns));
    else if (event.type === "exec_command_end") {
      this.#addItem({ ...event, type: "CommandExecution", id: event.call_id }, time);
    }
  }

  #addItem(item: Row, time: unknown): void {
    const id = this.#ids.ofResult(idOf(item.id));
    const fault = stringOf(rowOf(item.error).message);
    const refused = item.status === "declined" || NOT_APPROVED.test(fault);
    const finish = (output: string, failed = item.status === "failed") =>
      this.turns.complete(
        id,
        () => ({ output, failed, refused, unfinished: item.status === "in_progress" }),
      );
    const begin = (name: string, input: Row) =>
      this.#beginItem(id, stepsOf(id, name, input, this.cwd, this.scrub), time);
    switch (item.type) {
      case "UserMessage":
        return this.#addPrompt(textOf(item.content) || "[Image]", "item", time);
      case "AgentMessage":
        return this.turns.say(textOf(item.content));
      case "CommandExecution":
        // The person ran it with `!`.
        if (item.source === "user_shell") return;
        begin("Bash", item);
        return finish(
          stringOf(item.aggregated_output),
          !!item.exit_code || item.status === "failed",
        );
      case "FileChange": {
        const files = Object.entries(rowOf(item.changes))
          .map(([path, change]): [string, boolean] => [path, rowOf(change).type === "add"]);
        this.#beginItem(id, patchSteps(id, files, this.scrub), time);
        return finish(stringOf(item.stderr).split("\n", 1)[0]);
      }
      case "McpToolCall": {
        const { isError, content } = rowOf(item.result);
        const name = `mcp__${stringOf(item.server)}__${stringOf(item.tool)}`;
        begin(name, parsedRow(item.arguments));
        const output = fault || textOf(content);
        return finish(output, !!isError || item.status === "failed");
      }
      case "WebSearch":
        begin("web_search", item);
        return finish("");
    }
  }

  #addResponse(item: Row, time: unknown): void {
    const given = idOf(item.call_id);
    const id = stringOf(item.type).endsWith("_call")
      ? this.#ids.ofCall(given, signOf(stringOf(time), item))
      : this.#ids.ofResult(given);
    switch (item.type) {
      case "function_call":
      case "custom_tool_call": {
        const [name, namespace] = [stringOf(item.name), stringOf(item.namespace)];
        const input = item.input === undefined ? parsedRow(item.arguments) : { input: item.input };
        if (namespace.startsWith("mcp__")) {
          return this.#begin(id, `${namespace.replace(/__$/, "")}__${name}`, input, time);
        }
        const started = name === "write_stdin" && this.#running.get(`${input.session_id}`);
        if (started) this.#polled.set(id, started);
        else if (name === "exec") {
          this.scripts.begin(id, stringOf(input.input ?? input.code), this.cwd, time);
        } else if (name === "wait") this.scripts.wait(id, `${input.cell_id}`);
        else this.#begin(id, name, input, time);
        return;
      }
      case "local_shell_call":
        return this.#begin(id, "local_shell", rowOf(item.action), time);
      case "function_call_output":
      case "custom_tool_call_output": {
        if (this.scripts.finish(id, item.output)) return;
        const call = this.#polled.get(id) ?? id;
        const result = resultIn(item.output);
        if (result.process) this.#running.set(result.process, call);
        return this.turns.complete(call, () => result);
      }
      case "message":
        return this.#addNamedSkill(item, time);
    }
  }

  /** For `$name` in a prompt, the client sends the skill along by itself. */
  #addNamedSkill(message: Row, time: unknown): void {
    const name = INJECTED_SKILL.exec(stringOf(rowsOf(message.content)[0]?.text))?.[1];
    if (message.role !== "user" || !name) return;
    const id = idOf(message.id) || `~${hashOf(name, stringOf(time))}`;
    this.turns.begin(id, [{ ...skillStep(id, name, this.scrub), outcome: "ok" }], time);
  }
}
