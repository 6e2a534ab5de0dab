/**
 * Names a template's parameter, such as `<version>`, from its values and where it is used.
 *
 * @module
 */
import type { Action } from "../action/action.ts";
import { roleOf } from "../action/file_role.ts";
import { VERSION } from "./pieces.ts";

/** Where a varying piece stands. */
export interface Place {
  action: Action;
  /** Which of the action's values holds it. */
  index: number;
  /** The value before that one, unless it varies too. */
  previous: string;
  /** The fixed text just before it, in that value. */
  before: string;
  texts: readonly string[];
}

const SHAPES: readonly [RegExp, string][] = [
  [new RegExp(`^v?${VERSION.source}$`), "version"],
  [/^\d{4}-\d\d-\d\d[-_][a-z]/, "date-and-topic"],
  [/^\d{4}-\d\d-\d\d/, "date"],
  [/^[A-Z][A-Z\d]{1,9}-\d+$/, "ticket"],
  [
    /^(?:dev|development|test|qa|uat|stage|staging|preview|sandbox|prod|production)$/,
    "environment",
  ],
  [/^https?:\/\//, "url"],
];
const SHORT_OPTIONS: readonly [verb: RegExp, option: RegExp, name: string][] = [
  [/^git /, /^-[a-z]*m$/, "message"],
  [/^(?:kubectl|helm|oc) /, /^-n$/, "namespace"],
  [/^(?:docker|podman) /, /^-t$/, "image"],
  [/^(?:gh|glab) /, /^-t$/, "title"],
  [/^(?:gh|glab) /, /^-b$/, "body"],
  [/^(?:psql|mysql)/, /^-[ce]$/, "query"],
  [/^(?:psql|pg_)/, /^-d$/, "database"],
  [/./, /^-(?:run|k|t)$/, "pattern"],
];
const OPERANDS: readonly [verb: RegExp, name: string][] = [
  [/^git (?:checkout|switch|push|pull|fetch|merge|rebase|branch)$/, "branch"],
  [/^git (?:show|log|diff|cherry-pick|revert|reset|ls-tree|cat-file|rev-parse)$/, "revision"],
  [/^git (?:rm|restore)$/, "files"],
  [/^(?:docker|podman) (?:push|pull|tag|run)$/, "image"],
  [
    /^(?!git )\S+ (?:install|add|update|upgrade|uninstall|remove|get|outdated|view|why)$/,
    "package",
  ],
  [/^(?:grep|rg)$/, "pattern"],
  [/^helm (?:history|rollback|status)$/, "release"],
  [/^(?:ssh|ping)$/, "host"],
];
const EMPTY_WORDS = /^(?:v\d?|api|run|src|sh|py|js|ts|com|to|for|the|of|and|in|origin)$/;
const OPERATION =
  /^(?:create|new|add|get|view|list|show|edit|update|delete|close|status|start|stop|restart|generate|make|run|watch|merge|checks|diff|comment|ready|checkout)$/;

/** The best name that any of the places suggests. */
export function nameFor(places: readonly Place[]): string {
  for (const suggest of [stated, byShape, byUse, byNeighbour]) {
    for (const place of places) {
      const words = suggest(place)?.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase()
        .match(/[a-z][a-z\d]*/g);
      if (words) return words.slice(-3).join("-");
    }
  }
  return "name";
}

/** The name that the command itself gives to the whole of a value. */
function stated({ action, index, before, texts }: Place): string | undefined {
  const { option, text } = action.values[index];
  const field = /([\w.-]{1,60})=$/.exec(before)?.[1];
  if (field && text.endsWith(`=${texts[0]}`)) return field;
  const key = /"([\w.-]{1,60})": ?"?$/.exec(before)?.[1];
  if (key) return key;
  if (text !== texts[0] || texts.every((each) => SHAPES[0][0].test(each))) return undefined;
  if (action.step.kind === "mcp") return option;
  const isSwitch = /^--(?:no-|set-upstream|save|yes|oneline|stat|name-only|watch|detach|quiet)/;
  if (option.startsWith("--") && !isSwitch.test(option)) return option;
  return SHORT_OPTIONS.find(([verb, flag]) => verb.test(action.verb) && flag.test(option))?.[2];
}

function byShape({ texts }: Place): string | undefined {
  return SHAPES.find(([shape]) => texts.every((text) => shape.test(text)))?.[1];
}

function byUse(place: Place): string | undefined {
  const { action, index, before, texts } = place;
  const { option, text } = action.values[index];
  if (texts.every((each) => /^\d+$/.test(each))) {
    if (action.verb.startsWith("gh run ")) return "run-id";
    return `${nounOf(place)?.replace(/^pull$/, "pr") ?? "item"}-number`;
  }
  if (before.endsWith(":") && /^(?:docker|podman|kubectl|helm) /.test(action.verb)) return "tag";
  if (before.endsWith("@")) return "version";
  if (action.verb === "git add" || /^\S+\.[a-z]{1,5} \S+\.[a-z]{1,5}(?: |$)/.test(text)) {
    return "files";
  }
  if (option === "file" || /^[^\s:]+\.[a-z]{1,5}$/.test(text)) {
    return `${roleOf(text)}-${text.endsWith(texts[0]) ? "file" : "name"}`;
  }
  return before.endsWith(":") ? undefined : OPERANDS.find(([verb]) => verb.test(action.verb))?.[1];
}

function byNeighbour(place: Place): string | undefined {
  if (place.texts.some((text) => /\s/.test(text))) return "text";
  if (place.texts.some((text) => text.includes("/"))) return "path";
  const noun = nounOf(place);
  const hashes = place.texts.every((text) => /^[\da-f]{7,64}$/.test(text));
  return noun && `${noun}-${hashes ? "id" : "name"}`;
}

/** The nearest word before a piece that says what it is one of, in the singular. */
function nounOf({ action, previous, before }: Place): string | undefined {
  const subject = action.step.kind === "shell" ? action.verb : "";
  const words = `${subject} ${/^[a-z]+$/.test(previous) ? previous : ""} ${before.slice(-80)}`
    .toLowerCase().match(/[a-z]{2,}/g) ?? [];
  return words.findLast((word) => !EMPTY_WORDS.test(word) && !OPERATION.test(word))
    ?.replace(/ies$/, "y").replace(/(?<![su])s$/, "");
}
