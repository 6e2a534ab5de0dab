/** The user's own agent, as a `Model`. It runs in an empty folder, and is not recorded. @module */
import { NoVerdict } from "../../detect/engine.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { messageOf } from "../../system/errors.ts";
import { removeIfThere } from "../../system/files.ts";
import { DRAFT_FOLDER_PREFIX, type Host } from "../../system/host.ts";
import { counted } from "../../system/plural.ts";
import { findProgram } from "../../system/programs.ts";
import type { Settings } from "../../system/settings.ts";
import { TooLong } from "../errors.ts";
import type { Model, Question } from "../model.ts";
import { byteLength } from "../prompt.ts";
import { type AgentCommand, agentCommand } from "./command.ts";
import { answerIn } from "./output.ts";
import { type Finished, runProcess } from "./process.ts";

export type AgentSettings = Pick<Settings, "agent" | "agent_timeout" | "scrub">;

/** In the agent setting, where the prompt goes. Without it, the prompt goes to stdin. */
const PROMPT = "{PROMPT}";
/** About 110,000 tokens, which the models of all three agents can read. */
const STDIN_BYTES = 400_000;
/** Linux allows one argument 128 KiB. */
const ARGUMENT_BYTES = 127_000;
const USE_STDIN = `leave ${PROMPT} out of the agent setting, so that the prompt goes to stdin`;

function usesStdin({ argv }: AgentCommand): boolean {
  return !argv.slice(1).some((arg) => arg.includes(PROMPT));
}

/** `cwd` takes the place of the empty folder. */
export function agentModel(host: Host, settings: AgentSettings, cwd?: string): Model {
  const command = agentCommand(host, settings.agent);
  const { argv } = command;
  const scrub = makeScrub(settings.scrub);
  const bytes = usesStdin(command) ? STDIN_BYTES : ARGUMENT_BYTES;
  return {
    kind: "agent",
    name: argv[0],
    destination() {
      const shown = argv.map((word) => /^[\w./=:{}@-]+$/.test(word) ? word : `'${word}'`);
      const resolves = findProgram(host, argv[0]) !== null;
      return Promise.resolve({ to: scrub(shown.join(" ")), argv, resolves });
    },
    promptBytes: () => bytes,
    async ask(question) {
      question.signal?.throwIfAborted();
      const size = byteLength(question.prompt);
      if (size > bytes) {
        throw new TooLong(
          `The prompt has ${counted(size, "byte")}, and the agent takes ${
            counted(bytes, "byte")
          }; ${usesStdin(command) ? "ask about less at a time" : USE_STDIN}.`,
        );
      }
      const finished = await run(host, command, question, settings.agent_timeout, cwd);
      question.signal?.throwIfAborted();
      return answerIn(finished, question, scrub, settings.agent_timeout);
    },
  };
}

async function run(
  host: Host,
  command: AgentCommand,
  { prompt, signal }: Pick<Question, "prompt" | "signal">,
  seconds: number,
  cwd?: string,
): Promise<Finished> {
  const { argv: [name, ...args], env, files = {} } = command;
  const program = findProgram(host, name);
  if (!program) {
    throw new NoVerdict(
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
      input: usesStdin(command) ? prompt : null,
      seconds,
      signal,
    });
  } catch (error) {
    const failure = `The agent "${name}" could not start (${messageOf(error)})`;
    throw /too long/i.test(messageOf(error))
      ? new TooLong(`${failure}; ${USE_STDIN}.`)
      : new NoVerdict(`${failure}; check the agent setting.`);
  } finally {
    removeIfThere(folder);
  }
}
