/** What a person should know before a skill is installed or removed. @module */
import type { AgentSetup } from "../../agents/setup.ts";
import { SETUPS } from "../../agents/setups.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { type Checkout, checkoutsOf } from "../../project/known_checkouts.ts";
import { statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import type { FileChange } from "./file_change.ts";
import { escapeArguments, unescapeArguments } from "./arguments.ts";
import { entryPath, realPath } from "./copies.ts";

interface Plan {
  candidate: Candidate;
  checkout?: Checkout;
  remove: boolean;
  name: string;
  text: string;
  changes: FileChange[];
}

async function wrongProject({ host, state }: Ledger, plan: Plan): Promise<string[]> {
  const { checkout, candidate: { project }, remove } = plan;
  if (!checkout || remove || checkout.project === project) return [];
  const own = (await checkoutsOf(host, state)).find((each) => each.project === project);
  const fix = own ? `--project ${own.folder}` : "--project with its folder";
  return [
    `Its runs are from ${project.name}, and ${checkout.folder} is not known as that project; ` +
    `to install it there, add ${fix}, or for every project, --user.`,
  ];
}

/** The folders in which an agent would find this skill. */
function foldersFor(host: Host, setup: AgentSetup, { checkout, name }: Plan): string[] {
  const scope = checkout?.folder ?? null;
  return [setup.skillsFolder(host, scope), ...setup.alsoLoads?.(host, scope) ?? []]
    .map((folder) => `${folder}/${name}`);
}

/** Agents share folders, by their own design or through the user's links. */
function otherAgents(host: Host, plan: Plan, chosen: readonly AgentSetup[]): string[] {
  const { changes, remove, name } = plan;
  const changed = new Set(changes.map(({ path }) => entryPath(path)));
  const isChanged = (folder: string): boolean =>
    changed.has(entryPath(folder)) || changed.has(entryPath(`${folder}/SKILL.md`));
  return SETUPS.flatMap((setup) => {
    const folders = foldersFor(host, setup, plan);
    const staying = folders.find((folder) => !isChanged(folder) && statOf(`${folder}/SKILL.md`));
    const shared = folders.find(isChanged);
    if (chosen.includes(setup)) {
      return remove && staying ? [`${setup.label} will still load ${name} from ${staying}.`] : [];
    }
    if (!shared || (remove ? staying : shared !== folders[0])) return [];
    if (shared !== folders[0] && !(host.home && statOf(setup.folder(host)))) return [];
    const effect = remove ? "removes" : "installs";
    return [
      `This also ${effect} ${name} for ${setup.label}, which loads it from ${realPath(shared)}.`,
    ];
  });
}

function substituted(host: Host, plan: Plan): string[] {
  const { text, changes, remove } = plan;
  const isAtRisk = (setup: AgentSetup): boolean => {
    const file = entryPath(`${foldersFor(host, setup, plan)[0]}/SKILL.md`);
    const after = changes.find(({ path }) => entryPath(path) === file)?.after;
    return Boolean(after) && unescapeArguments(after!) + after !== text + escapeArguments(text);
  };
  return SETUPS.filter((setup) => !remove && setup.fillsArguments && isAtRisk(setup))
    .map(({ label }) =>
      `${label} will change \`$1\` and the like in this skill, which cannot be escaped here; move that command into a script.`
    );
}

export async function warningsFor(
  ledger: Ledger,
  plan: Plan,
  chosen: readonly AgentSetup[],
): Promise<string[]> {
  return [
    ...await wrongProject(ledger, plan),
    ...otherAgents(ledger.host, plan, chosen),
    ...substituted(ledger.host, plan),
  ];
}
