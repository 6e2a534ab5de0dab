/** Finds each project's recurring rules, corrections and failures, for `review --rules`. @module */
import type { Project } from "../ledger/derive/projects.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Recurrences, recurrencesIn } from "../memory/recurring.ts";
import type { Run } from "../session/run.ts";
import type { Turn } from "../session/types.ts";
import { groupBy } from "../text/collections.ts";

export interface ProjectRules extends Recurrences {
  project: string;
  sessions: number;
}

/** The runs that count, sightings among them, by project. */
export function runsByProject(ledger: Ledger, only?: Project): Map<Project, Run[]> {
  const { counted, projects } = ledger.state;
  const heads = [...counted.values()].map(({ run }) => run)
    .filter((run) => !only || projects.of(run) === only);
  return groupBy(heads.map(ledger.readRun), (run) => projects.of(run));
}

/** Where the first turns of a session made no run, an empty turn stands in for them. */
function sessionsOf(runs: Run[]): Turn[][] {
  return [...groupBy(runs, (run) => run.session).values()].map((own) => {
    const ordered = own.toSorted((a, b) => a.turn - b.turn);
    const earlier: Turn[] = [{ prompt: "", origin: "none", steps: [], reply: "" }];
    return [...ordered[0].turn > 0 ? earlier : [], ...ordered.flatMap((run) => run.turns)];
  });
}

/** Projects in which nothing recurs are left out. */
export function rulesOf(runs: Map<Project, Run[]>): ProjectRules[] {
  return [...runs].map(([{ name }, own]) => {
    const sessions = sessionsOf(own.toSorted((a, b) => a.at.localeCompare(b.at)));
    return { project: name, sessions: sessions.length, ...recurrencesIn(sessions) };
  }).filter((found) => found.rules.length + found.corrections.length + found.failures.length > 0)
    .sort((a, b) => b.sessions - a.sessions);
}
