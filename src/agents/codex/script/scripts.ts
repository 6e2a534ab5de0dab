/**
 * Makes steps of the calls inside the scripts of Codex's code mode. Many versions record only the
 * script and what it printed; where the client also records a call, that record replaces the step.
 *
 * @module
 */
import type { Scrub, Step } from "../../../session/types.ts";
import { withoutFolder } from "../../reading/folder.ts";
import { blocksOf, type Row, rowOf, stringOf } from "../../reading/json.ts";
import type { Result } from "../../reading/steps.ts";
import type { Turns } from "../../reading/turns.ts";
import { resultIn, stepsOf } from "../tools.ts";
import { outlineOf, type ScriptCall } from "./outline.ts";
import { resultsOf } from "./results.ts";
import { HOLE, isKnown, textOfValue } from "./values.ts";

interface Call extends ScriptCall {
  /** The call that its result belongs to, which for a poll is the command that it waits for. */
  id: string;
  /** Its first step. A poll has none, nor has a call that the client recorded itself. */
  step?: Step;
}

interface Script {
  calls: Call[];
  prints: string[];
  printed: string[];
  /** The client records this script's calls, so a doubtful one that it left out did not run. */
  isRecorded?: boolean;
}

const HEADER =
  /^Script (completed|failed|terminated|running with cell ID (\S+))\n(?:[^\n]*\n)?Output:\n?/;
const SCRIPT_ERROR = "Script error:\n";
const EXIT_HEADER = /^Exit code: -?\d+\nWall time/;
const HOLES = new RegExp(HOLE, "g");
/** The tool of a step whose command or patch is not known. */
const UNREAD = "exec";

function isSameCall(read: Step, recorded: Step): boolean {
  if (read.tool === "web__run") return recorded.kind === "web";
  if (read.kind === "mcp") return read.tool === recorded.tool;
  return read.tool === recorded.tool && withoutFolder(read.text) === withoutFolder(recorded.text);
}

export class Scripts {
  /** Unfinished scripts, by the id of the call whose result is awaited or by their cell. */
  readonly #open = new Map<string, Script>();
  /** The calls whose steps the client's own record may yet replace. */
  readonly #replaceable = new Set<Call>();
  readonly #unread = new Set<Call>();

  /** `running` has the call that started each command still running, by its process. */
  constructor(
    private readonly turns: Turns,
    private readonly running: Map<string, string>,
    private readonly scrub: Scrub,
  ) {}

  /** How many calls are kept with no command or patch. */
  get unread(): number {
    return this.#unread.size;
  }

  begin(id: string, source: string, cwd: string, time: unknown): void {
    if (!id || this.turns.has(id)) return;
    const outline = outlineOf(source) ??
      { calls: [{ tool: UNREAD, input: undefined, doubtful: false, waits: 0 }], prints: [] };
    let count = 0;
    const calls = outline.calls.map((found): Call => {
      const process = found.tool === "write_stdin" && `${rowOf(found.input).session_id}`;
      if (process) return { ...found, id: this.running.get(process) ?? "" };
      const call: Call = { ...found, id: ++count === 1 ? id : `${id}.${count}` };
      const steps = this.#stepsOf(call, cwd);
      [call.step] = steps;
      this.turns.begin(call.id, steps, time);
      this.#replaceable.add(call);
      return call;
    });
    this.#open.set(id, { calls, prints: outline.prints, printed: [] });
  }

  #stepsOf(call: Call, cwd: string): Step[] {
    const given = typeof call.input === "string" ? { input: call.input } : rowOf(call.input);
    const input: Row = JSON.parse(textOfValue(given).replace(HOLES, "…"));
    const name = call.tool.replace(/^multi_agent_v\d+__/, "");
    const steps = stepsOf(call.id, name, input, cwd, this.scrub);
    const { kind, tool, text } = steps[0];
    const needed = kind === "shell" ? [given.cmd, given.command, given.workdir].flat() : [];
    const isRead = needed.every(isKnown) &&
      (text !== "" || (kind !== "shell" && tool !== "apply_patch"));
    if (isRead && name !== UNREAD && isKnown(name)) return steps;
    this.#unread.add(call);
    return [{ id: call.id, tool: UNREAD, kind: "other", text, outcome: "unknown" }];
  }

  /** The call `id` waits for the script in `cell` to go on. */
  wait(id: string, cell: string): void {
    this.#move(`cell ${cell}`, id);
  }

  #move(from: string, to: string): void {
    const script = this.#open.get(from);
    if (script && this.#open.delete(from)) this.#open.set(to, script);
  }

  /** Takes out the step that was read from a script for a call that the client has now recorded. */
  giveWayTo(recorded: Step): void {
    const open = [...this.#open.values()];
    for (const script of open) script.isRecorded = true;
    const latest = open.reverse().flatMap(({ calls }) => calls)
      .filter((call) => this.#replaceable.has(call));
    const isSame = ({ step }: Call) => isSameCall(step!, recorded);
    const call = latest.find(isSame) ?? [...this.#replaceable].findLast(isSame) ??
      latest.find((call) => this.#unread.has(call));
    if (call) this.#drop(call);
  }

  #drop(call: Call): void {
    if (!call.step) return;
    this.turns.drop(call.id);
    this.#replaceable.delete(call);
    this.#unread.delete(call);
    call.step = undefined;
  }

  /** Takes what the model was told of the call `id`. False when that was no script. */
  finish(id: string, told: unknown): boolean {
    const script = this.#open.get(id);
    if (!script) return false;
    const [first = "", ...rest] = blocksOf(told).map(({ text }) => stringOf(text));
    const [header = "", state, cell] = HEADER.exec(first) ?? [];
    if (first.length > header.length) script.printed.push(first.slice(header.length));
    script.printed.push(...rest);
    if (cell) this.#move(id, `cell ${cell}`);
    else {
      this.#open.delete(id);
      if (state === "completed" || state === "failed") this.#settle(script, state === "failed");
    }
    return true;
  }

  #settle({ calls, prints, printed, isRecorded }: Script, failed: boolean): void {
    const error = failed ? printed.pop()?.replace(SCRIPT_ERROR, "") ?? "" : "";
    const results = failed && printed.length === 0
      ? calls.map((): Row => ({}))
      : resultsOf(calls.length, failed ? prints.slice(0, printed.length) : prints, printed);
    const isSilent = (index: number) => Object.keys(results[index]).length === 0;
    // A tool that fails throws an error which begins with its name, and that ends the script.
    const suspects = calls.filter(({ tool }, index) =>
      failed && isSilent(index) && (error.startsWith(tool) || tool === UNREAD)
    );
    const isQuoted = ({ input }: Call) => error.includes(`${stringOf(rowOf(input).cmd)}'\``);
    const blamed = suspects.find(isQuoted) ?? suspects.at(0);
    calls.forEach((call, index) => {
      const ran = !isSilent(index);
      if (call === blamed) {
        this.#unread.delete(call);
        this.turns.complete(call.id, () => ({ ...resultIn(error), failed: true }));
      } else if (!ran && ((blamed && call.waits > blamed.waits) || (call.doubtful && isRecorded))) {
        this.#drop(call);
      } else if (ran || (!call.doubtful && (!failed || call.waits < (blamed?.waits ?? 0)))) {
        this.turns.complete(call.id, (step) => this.#resultOf(call, step, results[index]));
      }
      if (call.step?.outcome !== "unknown") this.#replaceable.delete(call);
    });
  }

  #resultOf({ id }: Call, { kind, tool }: Step, { output, exit_code, session_id }: Row): Result {
    // The older shell tools answer with text that begins with the exit code.
    if (exit_code === undefined && EXIT_HEADER.test(stringOf(output))) return resultIn(output);
    const needsStatus = kind === "shell" || tool === UNREAD || (kind === "mcp" && !output);
    const hasEnded = typeof exit_code === "number";
    const unfinished = !hasEnded && session_id !== undefined;
    if (unfinished) this.running.set(`${session_id}`, id);
    const failed = hasEnded && exit_code !== 0;
    return { output: stringOf(output), failed, unfinished, noStatus: needsStatus && !hasEnded };
  }
}
