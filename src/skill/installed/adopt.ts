/** Installs a promoted candidate's draft where agents load it, updates it, or takes it out again. @module */
import { basename, dirname, join } from "@std/path";
import type { AgentSetup, Scope } from "../../agents/setup.ts";
import { SETUPS } from "../../agents/setups.ts";
import { type Checkout, noteCheckout } from "../../project/known_checkouts.ts";
import { subjectOf } from "../../ledger/decide.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Host } from "../../system/host.ts";
import type { ProjectKeys } from "../../session/run.ts";
import { messageOf, UsageError, UserError } from "../../system/errors.ts";
import { entriesOf, removeIfThere, statOf, writeWhole } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import { readSkill, skillProblems } from "../document/read.ts";
import { warningsFor } from "./adopt_warnings.ts";
import { escapeArguments, unescapeArguments } from "./arguments.ts";
import type { FileChange } from "./file_change.ts";
import { isLink, realPath } from "./copies.ts";
import { beforeOurEdits } from "./edit/proposal.ts";
import { supportingChanges, supportingFiles } from "./supporting_files.ts";
import { draftOf } from "../draft/stored.ts";
import { installIntent, isAsAdopted, sourceOf } from "./installs.ts";
import { type Installed, installedSkills, skillsFolders } from "./read_skills.ts";

export type { FileChange };

export interface AdoptRequest {
  /** Missing to install for the user. */
  checkout?: Checkout & { keys: ProjectKeys };
  /** With none, the agents that did the candidate's runs; for a removal, all. */
  agents: string[];
  remove: boolean;
}

export interface Adoption extends AdoptRequest {
  candidate: Candidate;
  name: string;
  /** The SKILL.md that goes in, or comes out. */
  text: string;
  changes: FileChange[];
  /** To be shown before anything is changed. */
  warnings: string[];
}

function setupsFor({ members }: Candidate, { agents, remove }: AdoptRequest): AgentSetup[] {
  const names = SETUPS.map(({ agent }) => agent);
  const wanted = agents.map((agent) => agent === "claude" ? "claude-code" : agent);
  const unknown = wanted.find((agent) => !names.includes(agent));
  if (unknown) throw new UsageError(`There is no agent "${unknown}"; use ${names.join(", ")}.`);
  if (wanted.length > 0) return SETUPS.filter(({ agent }) => wanted.includes(agent));
  const used = SETUPS.filter(({ agent }) =>
    remove || members.some(({ run }) => run.agent === agent)
  );
  return used.length > 0 ? used : [SETUPS[0]];
}

async function readyDraft(ledger: Ledger, candidate: Candidate): Promise<string> {
  const id = short(candidate.id);
  if (candidate.status !== "promoted") {
    throw new UserError(`${id} is not promoted; run \`skill-ledger promote ${id}\` first.`);
  }
  const draft = await draftOf(ledger, candidate);
  if (!draft) {
    throw new UserError(`${id} has no draft; run \`skill-ledger draft ${id} --apply\` first.`);
  }
  if (ledger.store.leftAlone.has(draft.path)) throw new UserError(ledger.problems.get(draft.path));
  const [problem] = skillProblems(draft.text, undefined, ledger.settings.scrub);
  if (problem) throw new UserError(`${ledger.dir}/${draft.path} is no valid skill. ${problem}`);
  const open = readSkill(draft.text).questions.length;
  if (open === 0) return draft.text;
  throw new UserError(
    `The draft has ${
      counted(open, "open question")
    }; settle that with \`skill-ledger answer ${id}\`.`,
  );
}

function refuseEdited(
  host: Host,
  candidate: Candidate,
  installed: Installed,
  draft: string | null,
): void {
  const texts = [installed.text, beforeOurEdits(host, installed)];
  if (texts.some((text) => unescapeArguments(text) === draft || isAsAdopted(candidate, text))) {
    return;
  }
  throw new UserError(
    `${installed.folder}/SKILL.md was edited after it was installed, and is left as it is; ` +
      "carry the edits into the draft, or move the folder away.",
  );
}

/** One folder for each place, however many links lead there. */
function targetsFor(host: Host, setups: readonly AgentSetup[], scope: Scope): string[] {
  const folders = setups.map((setup) => setup.skillsFolder(host, scope));
  return folders.filter((folder, at) =>
    folders.findIndex((each) => realPath(each) === realPath(folder)) === at
  );
}

function refuseDeadLink(path: string): void {
  if (statOf(path)) return;
  if (!isLink(path)) return refuseDeadLink(dirname(path));
  throw new UserError(
    `${path} is a link to ${
      Deno.readLinkSync(path)
    }, which does not exist; create that folder, or remove the link.`,
  );
}

/** The text as it goes into a folder. One that other agents read too must not hold escapes. */
function textFor(host: Host, text: string, folder: string, scope: Scope): string {
  const readers = SETUPS.filter((setup) =>
    realPath(join(setup.skillsFolder(host, scope), basename(folder))) === realPath(folder)
  );
  const escapes = readers.length > 0 && readers.every(({ fillsArguments }) => fillsArguments);
  return escapes ? escapeArguments(text) : text;
}

/** Works out every change, and refuses before anything is written. */
export async function planAdoption(
  ledger: Ledger,
  candidate: Candidate,
  request: AdoptRequest,
): Promise<Adoption> {
  const { host, state } = ledger;
  const { checkout, remove } = request;
  const [scope, setups] = [checkout?.folder ?? null, setupsFor(candidate, request)];
  const draft = remove ? null : await readyDraft(ledger, candidate);
  const targets = targetsFor(host, setups, scope);
  const visible = installedSkills(host, skillsFolders(host, checkout ? [checkout] : []));
  const isOurs = (each: Installed): boolean =>
    sourceOf(state, each) === candidate || unescapeArguments(each.text) === draft;
  const ours = visible.filter((each) => targets.includes(each.home.path) && isOurs(each));
  for (const each of ours) refuseEdited(host, candidate, each, draft);
  const fileOf = (folder: string): string => join(folder, "SKILL.md");
  const supporting = await supportingFiles(ledger, candidate);
  // Of a link, only the link goes.
  const removal = ({ folder, text }: Installed): FileChange[] =>
    isLink(folder) ? [{ path: folder, before: text, after: null }] : [
      ...supportingChanges(supporting, folder, "remove"),
      { path: fileOf(folder), before: text, after: null },
    ];
  const planned = async (name: string, text: string, changes: FileChange[]): Promise<Adoption> => {
    const plan = { ...request, candidate, name, text, changes };
    return { ...plan, warnings: await warningsFor(ledger, plan, setups) };
  };
  if (draft === null) {
    return planned(ours[0]?.name ?? "", ours[0]?.text ?? "", ours.flatMap(removal));
  }

  // What `edit-skill` made of this very draft is the newer text, and stays.
  const edited = visible.find((each) =>
    each.home.checkout?.folder === checkout?.folder &&
    unescapeArguments(beforeOurEdits(host, each)) === draft &&
    unescapeArguments(each.text) !== draft
  );
  const text = edited ? unescapeArguments(edited.text) : draft;
  const { name } = readSkill(text);
  const changes = targets.flatMap((target): FileChange[] => {
    const own = ours.filter(({ home }) => home.path === target);
    const present = own.find((each) => each.name === name);
    const folder = present?.folder ?? join(target, name);
    refuseDeadLink(folder);
    const taken = visible.find((each) => each.name === name && !isOurs(each))?.folder ??
      (!present && entriesOf(folder).length > 0 && folder);
    if (taken || statOf(folder)?.isDirectory === false) {
      throw new UserError(
        `Another skill is called ${name}, in ${taken || folder}; ` +
          `rename the draft with \`skill-ledger draft ${
            short(candidate.id)
          } --name NAME --apply\`, or change \`name\` in its file.`,
      );
    }
    const renamed = own.filter((each) => each !== present).flatMap(removal);
    return [...renamed, ...supportingChanges(supporting, folder, "add"), {
      path: fileOf(folder),
      before: present?.text ?? null,
      after: present && present === edited ? present.text : textFor(host, text, folder, scope),
    }];
  }).filter(({ before, after }) => before !== after);
  return planned(name, text, changes);
}

/** An install is recorded before its files are written, so a folder that refuses is found first. */
function checkWritable(path: string): void {
  try {
    let dir = dirname(path);
    while (!statOf(dir)) dir = dirname(dir);
    Deno.removeSync(Deno.makeTempFileSync({ dir }));
  } catch (error) {
    throw new UserError(`${path} cannot be written (${messageOf(error)}); check its folder.`);
  }
}

/** The decision comes first: if the files then fail, the same command writes them. */
export async function adopt(ledger: Ledger, adoption: Adoption): Promise<void> {
  const { candidate, name, changes, checkout, remove } = adoption;
  if (changes.length === 0) return;
  for (const { path } of changes) checkWritable(path);
  const [kind, scope] = [remove ? "uninstall" : "install", checkout ? "project" : "user"] as const;
  const { text } = adoption;
  if (checkout) noteCheckout(ledger.host, checkout);
  await ledger.commit({
    subject: subjectOf(kind, candidate),
    body: `As ${name}, for the ${scope}.`,
    candidates: [candidate.id],
    decisions: [installIntent(candidate, { kind, name, scope }, text)],
  });
  for (const { path, after, blob } of changes) {
    if (after === null) removeWithEmptyFolders(path);
    else if (blob) {
      writeWhole(path, await ledger.store.repo.readBlob(blob.oid), { mode: blob.mode });
    } else writeWhole(realPath(path), after);
  }
}

/** Goes up no further than the skill's own folder. */
function removeWithEmptyFolders(path: string): void {
  const wasLink = isLink(path);
  removeIfThere(path);
  const folder = dirname(path);
  const isSkills = basename(folder) === "skills" || (wasLink && basename(path) !== "SKILL.md");
  if (!isSkills && !isLink(folder) && entriesOf(folder).length === 0) {
    removeWithEmptyFolders(folder);
  }
}
