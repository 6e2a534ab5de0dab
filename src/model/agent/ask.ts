/** Asks the user's own agent for a text, in an empty folder where nothing is recorded. @module */
import { makeScrub } from "../../session/scrub/scrub.ts";
import { cleanText, oneLine } from "../../text/shorten.ts";
import { messageOf, UserError } from "../../system/errors.ts";
import { removeIfThere } from "../../system/files.ts";
import { DRAFT_FOLDER_PREFIX, type Host } from "../../system/host.ts";
import { counted } from "../../system/plural.ts";
import type { Settings } from "../../system/settings.ts";
import { agentCommand } from "./command.ts";
import { type Finished, runProcess } from "./process.ts";
import { findProgram } from "../../system/programs.ts";
import { keepEnds } from "../../session/scrub/excerpt.ts";

export type AgentSettings = Pick<Settings, "agent" | "agent_timeout" | "scrub">;
export type Answer = { text: string } | { declined: string };

const PROMPT = "{PROMPT}";
const DECLINE = /^SKILL-LEDGER-DECLINE:(.*)$/m;
const LOGIN_NOTICE =
  /not (?:logged|signed) in|(?:please|must|need to) (?:run \S{0,20} ?)?\/?(?:log ?in|sign in|authenticate)|invalid api key|authentication (?:required|failed|error)|login required|set an auth method|credit balance is too low/i;
/** A longer answer that speaks of logging in is about a procedure that does. */
const LONGEST_NOTICE = 600;
const QUOTED_LENGTH = 1500;

/** `argv` still holds `{PROMPT}` where the template has it; otherwise the prompt goes to stdin. */
export function describeAgent(
  host: Host,
  settings: Pick<Settings, "agent">,
): { argv: string[]; resolves: boolean } {
  const { argv } = agentCommand(host, settings.agent);
  return { argv, resolves: findProgram(host, argv[0]) !== null };
}

/** With `--output-format json`, Claude Code and Gemini CLI wrap their reply. */
function unwrapped(stdout: string): { reply: string; isError: boolean } {
  try {
    const { result, response, is_error, error } = JSON.parse(stdout);
    const reply = result ?? response ?? error?.message;
    if (typeof reply === "string") return { reply, isError: is_error === true || !!error };
  } catch {
    // Plain text is the usual reply.
  }
  return { reply: stdout, isError: false };
}

function failureOf(finished: Finished, reply: string, isError: boolean, seconds: number): string {
  const { code, overflowed, stderr } = finished;
  if (code === null) {
    return `timed out after ${
      counted(seconds, "second")
    }; raise --timeout or the agent_timeout setting`;
  }
  const said = reply || stderr;
  if (said.length < LONGEST_NOTICE && !/^---$/m.test(said) && LOGIN_NOTICE.test(said)) {
    return "is not logged in; log in to it and try again";
  }
  const fix = "run it by hand to see why";
  if (code !== 0) return `exited with code ${code}; ${fix}`;
  if (isError) return `reported an error; ${fix}`;
  if (overflowed) return "printed far more than a skill; have it print its reply alone";
  return reply ? "" : `printed nothing; ${fix}`;
}

async function run(
  host: Host,
  settings: AgentSettings,
  prompt: string,
  cwd?: string,
): Promise<Finished> {
  const { argv: [name, ...args], env, files = {} } = agentCommand(host, settings.agent);
  const program = findProgram(host, name);
  if (!program) {
    throw new UserError(
      `The agent "${name}" was not found; install it, or set SKILL_LEDGER_AGENT to claude, codex, gemini or a command.`,
    );
  }
  const folder = Deno.makeTempDirSync({ prefix: DRAFT_FOLDER_PREFIX });
  try {
    for (const [file, text] of Object.entries(files)) {
      Deno.writeTextFileSync(`${folder}/${file}`, text);
    }
    const placed = args.map((arg) => Object.hasOwn(files, arg) ? `${folder}/${arg}` : arg);
    const inherited = host.env as Record<string, string>;
    return await runProcess([program, ...placed.map((arg) => arg.split(PROMPT).join(prompt))], {
      cwd: cwd ?? folder,
      env: { ...inherited, ...env, PWD: cwd ?? folder, SKILL_LEDGER_INTERNAL: "1" },
      input: args.some((arg) => arg.includes(PROMPT)) ? null : prompt,
      seconds: settings.agent_timeout,
    });
  } catch (error) {
    const tooLong = /too long/i.test(messageOf(error));
    const fix = tooLong
      ? `leave ${PROMPT} out, so that the prompt goes to stdin`
      : "check the agent setting";
    throw new UserError(`The agent "${name}" could not start (${messageOf(error)}); ${fix}.`);
  } finally {
    removeIfThere(folder);
  }
}

/**
 * The answer is scrubbed. A failure is a `UserError` that ends with the agent's own words. `cwd`
 * takes the place of the temporary folder.
 */
export async function askAgent(
  host: Host,
  settings: AgentSettings,
  prompt: string,
  cwd?: string,
): Promise<Answer> {
  const scrub = makeScrub(settings.scrub);
  const finished = await run(host, settings, prompt, cwd);
  const { reply: raw, isError } = unwrapped(finished.stdout);
  const reply = scrub(cleanText(raw)).trim();
  const failure = failureOf(finished, reply, isError, settings.agent_timeout);
  if (failure) {
    const words = [reply, finished.stderr.trim()].filter(Boolean)
      .map((text) => keepEnds(text, QUOTED_LENGTH, scrub)).join("\n");
    throw new UserError(`The agent ${failure}.${words && ` It said:\n${words}`}`);
  }
  // Inside a skill, the line can only be something that the skill quotes.
  const declined = DECLINE.exec(reply.split(/^---\nname:/m, 1)[0]);
  return declined
    ? { declined: oneLine(declined[1], 500) || "No reason was given." }
    : { text: reply };
}
