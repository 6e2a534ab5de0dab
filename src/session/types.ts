/**
 * One conversation with an agent, in the same shape for every agent. All text in it is already
 * scrubbed and capped.
 *
 * @module
 */

export type Outcome = "ok" | "failed" | "unknown";

/**
 * What a tool call is, whatever the agent calls the tool. `agent` starts a subagent; `meta` is the
 * agent's own bookkeeping, such as to-do lists and plan mode.
 */
export const STEP_KINDS = [
  "shell",
  "read",
  "search",
  "edit",
  "write",
  "web",
  "mcp",
  "skill",
  "agent",
  "meta",
  "other",
] as const;
export type StepKind = typeof STEP_KINDS[number];

export interface Step {
  /** The agent's tool-call id. One that a reader had to make up starts with `~`. */
  id: string;
  /** The tool's name as the agent has it. */
  tool: string;
  kind: StepKind;
  /** The command, path, pattern, URL or skill name; for MCP, the arguments as JSON. */
  text: string;
  outcome: Outcome;
  /** The head and tail of what the tool printed. Never a file's content. */
  output?: string;
  /** The person or a permission rule stopped the call, so it did not run. Its outcome is `failed`. */
  refused?: boolean;
  /** A subagent made the call. */
  subagent?: boolean;
}

/**
 * How a prompt arrived: typed, as a slash command (`/name args`), typed in mid-turn, or inside a
 * refused tool's result. `none` marks steps with no prompt before them, and its prompt is empty.
 */
export const PROMPT_ORIGINS = ["typed", "command", "queued", "refusal", "none"] as const;
export type PromptOrigin = typeof PROMPT_ORIGINS[number];

export interface Turn {
  prompt: string;
  origin: PromptOrigin;
  /** When the prompt was sent, in ISO 8601. */
  at?: string;
  steps: Step[];
  /** The agent's last words in this turn. */
  reply: string;
  /**
   * For agents whose hooks carry no call ids: a key, starting with `~`, that hook and transcript
   * readers give to the same turn, so that its work counts once.
   */
  mark?: string;
}

/** The point where the agent replaced the conversation so far with a summary. */
export interface Compaction {
  /** The same in every copy of the transcript. */
  id: string;
  /** How many turns had begun before it. */
  turns: number;
  summary: string;
}

export interface Session {
  id: string;
  agent: string;
  source: "transcript" | "buffer";
  /** The folder where the session began, as an absolute path; it may no longer exist. */
  cwd: string;
  /** Git remotes that the session pushed to or fetched from, the most used first. */
  remotes: string[];
  turns: Turn[];
  compactions: Compaction[];
  /** The turns that the person took back, each with its place among all the turns that began. */
  rewound?: { turn: Turn; place: number }[];
}

/** Removes secrets from a text. */
export type Scrub = (text: string) => string;
