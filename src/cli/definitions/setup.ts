/** Names, flags and help of the commands that set up recording and keep it running. @module */
import { SETUPS } from "../../agents/setups.ts";
import { APPLY_FLAG, type Command, JSON_FLAG } from "../command.ts";

const AGENTS = SETUPS.map(({ agent }, at) => at === 0 ? `${agent} (the default)` : agent).join(
  ", ",
);

export const SETUP: Command[] = [
  {
    name: "install",
    summary: "Wire the hooks into your agent's settings, or remove them",
    details: "Shows a diff until --apply, and backs the file up before it writes. " +
      "Other hooks, comments and layout stay as they are. Claude Code also gets the slash commands. " +
      "--remove alone undoes every install, for every agent.",
    flags: {
      agent: { value: "NAME", many: true, help: AGENTS },
      user: { help: "For all your projects" },
      project: { value: "DIR", optional: true, help: "For one project; by default this folder" },
      settings: { value: "FILE", help: "In this settings file, and nothing else" },
      light: { help: "No hook on tool calls; steps come from the transcript" },
      pin: { help: "Also carry your rules through Claude Code's compactions" },
      "no-models": { help: "Do not pull the models that Ollama lacks" },
      remove: { help: "Take the hooks and slash commands out" },
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: "install --user --apply",
    load: () => import("../commands/install.ts"),
  },
  {
    name: "doctor",
    summary: "Check that capture is alive, and say how to fix what is not",
    details: "It changes nothing and exits 0; scripts read `ok` in --json.",
    flags: {
      settings: { value: "FILE", help: "Look for the hooks in this settings file" },
      models: { help: "Also put known questions to Ollama's models, and check the answers" },
      json: JSON_FLAG,
    },
    example: "doctor",
    load: () => import("../commands/doctor.ts"),
  },
  {
    name: "config",
    words: "[NAME] [VALUE…]",
    summary: "Show or change settings",
    details: "With no name it lists them all. SKILL_LEDGER_<NAME> outranks the saved value.",
    flags: {
      add: { help: "Add the values to a list" },
      remove: { help: "Take the values out of a list" },
      unset: { help: "Go back to the default" },
      json: JSON_FLAG,
    },
    example: "config exclude --add ~/clients",
    load: () => import("../commands/config.ts"),
  },
  {
    name: "hook",
    summary: "Record one event from stdin; the agent runs this",
    details: "It always exits 0. Its faults go to a log that `doctor` reads.",
    flags: {
      agent: { value: "NAME", help: `The sender: ${AGENTS}` },
      pin: { help: "Record nothing; print the pinned rules for a compaction" },
      event: { value: "NAME", help: "The event, in place of the payload's own" },
      verbose: { short: "v", help: "Say on stderr what was done" },
    },
    example: "hook --verbose < payload.json",
    // Reached only when a flag comes before the command's name.
    load: async () => {
      const { hookMain } = await import("../../capture/hook/main.ts");
      return { run: () => hookMain(Deno.args) };
    },
  },
  {
    name: "fold-session",
    words: "ID",
    summary: "Put one session in the ledger now, ended or not",
    flags: {
      transcript: { value: "FILE", help: "Its transcript, in place of the one the hooks named" },
      verbose: { short: "v", help: "Also say where the log is" },
      json: JSON_FLAG,
    },
    example: "fold-session 3fa987ea",
    load: () => import("../commands/fold_session.ts"),
  },
  {
    name: "fold-pending",
    summary: "Put ended sessions in the ledger, and retry held ones",
    details: "The hooks run this in the background when a session starts or ends.",
    flags: {
      now: { help: "Return only once every ended session is folded or held" },
      "idle-hours": { value: "N", help: "Count a session as ended after this much silence" },
      exclude: { value: "ID", many: true, help: "Leave these sessions alone" },
      json: JSON_FLAG,
    },
    example: "fold-pending --now",
    load: () => import("../commands/fold_pending.ts"),
  },
];
