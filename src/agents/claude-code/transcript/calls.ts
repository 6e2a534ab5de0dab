/** Pairs a transcript's tool calls with their results, by id, since parallel calls interleave. @module */
import { hashOf } from "../../../text/hash.ts";
import { settleOutcome } from "../../../session/outcome.ts";
import { remotesIn } from "../../../session/remotes.ts";
import type { Scrub, Step } from "../../../session/types.ts";
import { blocksOf, idOf, type Row, rowOf, stringOf, textOf } from "../../reading/json.ts";
import { inShellFolder } from "../../reading/folder.ts";
import { RepeatedIds, signOf } from "../../reading/repeated_ids.ts";
import { withResult } from "../../reading/steps.ts";
import { stepOf } from "../tools.ts";

const REFUSED =
  /^(?:<tool_use_error>|Error: )?(?:The user doesn't want to|Claude requested permissions|Permission (?:to use|for this)|User rejected|PreToolUse:\S{1,100} hook|This command requires approval)/;
/** For a result that has no flag either way. */
const FAILED = /^(?:<tool_use_error>|(?:Error: )?Exit code [1-9]\d{0,2}(?:\n|$))/;
const UNFINISHED =
  /^(?:Exit code \d+\n)?\[Request interrupted|^Command (?:running in background|was manually backgrounded)/;
const STOPPED_WHILE_RUNNING = "this call was stopped while running";
const PERSON_SAID = /the user said:|provided the following reason for the rejection:/;
const CLIENT_ADVICE = /\n\nNote: The user's next message[^]*/;

export class Calls {
  readonly remotes: string[] = [];
  /** The call that started each subagent, by the subagent's id. */
  readonly launches = new Map<string, string>();
  /** The folder where the session began. */
  startFolder = "";
  readonly #steps = new Map<string, Step>();
  readonly #ids = new RepeatedIds();

  constructor(private readonly scrub: Scrub) {}

  /** The calls that an assistant row adds. They are completed in place when their results come. */
  begin(row: Row, subagent: boolean): Step[] {
    const message = rowOf(row.message);
    return blocksOf(message.content).flatMap((block, index) => {
      if (block.type !== "tool_use") return [];
      const given = idOf(block.id) || `~${hashOf(JSON.stringify(row), `${index}`)}`;
      const sign = signOf(stringOf(message.id), block.input);
      const id = this.#ids.ofCall(given, stringOf(row.uuid), sign);
      if (this.#steps.has(id)) return [];
      const call = stepOf(id, block.name, block.input, this.scrub);
      const step = inShellFolder(call, stringOf(row.cwd), this.startFolder, this.scrub);
      if (subagent) step.subagent = true;
      this.#steps.set(id, step);
      return [step];
    });
  }

  /** Takes the results in a user row, and gives what the person said when refusing a call. */
  finish(row: Row): string[] {
    return blocksOf(rowOf(row.message).content).flatMap((block) => {
      if (block.type !== "tool_result") return [];
      const id = this.#ids.ofResult(idOf(block.tool_use_id));
      const step = this.#steps.get(id);
      if (step && step.outcome !== "unknown") return [];
      const output = textOf(block.content);
      const failed = (block.is_error ?? FAILED.test(output)) === true;
      const denied = failed && (!!row.toolDenialKind || REFUSED.test(output));
      const agent = stringOf(rowOf(row.toolUseResult).agentId);
      if (agent) this.launches.set(agent, id);
      if (step && !denied) this.#complete(step, output, failed);
      else if (step && !output.includes(STOPPED_WHILE_RUNNING)) {
        Object.assign(step, { outcome: "failed", refused: true });
      }
      const said = denied && PERSON_SAID.exec(output);
      return said ? [output.slice(said.index + said[0].length).replace(CLIENT_ADVICE, "")] : [];
    });
  }

  #complete(step: Step, output: string, failed: boolean): void {
    const result = { output, failed, unfinished: UNFINISHED.test(output) };
    Object.assign(step, settleOutcome(withResult(step, result, this.scrub)));
    if (step.kind === "shell") this.remotes.push(...remotesIn(step.text, output));
  }
}
