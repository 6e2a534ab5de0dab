/** The files of instructions that agents load, through links and `@` imports. @module */
import { dirname, join, resolve } from "@std/path";
import type { AgentSetup, Scope } from "../../agents/setup.ts";
import { realPathOf } from "../../project/git_checkout.ts";
import type { Host } from "../../system/host.ts";
import { documentAt } from "../installed/places.ts";

interface Names {
  /** The one that is made when there is none. */
  usual: string;
  /** The agent reads this in the usual one's place, when it has any text. */
  override?: string;
  /** A project may have these too. The first is shared with the team, as the usual one is. */
  others?: string[];
  hasImports: boolean;
}

const NAMES: Readonly<Record<string, Names>> = {
  "claude-code": {
    usual: "CLAUDE.md",
    others: [".claude/CLAUDE.md", "CLAUDE.local.md"],
    hasImports: true,
  },
  codex: { usual: "AGENTS.md", override: "AGENTS.override.md", hasImports: false },
  gemini: { usual: "GEMINI.md", hasImports: true },
};
const CODE = /^ {0,3}(```|~~~)[^]*?^ {0,3}\1|`[^`\n]*`/gm;
const IMPORT = /(?<=^|\s)@((?:\\ |\S){1,300})/g;
/** As in Claude Code and Gemini CLI. */
const MOST_HOPS = 5;

export function readsInstructions({ agent }: AgentSetup): boolean {
  return Object.hasOwn(NAMES, agent);
}

/** Where a path leads, even when it is a link to a file that does not exist yet. */
function targetOf(path: string, hops = 0): string {
  const folder = realPathOf(dirname(path));
  try {
    const next = resolve(folder, Deno.readLinkSync(path));
    return hops < MOST_HOPS ? targetOf(next, hops + 1) : next;
  } catch {
    return join(folder, path.slice(dirname(path).length));
  }
}

function withImports(host: Host, path: string, found = new Set<string>(), hops = 0): Set<string> {
  const text = documentAt(path);
  if (text === null || found.has(targetOf(path)) || hops > MOST_HOPS) return found;
  found.add(targetOf(path));
  for (const [, written] of text.replace(CODE, " ").matchAll(IMPORT)) {
    const named = written.replaceAll("\\ ", " ").replace(/^~(?=\/)/, () => host.home);
    withImports(host, resolve(dirname(path), named), found, hops + 1);
  }
  return found;
}

export interface Instructions {
  /** The agent's own file, which need not exist. */
  own: string;
  /** Every file that it loads there. */
  loaded: string[];
}

/** Each path is the file itself, and no link. */
export function instructionsOf(host: Host, setup: AgentSetup, scope: Scope): Instructions {
  const { usual, override, others = [], hasImports } = NAMES[setup.agent];
  const folder = scope ?? dirname(setup.settingsFiles(host, null)[0]);
  const first = override && documentAt(join(folder, override))?.trim() ? override : usual;
  const paths = [first, ...scope ? others : []].map((name) => join(folder, name));
  const exists = (path: string): boolean => documentAt(path) !== null;
  const loaded = paths.filter(exists)
    .flatMap((path) => hasImports ? [...withImports(host, path)] : [targetOf(path)]);
  return {
    own: targetOf(paths.slice(0, 2).find(exists) ?? paths[0]),
    loaded: [...new Set(loaded)],
  };
}
