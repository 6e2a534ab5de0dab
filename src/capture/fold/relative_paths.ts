/** Rewrites the paths of one machine so that a run means the same on any other. @module */
import { hasJsonText, scrubStored } from "../../session/scrub/json.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import {
  AFTER_FILE_URL,
  AFTER_OPTION,
  folderPattern,
  isWindowsPath,
  PATH_END,
  PATH_START,
  type PathRewrite,
  userNameRemover,
} from "../../session/scrub/user_names.ts";
import type { Step, Turn } from "../../session/types.ts";

export interface Roots {
  /** The top of the project's checkout. */
  folder: string;
  /** Empty for text that stays on this machine, whose other paths must keep working. */
  home: string;
}

function relativeTo(folder: string): PathRewrite {
  const slash = isWindowsPath(folder) ? String.raw`\\{1,2}|/` : "/";
  const start = `(?:${PATH_START}|${AFTER_OPTION})`;
  const plain = folderPattern(start, folder, `(?:(${slash})(?=[\\w.@*-])|${PATH_END})`);
  const inUrl = folderPattern(AFTER_FILE_URL, folder, PATH_END);
  return (text, isCommand) =>
    (isCommand ? text.replace(inUrl, () => "$PWD") : text).replace(
      plain,
      (_, slash = "", at, all) =>
        // In a command, `./build.sh` and `build.sh` are not the same thing.
        slash && !isCommand && !/\w/.test(all[at - 1] ?? "") ? "" : `.${slash}`,
    );
}

/**
 * The result is scrubbed once more: a shorter path can set a value beside a secret's name, and
 * events that waited through an upgrade were scrubbed by earlier rules.
 */
export function withRelativePaths(turns: readonly Turn[], { folder, home }: Roots): Turn[] {
  const inProject = folder.length > 1 && folder !== home ? relativeTo(folder) : undefined;
  const withoutNames = home ? userNameRemover(home) : undefined;
  const scrub = makeScrub();
  const rewrite = (text: string, step?: Step): string => {
    const isCommand = step?.kind === "shell";
    const inside = inProject?.(text, isCommand) ?? text;
    if (!withoutNames) return inside;
    const isJson = hasJsonText(step?.kind);
    return scrubStored(withoutNames(inside, isCommand), isJson, scrub);
  };
  const textOf = (step: Step): string => {
    const text = rewrite(step.text, step);
    const isFile = ["read", "edit", "write"].includes(step.kind);
    return isFile && isWindowsPath(folder) ? text.replaceAll("\\", "/") : text;
  };
  return turns.map((turn) => ({
    ...turn,
    prompt: rewrite(turn.prompt),
    reply: rewrite(turn.reply),
    steps: turn.steps.map((step) => ({
      ...step,
      text: textOf(step),
      ...(step.output && { output: rewrite(step.output) }),
    })),
  }));
}
