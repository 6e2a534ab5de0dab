/** Whether a skill is still true: to the runs since it was written, and to this machine. @module */
import { join } from "@std/path";
import { actionsOf } from "../../detect/action/action.ts";
import { keyOf } from "../../detect/action/same_step.ts";
import { type Run, stepsOf } from "../../session/run.ts";
import { oneLine } from "../../text/shorten.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import { missingNeeds } from "../check/needs.ts";
import { sectionsOf } from "../document/sections.ts";
import type { Installed } from "./read_skills.ts";
import { keysOfCommand } from "./step_keys.ts";
import { groupBy } from "../../text/collections.ts";

export interface Drift {
  /** `added`: recent runs have the step and the skill lacks it. `dropped` is the reverse. */
  change: "added" | "dropped";
  step: string;
}

/** One run that differs is a variant. */
const FEWEST_RUNS = 2;
const RECENT = 3;
/** Sections that speak of what is not, or not always, so. */
const ASIDE =
  /question|gap|pitfall|troubleshoot|note|when to use|input|provenance|rule|correction/i;

function commandsRun(run: Run): [key: string, text: string][] {
  const actions = stepsOf(run).filter(({ kind, outcome }) =>
    kind === "shell" && outcome !== "failed"
  )
    .flatMap((step) => actionsOf(step)).filter(({ purpose }) => purpose !== "look");
  return [...new Map(actions.map((action) => [keyOf(action), action.text]))];
}

/** `earlier` and `since` are the runs before and after the skill was written, oldest first. */
export function driftOf({ skill }: Installed, earlier: Run[], since: Run[]): Drift[] {
  const recent = since.slice(-RECENT);
  if (!skill || recent.length < FEWEST_RUNS) return [];
  const written = new Map(
    skill.commands.flatMap((command) => keysOfCommand(command).map((key) => [key, command])),
  );
  const now = groupBy(recent.flatMap(commandsRun), ([key]) => key);
  const then = groupBy(earlier.flatMap(commandsRun), ([key]) => key);
  // A step that the earlier runs had too was left out of the skill on purpose, and one that most
  // of them lacked was optional from the start.
  const wasUsual = (key: string): boolean => (then.get(key)?.length ?? 0) * 2 > earlier.length;
  const added = [...now]
    .filter(([key, uses]) => uses.length >= FEWEST_RUNS && !written.has(key) && !wasUsual(key))
    .map(([, uses]): Drift => ({ change: "added", step: uses.at(-1)![1] }));
  const lastTwo = new Set(recent.slice(-FEWEST_RUNS).flatMap(commandsRun).map(([key]) => key));
  const dropped = [...written].filter(([key]) =>
    !lastTwo.has(key) && (earlier.length === 0 || wasUsual(key))
  )
    .map(([, step]): Drift => ({ change: "dropped", step }));
  return [...added, ...dropped].map((each) => ({ ...each, step: oneLine(each.step, 200) }));
}

/** Paths that the skill reads or runs. One that it writes need not exist yet. */
function pathsIn(body: string): string[] {
  const lines = sectionsOf(body).filter(({ heading }) => !ASIDE.test(heading))
    .flatMap(({ tokens }) => tokens).flatMap(({ raw }) => raw.split("\n"));
  const path = /^(?:~\/|\.\/[\w.-]+$|(?:\.\/)?(?:[\w.-]+\/)+[\w-][\w.-]*\.[a-z]\w{0,5}$)[\w./-]*$/i;
  const makes = /\b(?:write|create|generate|save|produce|output)/i;
  const found = lines.flatMap((line) => {
    const spans = makes.test(line)
      ? []
      : [...line.matchAll(/`([^`]{1,300})`/g)].map(([, span]) => span);
    return [...spans, line].map((text) =>
      text.trim().replace(/^(?:bash|sh|python3?|node) /, "").split(" ")[0]
    );
  });
  return [...new Set(found.filter((word) => path.test(word)))];
}

/** What the skill names that is gone. A personal skill's relative paths could be in any project. */
export function stalenessOf(host: Host, { skill, text, folder, home }: Installed): string[] {
  if (!skill) return ["its front matter cannot be read"];
  const project = home.checkout?.folder;
  const isGone = (path: string): boolean =>
    path.startsWith("~/")
      ? !statOf(join(host.home, path.slice(2)))
      : project !== undefined && !statOf(join(project, path)) && !statOf(join(folder, path));
  const { programs, servers } = missingNeeds(host, text, project);
  return [
    ...pathsIn(skill.body).filter(isGone).map((path) => `the path ${path} is gone`),
    ...programs.map((program) => `the program ${program} is not on PATH`),
    ...servers.map((server) => `the MCP server ${server} is not configured`),
  ];
}
