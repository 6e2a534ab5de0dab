/** Tells a project's habits from the catalog's index, for ranking a part of its candidates. @module */
import { type IsHabit, isHabitual } from "../../detect/rank/habits.ts";
import { type Catalog, FLAGS } from "./catalog.ts";
import { keyOf } from "./keys.ts";

interface Sessions {
  all: Set<number>;
  /** With a session as often as it has the step in an occurrence. */
  byStep: Map<number, number[]>;
}

function sessionsByProject(catalog: Catalog, steps: ReadonlySet<number>): Map<number, Sessions> {
  const projects = new Map<number, Sessions>();
  for (const row of catalog.flagged(FLAGS.listed)) {
    const [project, terms] = [catalog.number(row, "project"), catalog.list(row, "terms")];
    if (!projects.has(project)) projects.set(project, { all: new Set(), byStep: new Map() });
    const { all, byStep } = projects.get(project)!;
    for (let start = 0; start < terms.length; start += terms[start] + 2) {
      const session = terms[start + 1];
      all.add(session);
      for (let at = start + 2; at < start + 2 + terms[start]; at++) {
        if (!steps.has(terms[at])) continue;
        if (!byStep.has(terms[at])) byStep.set(terms[at], []);
        byStep.get(terms[at])!.push(session);
      }
    }
  }
  return projects;
}

/** It answers for the steps of the candidates in these rows. */
export function habitsOf(catalog: Catalog, rows: Iterable<number>): IsHabit {
  const candidates = [...rows].filter((row) => catalog.number(row, "flags") & FLAGS.listed);
  const steps = new Set(candidates.flatMap((row) => [...catalog.list(row, "terms")]));
  const habits = new Map(
    [...sessionsByProject(catalog, steps)].map(([project, { all, byStep }]) => {
      const habitual = [...byStep].filter(([, own]) => isHabitual(new Set(own).size, all.size));
      return [project, new Set(habitual.map(([step]) => step))];
    }),
  );
  return (project, step) => habits.get(keyOf(project))?.has(keyOf(step)) ?? false;
}
