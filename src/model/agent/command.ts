/** The command line of the user's agent: a preset by its name, or a template of their own. @module */
import { UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { codexServers } from "./codex_servers.ts";

export interface AgentCommand {
  argv: string[];
  env?: Record<string, string>;
  /** Files that it expects in its working folder. */
  files?: Record<string, string>;
}

const SYSTEM_PROMPT =
  "You have no tools. Do what the prompt asks, and reply only in the form that it asks for.";

const CODEX_FEATURES = "shell_tool unified_exec view_image apps plugins hooks multi_agent goals " +
  "image_generation browser_use computer_use";

/** Settings, not `--disable`, which fails on a feature that this version of Codex does not know. */
function codexSettings({ env, home }: Host): string[] {
  const servers = codexServers(env.CODEX_HOME || `${home}/.codex`);
  return [
    "web_search=disabled",
    ...CODEX_FEATURES.split(" ").map((feature) => `features.${feature}=false`),
    "project_doc_max_bytes=0",
    // One table, since a dotted key cannot name a server that has a dot or a space in its name.
    `mcp_servers={${servers.map((server) => `${JSON.stringify(server)}={enabled=false}`)}}`,
  ].flatMap((setting) => ["-c", setting]);
}

/** Each reads the prompt from stdin, and can neither run a command nor change a file. */
const PRESETS: Readonly<Record<string, (host: Host) => AgentCommand>> = {
  claude: () => ({
    argv: [
      ...["claude", "-p", "--no-session-persistence", "--tools", "", "--strict-mcp-config"],
      ...["--disable-slash-commands", "--permission-mode", "dontAsk"],
      ...["--settings", '{"disableAllHooks":true}', "--system-prompt", SYSTEM_PROMPT],
    ],
    // Without these, the user's CLAUDE.md and any `@path` in captured text would be sent along.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" },
  }),
  codex: (host) => ({
    argv: [
      ...["codex", "exec", "--skip-git-repo-check", "--ephemeral", "--sandbox", "read-only"],
      ...[...codexSettings(host), "-"],
    ],
  }),
  gemini: () => ({
    argv: ["gemini", "--skip-trust", "--policy", "no-tools.toml", "--extensions", "none"],
    files: { "no-tools.toml": '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n' },
  }),
};

/** The user's own instructions, for the agents that have no switch to leave them out. */
export const ALWAYS_SENT: ReadonlyMap<string, string> = new Map([
  ["codex", "~/.codex/AGENTS.md"],
  ["gemini", "~/.gemini/GEMINI.md"],
]);

/** Quotes and backslashes group words as in a shell. Nothing is expanded, and no operator acts. */
export function splitWords(template: string): string[] {
  const words: string[] = [];
  let word: string | null = null;
  let quote = "";
  for (let at = 0; at < template.length; at++) {
    const character = template[at];
    const escapes = character === "\\" &&
      (!quote || (quote === '"' && /["\\]/.test(template[at + 1])));
    if (escapes) word = (word ?? "") + (template[++at] ?? "");
    else if (character === quote) quote = "";
    else if (!quote && /["']/.test(character)) [quote, word] = [character, word ?? ""];
    else if (quote || /\S/.test(character)) word = (word ?? "") + character;
    else if (word !== null) {
      words.push(word);
      word = null;
    }
  }
  if (quote) {
    throw new UserError(
      `The agent setting has an unclosed ${quote}; close it in SKILL_LEDGER_AGENT or with \`skill-ledger config agent\`.`,
    );
  }
  return word === null ? words : [...words, word];
}

export function agentCommand(host: Host, setting: string): AgentCommand {
  const preset = setting.trim() || "claude";
  if (Object.hasOwn(PRESETS, preset)) return PRESETS[preset](host);
  const words = splitWords(setting);
  const first = Math.max(0, words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word)));
  const env = words.slice(0, first).map((word) => word.split(/=(.*)/s, 2));
  return { argv: words.slice(first), env: Object.fromEntries(env) };
}
