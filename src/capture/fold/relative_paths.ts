/** Rewrites the paths of one machine so that a run means the same on any other. @module */
import type { Turn } from "../../session/types.ts";

export interface Roots {
  /** The top of the project's checkout. */
  folder: string;
  home: string;
}

/** Matches the folder as a whole path, or as the start of one with its slash. */
function startingAt(folder: string): RegExp {
  const literal = folder.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w.~/-])${literal}(?:(/)(?=[\\w.@*-])|(?![\\w-]|\\.\\w))`, "g");
}

export function withRelativePaths(turns: readonly Turn[], { folder, home }: Roots): Turn[] {
  const project = folder.length > 1 && folder !== home ? startingAt(folder) : null;
  const personal = home.length > 1 ? startingAt(home) : null;
  // In a command, `./build.sh` and `build.sh` are not the same thing.
  const rewrite = (text: string, below = ""): string => {
    const inside = project ? text.replace(project, (_, slash) => slash ? below : ".") : text;
    return personal ? inside.replace(personal, "~$1") : inside;
  };
  return turns.map((turn) => ({
    ...turn,
    prompt: rewrite(turn.prompt),
    reply: rewrite(turn.reply),
    steps: turn.steps.map((step) => ({
      ...step,
      text: rewrite(step.text, step.kind === "shell" ? "./" : ""),
      ...(step.output && { output: rewrite(step.output) }),
    })),
  }));
}
