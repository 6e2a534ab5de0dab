/** Gathers what a group's title is made from: its own words, and what the agent did. @module */
import { type Deeds, procedureTitle } from "../title/found.ts";
import type { FoundProcedure } from "./finding.ts";
import type { Asked } from "./follow_ups.ts";
import type { Signs } from "./judge.ts";
import { comparedAs } from "./likeness.ts";
import { fileOf, type Request } from "./request.ts";

/** How well a command or a file must mark a group out, for its title to name it. */
const MARKING = 0.4;

function deedsOf(group: readonly Asked[], { steps }: Signs): Deeds {
  const most = (holds: (turn: Request) => boolean): boolean =>
    group.filter(({ turns }) => turns.some(holds)).length * 2 >= group.length;
  const commands = new Set(group.flatMap(({ request }) => request.commands));
  const marking = steps.filter(([, score]) => score >= MARKING).map(([step]) => step);
  const changedFiles = most((turn) => turn.steps.some(([step]) => fileOf(step)));
  return {
    edited: most(({ editedCode }) => editedCode) ? "code" : changedFiles ? "documents" : "nothing",
    commands: marking.filter((step) => commands.has(step)),
    file: marking.map(fileOf).find(Boolean),
  };
}

export function titleFor(
  group: readonly Asked[],
  signs: Signs,
): Pick<FoundProcedure, "title" | "sources"> {
  const marks = new Map(signs.words);
  const { title, id } = procedureTitle(
    group.map(({ request }) => request),
    (stem) => marks.get(comparedAs(stem)) ?? 0,
    deedsOf(group, signs),
  );
  return { title, sources: [id] };
}
