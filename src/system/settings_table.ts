/** Every setting, with its type, default and help. `config` and the hook both read this. @module */
import type { Host } from "./host.ts";

export interface Settings {
  /** Unset until the first use picks one. */
  engine?: "builtin" | "ollama";
  /** The server's address as the user wrote it. */
  ollama: string;
  local_model: string;
  embed_model: string;
  /** In seconds. */
  ollama_timeout: number;
  /** Unset for the embedding model's own floor. */
  match_floor?: number;
  memory_reserve_gb: number;
  /** A preset's name or a command line; empty for Claude Code. */
  agent: string;
  /** In seconds. */
  agent_timeout: number;
  /** The fewest minutes between two syncs by the worker; 0 for none. */
  auto_sync: number;
  /** In seconds. */
  sync_timeout: number;
  recurrence: number;
  ttl_days: number;
  idle_hours: number;
  large_ledger: number;
  exclude: string[];
  only: string[];
  scrub: string[];
  machine: string;
}

export type SettingName = keyof Settings;

interface Kind<T> {
  /** What a value must be, to finish the words "it must be". */
  expects: string;
  /** Takes a JSON value, or text from the environment or a command line; `null` when invalid. */
  parse(value: unknown): T | null;
  isList?: boolean;
}

interface Setting<T> extends Kind<T> {
  help: string;
  fallback(host: Host): T;
}

const TEXT: Kind<string> = {
  expects: "one line of text",
  parse: (value) => typeof value === "string" && /^[^\r\n]+$/.test(value) ? value : null,
};

function numeric(expects: string, accepts: (value: number) => boolean): Kind<number> {
  return {
    expects,
    parse(value) {
      const number = typeof value === "string" && value.trim() ? Number(value) : value;
      return typeof number === "number" && Number.isFinite(number) && accepts(number)
        ? number
        : null;
    },
  };
}

function list(expects: string, separator: RegExp, accepts: (item: string) => boolean) {
  return {
    expects,
    isList: true,
    fallback: (): string[] => [],
    parse(value: unknown): string[] | null {
      const items = typeof value === "string" ? itemsOf(value, separator) : value;
      const isValid = (item: unknown) => typeof item === "string" && item !== "" && accepts(item);
      return Array.isArray(items) && items.every(isValid) ? items : null;
    },
  };
}

function itemsOf(text: string, separator: RegExp): unknown {
  if (!/^\[\s*(?:"|\]$)/.test(text)) return text.split(separator).filter(Boolean);
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function isPattern(source: string): boolean {
  try {
    return !new RegExp(source).test("");
  } catch {
    return false;
  }
}

const AMOUNT = numeric("a number of 0 or more", (value) => value >= 0);
// Timers overflow at 2^31 milliseconds.
const SECONDS = numeric(
  "a number of seconds above 0, up to 2000000",
  (value) => value > 0 && value <= 2e6,
);
/** The colon of a Windows drive, as in `C:\work`, parts nothing. */
const FOLDERS = list("a list of folders", /\n|(?<!(?:^|[:\n])[a-z]):|:(?![\\/])/i, () => true);

export const SETTINGS: { [Name in SettingName]-?: Setting<Settings[Name]> } = {
  engine: {
    help: "What cuts, matches, names and sifts; the first use picks one",
    expects: "builtin or ollama",
    parse: (value) => value === "builtin" || value === "ollama" ? value : null,
    fallback: () => undefined,
  },
  ollama: {
    ...TEXT,
    help: "The Ollama server; without it, OLLAMA_HOST",
    fallback: (host) => host.env.OLLAMA_HOST || "http://127.0.0.1:11434",
  },
  local_model: { ...TEXT, help: "Ollama's chat model", fallback: () => "qwen3.5:4b" },
  embed_model: { ...TEXT, help: "Ollama's embedding model", fallback: () => "embeddinggemma" },
  ollama_timeout: {
    ...SECONDS,
    help: "Seconds to wait for one answer from Ollama",
    fallback: () => 120,
  },
  match_floor: {
    ...numeric("a number above 0, up to 1", (value) => value > 0 && value <= 1),
    help: "The least cosine at which two embeddings match; without it, the model's own",
    fallback: () => undefined,
  },
  memory_reserve_gb: {
    ...AMOUNT,
    help: "Gigabytes of memory that loading a model must leave free",
    fallback: () => 2,
  },
  agent: {
    ...TEXT,
    help: "The agent that drafts: claude (the default), codex, gemini or a command line",
    fallback: () => "",
  },
  agent_timeout: { ...SECONDS, help: "Seconds to wait for that agent", fallback: () => 900 },
  auto_sync: {
    ...AMOUNT,
    help: "Sync after a fold, at most once in this many minutes; 0 for never",
    fallback: () => 0,
  },
  sync_timeout: { ...SECONDS, help: "Seconds to wait for the remote", fallback: () => 120 },
  recurrence: {
    ...numeric("a whole number of 1 or more", (value) => Number.isInteger(value) && value >= 1),
    help: "Runs that make a candidate ready",
    fallback: () => 3,
  },
  ttl_days: { ...AMOUNT, help: "Days without a run before `expire` applies", fallback: () => 14 },
  idle_hours: {
    ...AMOUNT,
    help: "Hours of silence after which a session counts as ended",
    fallback: () => 12,
  },
  large_ledger: {
    ...AMOUNT,
    help: "Runs from which everyday commands read, and check for hand edits, only what they need",
    fallback: () => 500,
  },
  exclude: { ...FOLDERS, help: "Folders that are never captured or imported" },
  only: { ...FOLDERS, help: "When set, the only folders that are captured or imported" },
  scrub: {
    ...list("a list of regular expressions, none of which matches empty text", /\n/, isPattern),
    help: "Your own patterns for secrets",
  },
  machine: { ...TEXT, help: "This machine's name in commits", fallback: () => Deno.hostname() },
};

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export function isSettingName(name: string): name is SettingName {
  return Object.hasOwn(SETTINGS, name);
}
