/** The files of instructions that agents load, through links and `@` imports. @module */
import { dirname, join, resolve } from "@std/path";
import type { AgentSetup, Scope } from "../../agents/setup.ts";
import { realPathOf } from "../../project/git_checkout.ts";
import type { Host } from "../../system/host.ts";
import { documentAt } from "../installed/places.ts";

const CODE = /^ {0,3}(```|~~~)[^]*?^ {0,3}\1|`[^`\n]*`/gm;
const IMPORT = /(?<=^|\s)@((?:\\ |\S){1,300})/g;
/** As in Claude Code and Gemini CLI. */
const MOST_HOPS = 5;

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
  const { usual, override, fallback, others = [], hasImports } = setup.instructions(host, scope);
  const pathOf = (name: string): string => resolve(scope ?? setup.folder(host), name);
  const exists = (path: string): boolean => documentAt(path) !== null;
  const standIn = override && documentAt(pathOf(override))?.trim()
    ? override
    : fallback && !exists(pathOf(usual)) && exists(pathOf(fallback)) && fallback;
  const paths = [standIn || usual, ...others].map(pathOf);
  const loaded = paths.filter(exists)
    .flatMap((path) => hasImports ? [...withImports(host, path)] : [targetOf(path)]);
  return {
    own: targetOf(paths.slice(0, 2).find(exists) ?? paths[0]),
    loaded: [...new Set(loaded)],
  };
}
