/** How each installed skill fares: its uses and misses, and whether it is still true. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { byTime, type RunHead } from "../../ledger/records/run_head.ts";
import { type Run, stepsOf } from "../../session/run.ts";
import { oneLine } from "../../text/shorten.ts";
import { statOf } from "../../system/files.ts";
import { type Drift, driftOf, stalenessOf } from "./drift.ts";
import { installsOf, sourceOf } from "./installs.ts";
import type { Installed, Tier } from "./read_skills.ts";
import { absencesOf } from "./tier.ts";
import type { Survey } from "./inventory.ts";
import { messageOf, recoveriesIn } from "../../memory/failures.ts";
import { startOf } from "../../ledger/derive/member.ts";

export interface Cost {
  runs: number;
  /** For each run, on average. */
  steps: number;
  failures: number;
}

/** A command that failed under the skill, and what ran between it and the try that worked. */
export interface FixedFailure {
  failed: string;
  error: string;
  fix: string[];
}

export interface Life {
  name: string;
  path: string;
  scope: "user" | "project";
  project: string | null;
  tier: Tier;
  /** The candidate that it writes down. */
  candidate: string | null;
  uses: number;
  last_used: string | null;
  /** Runs of its procedure that were done by hand although it was installed. */
  misses: { run: string; at: string; title: string }[];
  drift: Drift[];
  stale: string[];
  failures: FixedFailure[];
  /** Both are set when there are runs on both sides of installing it. */
  before: Cost | null;
  after: Cost | null;
}

const MOST_RUNS = 20;
const MOST_FIX_STEPS = 3;

/** A plugin's skill is called `plugin:name`. */
function ranUnder({ skills }: RunHead, name: string): boolean {
  return skills.some((used) => used === name || used.endsWith(`:${name}`));
}

function costOf(runs: Run[]): Cost {
  const steps = runs.flatMap(stepsOf).filter(({ kind }) => kind !== "skill");
  const mean = (count: number): number => Math.round(count / runs.length * 10) / 10;
  const failures = steps.filter(({ outcome }) => outcome === "failed").length;
  return { runs: runs.length, steps: mean(steps.length), failures: mean(failures) };
}

function fixedFailuresIn(runs: Run[], skillText: string): FixedFailure[] {
  const found = runs.flatMap((run) => recoveriesIn(stepsOf(run))).map(
    ({ failed, worked, between }): FixedFailure => {
      const commands = [...between, worked]
        .filter(({ kind, text }) => kind === "shell" && text !== failed.text);
      return {
        failed: oneLine(failed.text, 200),
        error: oneLine(messageOf(failed), 160),
        fix: commands.slice(-MOST_FIX_STEPS).map(({ text }) => oneLine(text, 200)),
      };
    },
  ).filter(({ fix, error }) => fix.length > 0 && !(error && skillText.includes(error)));
  return [...new Map(found.map((each) => [each.error || each.failed, each])).values()];
}

/** When it was first and last written: by `adopt` on this machine, else by its file's times. */
function timesOf(ledger: Ledger, installed: Installed, candidate?: Candidate): [number, number] {
  const installs = (candidate ? installsOf(candidate) : [])
    .filter(({ machine }) => machine === ledger.identity.machine);
  const standing = installs.slice(installs.findLastIndex(({ kind }) => kind === "uninstall") + 1);
  // The same text for a second agent is no new writing of it.
  const written = standing.findLast(({ content }, at) => content !== standing[at - 1]?.content);
  if (written) return [Date.parse(standing[0].at), Date.parse(written.at)];
  const changed = statOf(`${installed.folder}/SKILL.md`)?.mtime?.getTime() ?? Date.now();
  return [changed, changed];
}

function candidateOf(ledger: Ledger, { written }: Survey, skill: Installed): Candidate | undefined {
  return sourceOf(ledger.state, skill) ?? [...written].filter(([, each]) => each.skill === skill)
    .map(([id]) => ledger.state.candidates.get(id)!)
    .sort((a, b) => b.members.length - a.members.length)[0];
}

export function lifeOf(ledger: Ledger, survey: Survey, installed: Installed): Life {
  const { state } = ledger;
  const { name, home: { checkout }, tier } = installed;
  const candidate = candidateOf(ledger, survey, installed);
  const isHere = (run: RunHead): boolean =>
    !checkout || [checkout.project, candidate?.project].includes(state.projects.of(run));
  const uses = [...state.counted.values()].map(({ run }) => run)
    .filter((run) => isHere(run) && ranUnder(run, name)).sort(byTime);

  const [first, latest] = timesOf(ledger, installed, candidate);
  const whole = candidate?.members.filter(({ calls }) => !calls)
    .map((member) => ({ ...member.run, at: startOf(member) })) ?? [];
  const isAfter = (time: number) => (run: Pick<Run, "at">): boolean => Date.parse(run.at) > time;
  const byHand = candidate ? ledger.runsOf(candidate, MOST_RUNS * 2) : [];
  const underIt = uses.filter((run) => run.kind === "run").slice(-MOST_RUNS).map(ledger.readRun);
  const runs = [...new Map([...underIt, ...byHand].map((run) => [run.id, run])).values()].sort(
    byTime,
  );
  const used = new Set(uses.map(({ id }) => id));
  const isLater = (time: number) => (run: Run): boolean =>
    isAfter(time)(run) || (time === first && used.has(run.id));
  const [before, after] = [runs.filter((run) => !isLater(first)(run)), runs.filter(isLater(first))];
  const both = before.length > 0 && after.length > 0;
  const absences = absencesOf(ledger.host, installed);
  const missed = (whole.length > 0 ? whole : byHand).filter((run) =>
    isAfter(first)(run) && !used.has(run.id) &&
    !absences.some(({ from, to = Infinity }) => isAfter(from)(run) && !isAfter(to)(run))
  );
  return {
    name,
    path: installed.folder,
    scope: checkout ? "project" : "user",
    project: checkout ? checkout.project?.name ?? checkout.folder : null,
    tier,
    candidate: candidate?.id ?? null,
    uses: uses.length,
    last_used: uses.at(-1)?.at ?? null,
    misses: tier === "hot" ? missed.map(({ id, at, title }) => ({ run: id, at, title })) : [],
    drift: driftOf(
      installed,
      runs.filter((run) => !isLater(latest)(run)),
      runs.filter(isLater(latest)),
    ),
    stale: stalenessOf(ledger.host, installed),
    failures: fixedFailuresIn(underIt, installed.text),
    before: both ? costOf(before) : null,
    after: both ? costOf(after) : null,
  };
}
