/** The one answer to what a step does: whether it only looks, what it destroys, what it touches. @module */
import { filesOf } from "./files.ts";
import { DELETING_SQL, whyDestructive } from "./destructive.ts";
import { memoised } from "../../text/memo.ts";
import { onlyLooks } from "./read_only.ts";
import { parseShell, type ShellCommand } from "../shell/parse.ts";
import { setOf, unwrap } from "../shell/words.ts";
import type { Step } from "../types.ts";

export { verbOf } from "../shell/verb.ts";

export interface Effects {
  readOnly: boolean;
  /** Why the step is destructive, as in "deletes files". */
  destructive: string | null;
  writes: string[];
  reads: string[];
  programs: string[];
}

const LOOKS: Effects = { readOnly: true, destructive: null, writes: [], reads: [], programs: [] };
const CHANGES: Effects = { ...LOOKS, readOnly: false };

function combine(all: Effects[]): Effects {
  const union = (field: "writes" | "reads" | "programs") => [
    ...new Set(all.flatMap((effects) => effects[field])),
  ];
  return {
    readOnly: all.every((effects) => effects.readOnly),
    destructive: all.find((effects) => effects.destructive)?.destructive ?? null,
    writes: union("writes"),
    reads: union("reads"),
    programs: union("programs"),
  };
}

function ownEffects(program: string, args: string[]): Effects {
  const files = filesOf(program, args);
  const looks = onlyLooks(program, args);
  return {
    readOnly: looks && files.writes.length === 0,
    destructive: looks ? null : whyDestructive(program, args),
    ...files,
    programs: [program],
  };
}

/** The effects of what `find -exec` or `fd -x` runs on each file. */
function perFileEffects({ program, args }: ShellCommand): Effects[] {
  if (program !== "find" && program !== "fd") return [];
  const runs: string[][] = [];
  let open = false;
  for (const arg of args) {
    if (!open && /^(?:-exec(?:dir)?|-ok(?:dir)?|-[xX]|--exec(?:-batch)?)$/.test(arg)) {
      runs.push([]);
      open = true;
    } else if (arg === ";" || arg === "+") open = false;
    else if (open) runs.at(-1)!.push(arg);
  }
  return runs.filter((words) => words.length > 0).map(unwrap).map(([inner, ...rest]) =>
    /^(?:ba|z)?sh$/.test(inner) && rest[0] === "-c"
      ? lineEffects(rest[1] ?? "")
      : ownEffects(inner, rest)
  );
}

const known = new WeakMap<ShellCommand, Effects>();

export function commandEffects(command: ShellCommand): Effects {
  const { program, args, writes, reads } = command;
  const effects = known.get(command) ?? combine([
    ownEffects(program, args),
    { ...LOOKS, readOnly: writes.length === 0, writes, reads },
    ...perFileEffects(command),
  ]);
  known.set(command, effects);
  return effects;
}

const lineEffects: (line: string) => Effects = memoised((line) =>
  combine(parseShell(line).map(commandEffects))
);

const LOOKING_WORDS = setOf(
  "search list get read fetch find query describe lookup view show inspect count status diff log " +
    "logs retrieve snapshot screenshot whoami docs",
);
const DELETING_WORDS = setOf("delete remove drop destroy purge truncate wipe terminate");
const CHANGING_WORDS = setOf(
  "create update add set write edit save send post put patch merge push run execute upload move " +
    "rename insert upsert replace close submit deploy publish mark assign apply start stop",
);

/** An MCP tool is judged by the first verb in its name, and by any that follows "and" or "or". */
function mcpEffects({ tool, text }: Pick<Step, "tool" | "text">): Effects {
  const words = tool.split("__").at(-1)!.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase()
    .split(/[^a-z]+/);
  const first = words.find((word) =>
    LOOKING_WORDS.has(word) || DELETING_WORDS.has(word) || CHANGING_WORDS.has(word)
  );
  const verbs = [first ?? "", ...words.filter((_, at) => /^(?:and|or)$/.test(words[at - 1] ?? ""))];
  const runsSql = words.includes("query") || words.includes("sql");
  if (verbs.some((verb) => DELETING_WORDS.has(verb)) || (runsSql && DELETING_SQL.test(text))) {
    return { ...CHANGES, destructive: "deletes data" };
  }
  if (runsSql && /"\s{0,9}(?:insert|update|alter|create|mutation)\s/i.test(text)) return CHANGES;
  const changes = verbs.some((verb) => CHANGING_WORDS.has(verb));
  return LOOKING_WORDS.has(verbs[0]) && !changes ? LOOKS : CHANGES;
}

/**
 * Starting a subagent or loading a skill changes nothing by itself: the calls that follow are steps
 * of their own. The result is shared: do not change it.
 */
export function effectsOf(step: Pick<Step, "kind" | "tool" | "text">): Effects {
  const paths = () => step.text.split("\n").filter((path) => path !== "");
  switch (step.kind) {
    case "shell":
      return lineEffects(step.text);
    case "mcp":
      return mcpEffects(step);
    case "read":
      return { ...LOOKS, reads: paths() };
    case "edit":
    case "write":
      return { ...CHANGES, writes: paths() };
    case "other":
      return CHANGES;
    default:
      return LOOKS;
  }
}
