/** Adds our hooks to the JSON text of an agent's settings, and removes them. @module */
import { getNodeValue, type Node, type ParseError, parseTree, visit } from "jsonc-parser";
import { UserError } from "../../system/errors.ts";
import type { AgentSetup } from "../setup.ts";
import { IGNORING_SIGTERM, type OwnHook, parseOwnHook } from "./command.ts";
import { appendItem, removeItem } from "./json_edit.ts";
import { pluginHooks } from "./plugin.ts";

const TIMEOUT_SECONDS = 10;
const MOST_DEPTH = 100;

export interface HookEntry {
  type: "command";
  command: string;
  timeout: number;
  /** The agent does not wait for it. */
  async?: true;
}

export interface WantedHook {
  event: string;
  matcher?: string;
  entry: HookEntry;
}

/**
 * `pinCommand` is wired beside `command`, for the events around a compaction. Only the hooks of tool
 * calls run `inBackground`: an agent that exits ends those that are still running, so the hook of
 * its reply must be one that it waits for.
 */
export function wantedHooks(
  setup: AgentSetup,
  command: string,
  light: boolean,
  { pinCommand, inBackground }: { pinCommand?: string; inBackground?: boolean } = {},
): WantedHook[] {
  const entry = (command: string, seconds = TIMEOUT_SECONDS): HookEntry => (
    { type: "command", command, timeout: seconds * setup.unitsPerSecond }
  );
  const lasting = setup.waitsAfterSignal ? IGNORING_SIGTERM + command : command;
  const recording = setup.events.filter(({ perTool }) => !(light && perTool))
    .map(({ name, mostSeconds, perTool }): WantedHook => ({
      event: name,
      entry: perTool && inBackground
        ? { ...entry(lasting, mostSeconds), async: true }
        : entry(command, mostSeconds),
    }));
  if (!pinCommand) return recording;
  const pinning = (setup.pinEvents ?? []).map(({ name, matcher }) => ({
    event: name,
    matcher,
    entry: entry(pinCommand),
  }));
  return [...recording, ...pinning];
}

function refusal(path: string, cause: string): UserError {
  return new UserError(`Cannot use ${path}: ${cause}; fix the file, which was left as it is.`);
}

/** The parser calls itself for each level, so depth is counted before it runs out of stack. */
function checkDepth(text: string, path: string): void {
  let depth = 0;
  const enter = (): void => {
    if (++depth > MOST_DEPTH) {
      throw refusal(path, `it is nested more than ${MOST_DEPTH} levels deep`);
    }
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}

function treeOf(text: string, path: string): Node {
  checkDepth(text, path);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw refusal(path, `it is not valid JSON at line ${line}`);
  }
  if (tree?.type !== "object") throw refusal(path, "it is not a JSON object");
  return tree;
}

/** Of two properties with one name the last counts, as it does for the agent. */
function member(node: Node | undefined, key: string): Node | undefined {
  if (node?.type !== "object") return undefined;
  return node.children?.findLast(({ children }) => children?.[0].value === key)?.children?.[1];
}

function elements(node: Node | undefined): Node[] {
  return node?.type === "array" ? node.children ?? [] : [];
}

function ownEntries(tree: Node): (OwnHook & { event: string; node: Node })[] {
  const hooks = member(tree, "hooks");
  const events = hooks?.type === "object" ? hooks.children ?? [] : [];
  return events.flatMap(({ children: [name, groups] = [] }) =>
    elements(groups).flatMap((group) => elements(member(group, "hooks"))).flatMap((node) => {
      const own = parseOwnHook(getNodeValue(node));
      return own ? [{ ...own, event: name.value, node }] : [];
    })
  );
}

export interface Wiring {
  hooks: (OwnHook & { event: string })[];
  /** Whether the agent's switch for all hooks is off, where the file sets it. */
  switchedOff?: boolean;
  /** It has comments or trailing commas, which an agent may refuse. */
  isLoose: boolean;
}

export function readWiring(text: string, path: string, setup: AgentSetup): Wiring {
  if (setup.plugin) return { hooks: pluginHooks(text, setup), isLoose: false };
  const tree = treeOf(text, path);
  const strictErrors: ParseError[] = [];
  parseTree(text, strictErrors, { disallowComments: !setup.takesComments });
  const { offSwitch } = setup;
  const setting = offSwitch?.path.split(".").reduce<Node | undefined>(member, tree);
  return {
    hooks: ownEntries(tree).map(({ node: _, ...hook }) => hook),
    switchedOff: setting && setting.value === offSwitch?.value,
    isLoose: strictErrors.length > 0,
  };
}

/** What to remove for an entry: its outermost container that holds nothing else, or the entry. */
function removableNode(text: string, entry: Node): Node {
  let node = entry;
  for (let outer = node.parent; outer?.parent; outer = outer.parent) {
    const around = text.slice(outer.offset, node.offset) +
      text.slice(node.offset + node.length, outer.offset + outer.length);
    if (/\/[/*]/.test(around)) break;
    const isGroup = outer.type === "object" && outer.parent.type === "array";
    if (outer.type !== "property" && !isGroup && outer.children?.length !== 1) break;
    // A group needs its `hooks`, and a property its value.
    const isWhole = isGroup || (outer.type === "property" && outer.parent.parent?.type !== "array");
    if (isWhole) node = outer;
  }
  return node;
}

function addEntry(text: string, path: string, { event, matcher, entry }: WantedHook): string {
  const tree = treeOf(text, path);
  const group = { matcher, hooks: [entry] };
  const hooks = member(tree, "hooks");
  if (!hooks) return appendItem(text, tree, { [event]: [group] }, "hooks");
  if (hooks.type !== "object") throw refusal(path, '"hooks" is not an object');
  const groups = member(hooks, event);
  if (!groups) return appendItem(text, hooks, [group], event);
  if (groups.type !== "array") throw refusal(path, `"hooks.${event}" is not a list`);
  return appendItem(text, groups, group);
}

/** The text with exactly the wanted hooks of ours. An entry that is already right stays put. */
export function wire(original: string, path: string, wanted: readonly WantedHook[]): string {
  let text = original;
  while (true) {
    const present = new Set<WantedHook>();
    const stale = ownEntries(treeOf(text, path)).find(({ event, node }) => {
      const command = member(node, "command")?.value;
      const isAsync = member(node, "async")?.value === true;
      const right = wanted.find(({ entry, ...hook }) =>
        hook.event === event && entry.command === command && !!entry.async === isAsync
      );
      return !right || present.has(right) || !present.add(right);
    });
    if (stale) {
      text = removeItem(text, removableNode(text, stale.node));
      continue;
    }
    for (const hook of wanted) if (!present.has(hook)) text = addEntry(text, path, hook);
    treeOf(text, path);
    return text;
  }
}
