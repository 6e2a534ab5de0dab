/** The tables of procedures and rules on the ledger's front page, project by project. @module */
import { wordsAt } from "../../memory/rules/quotation.ts";
import { FEWEST_SESSIONS } from "../../memory/rules/found_rule.ts";
import type { Run } from "../../session/run.ts";
import { compareText, groupBy } from "../../text/collections.ts";
import { oneLine } from "../../text/shorten.ts";
import { NeedsMore } from "../cache/scope.ts";
import { startOf } from "../derive/member.ts";
import { readByModel } from "../derive/passes.ts";
import { type Rule, rulesIn, sessionsIn } from "../derive/rules.ts";
import { type Candidate, isReady, judgementOf, type State } from "../derive/state.ts";
import type { RunHead } from "../records/run_head.ts";
import { inline } from "./front_matter.ts";
import { candidatePath, draftPath, short } from "./paths.ts";

/** A rule that has no wording is read from its run, at every commit. */
const MOST_QUOTED_RULES = 20;
const LONGEST_RULE = 200;
const ASIDE = { routine: "routine", written: "already written down", program: "run by a program" };

interface Line {
  id: string;
  /** Its id. */
  project: string;
  /** The highest comes first, then the greatest count. */
  standing: number;
  count: number;
  /** None for a rule that is too far down to be shown. */
  cells?: string[];
}

/** The tables' rows as plain data, which a cache can keep. */
export interface Lines {
  procedures: Line[];
  rules: Line[];
}

export const NO_LINES: Lines = { procedures: [], rules: [] };

export interface Sources {
  /** When the state is of a part of the ledger, the lines for what is outside it. */
  elsewhere: Lines;
  hasFile(path: string): boolean;
  readRun(head: RunHead): Run;
}

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |\n`);
  return rows.length > 0 ? `\n${lines.join("")}` : "";
}

function stateOf(candidate: Candidate): string {
  const worth = judgementOf(candidate)?.worth ?? "skill";
  return candidate.status === "promoted" ? "promoted" : worth === "skill" ? "ready" : ASIDE[worth];
}

function inOrder(a: Line, b: Line): number {
  return b.standing - a.standing || b.count - a.count || compareText(a.id, b.id);
}

function procedureLine(candidate: Candidate, drafts: Map<string, string>): Line {
  const [{ id, title, members, project }, state] = [candidate, stateOf(candidate)];
  const cells = [
    `[${inline(title)}](${candidatePath(id)})`,
    String(members.length),
    inline(startOf(members.at(-1)!).slice(0, 10)),
    state,
    drafts.has(id) ? `[SKILL.md](${drafts.get(id)})` : "",
  ];
  const standing = ["ready", "promoted"].indexOf(state);
  return { id, project: project.id, standing, count: members.length, cells };
}

function ruleRow({ id, wording, quotes, status }: Rule, { readRun }: Sources): string[] {
  const [{ run, place }] = quotes;
  const text = wording ?? wordsAt(readRun(run).turns[place].prompt, quotes[0]) ?? "";
  return [
    `[${inline(oneLine(text, LONGEST_RULE))}](${run.path})`,
    String(sessionsIn(quotes)),
    status === "promoted" ? status : "ready",
    `\`${short(id)}\``,
  ];
}

function ruleLines(state: State, sources: Sources): Line[] {
  const isRead = readByModel(state);
  // A model that read these words and made no rule of them outranks the builtin pass.
  const isSaidOften = ({ quotes, wording }: Rule): boolean =>
    sessionsIn(wording ? quotes : quotes.filter(({ turn }) => !isRead(turn))) >= FEWEST_SESSIONS;
  const own = rulesIn(state).filter((rule) =>
    rule.status === "promoted" || (rule.status === "candidate" && isSaidOften(rule))
  ).map((rule): Line & { rule?: Rule } => ({
    rule,
    id: rule.id,
    project: rule.project.id,
    standing: 2 * Number(rule.status === "promoted") + Number(rule.wording !== undefined),
    count: sessionsIn(rule.quotes),
  }));
  let quoted = 0;
  return own.concat(sources.elsewhere.rules).sort(inOrder).map(({ rule, cells, ...line }) => {
    if (line.standing === 0 && ++quoted > MOST_QUOTED_RULES) return line;
    if (!rule && !cells) throw new NeedsMore({ ids: [line.id], keys: { ids: [], links: [] } });
    return { ...line, cells: rule ? ruleRow(rule, sources) : cells };
  });
}

/** The path of each candidate's draft. Its own outranks that of one merged into it. */
function draftsOf({ groups }: State, shown: Candidate[], sources: Sources): Map<string, string> {
  const owners = [...[...groups.merged].sort().reverse(), ...shown.map(({ id }) => id)];
  return new Map(
    owners.filter((id) => sources.hasFile(draftPath(id)))
      .map((id) => [groups.leader(id), draftPath(id)]),
  );
}

export function linesOf(state: State, sources: Sources): Lines {
  const candidates = [...state.candidates.values()]
    .filter((candidate) => candidate.status === "promoted" || isReady(candidate));
  const drafts = draftsOf(state, candidates, sources);
  const procedures = candidates.map((candidate) => procedureLine(candidate, drafts));
  return {
    procedures: [...procedures, ...sources.elsewhere.procedures].sort(inOrder),
    rules: ruleLines(state, sources),
  };
}

export function listsOf(state: State, sources: Sources): string {
  const lines = linesOf(state, sources);
  const [procedures, rules] = [lines.procedures, lines.rules]
    .map((all) => groupBy(all.filter(({ cells }) => cells), ({ project }) => project));
  const rowsOf = (own: Line[] = []): string[][] => own.map(({ cells }) => cells!);
  return state.projects.all.filter(({ id }) => procedures.has(id) || rules.has(id))
    .sort((a, b) => compareText(a.name, b.name) || compareText(a.id, b.id))
    .map(({ id, name }) =>
      `\n## ${inline(name)}\n` +
      table(["Procedure", "Times", "Last", "State", "Draft"], rowsOf(procedures.get(id))) +
      table(["Rule", "Sessions", "State", "Id"], rowsOf(rules.get(id)))
    ).join("");
}
