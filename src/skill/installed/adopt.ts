/** Installs a promoted candidate's draft where agents load it, updates it, or takes it out again. @module */
import { dirname, join } from "@std/path";
import type { AgentSetup } from "../../agents/setup.ts";
import { SETUPS } from "../../agents/setups.ts";
import { type Checkout, noteCheckout } from "../../project/known_checkouts.ts";
import { subjectOf } from "../../ledger/decide.ts";
import type { Candidate } from "../../ledger/derive/state.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { isSecondVersion } from "../../ledger/merge/files.ts";
import type { ProjectKeys } from "../../session/run.ts";
import { messageOf, UsageError, UserError } from "../../system/errors.ts";
import { entriesOf, removeIfThere, statOf, writeWhole } from "../../system/files.ts";
import { counted } from "../../system/plural.ts";
import { readSkill, skillProblems } from "../document/read.ts";
import { draftOf, draftPathsOf } from "../draft/stored.ts";
import { installIntent, isAsAdopted, sourceOf } from "./installs.ts";
import { type Installed, installedSkills, skillsFolders } from "./scan.ts";
import { readText } from "../../system/text_file.ts";

export interface AdoptRequest {
  /** Missing to install for the user. */
  checkout?: Checkout & { keys: ProjectKeys };
  /** With none, the agents that did the candidate's runs; for a removal, all. */
  agents: string[];
  remove: boolean;
}

/** A `null` text is a file that does not exist. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

export interface Adoption extends AdoptRequest {
  candidate: Candidate;
  name: string;
  /** The SKILL.md that goes in, or comes out. */
  text: string;
  changes: FileChange[];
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
  candidate: Candidate,
  { folder, text }: Installed,
  draft: string | null,
): void {
  if (text === draft || isAsAdopted(candidate, text)) return;
  throw new UserError(
    `${folder}/SKILL.md was edited after it was installed, and is left as it is; ` +
      "carry the edits into the draft, or move the folder away.",
  );
}

/** The draft's other text files, by their path in its folder. Second versions from a sync conflict stay out. */
async function supportingFiles(ledger: Ledger, candidate: Candidate): Promise<[string, string][]> {
  const [draft] = draftPathsOf(ledger, candidate);
  const folder = draft && `${dirname(draft)}/`;
  const files: [string, string][] = [];
  for (const path of folder ? ledger.store.files.keys() : []) {
    const own = path.startsWith(folder) && !/^SKILL\b/.test(path.slice(folder.length)) &&
      !isSecondVersion(path);
    const text = own ? await ledger.store.text(path) : null;
    if (text !== null && !/[\0\ufffd]/.test(text)) files.push([path.slice(folder.length), text]);
  }
  return files;
}

/** Works out every change, and refuses before anything is written. */
export async function planAdoption(
  ledger: Ledger,
  candidate: Candidate,
  request: AdoptRequest,
): Promise<Adoption> {
  const { host, state } = ledger;
  const { checkout, remove } = request;
  const text = remove ? null : await readyDraft(ledger, candidate);
  const targets = new Set(
    setupsFor(candidate, request).map((setup) =>
      setup.skillsFolder(host, checkout?.folder ?? null)
    ),
  );
  const visible = installedSkills(host, skillsFolders(host, checkout ? [checkout] : []));
  const isOurs = (each: Installed): boolean =>
    sourceOf(state, each) === candidate || each.text === text;
  const ours = visible.filter((each) => targets.has(each.home.path) && isOurs(each));
  for (const each of ours) refuseEdited(candidate, each, text);
  const fileOf = (folder: string): string => join(folder, "SKILL.md");
  // A supporting file is added when it is missing and removed when it is unchanged, nothing else.
  const supporting = await supportingFiles(ledger, candidate);
  const beside = (folder: string, present: boolean): FileChange[] =>
    supporting.map(([name, text]) => ({ path: join(folder, name), text }))
      .filter(({ path, text }) => readText(path) === (present ? text : null))
      .map(({ path, text }) => ({
        path,
        before: present ? text : null,
        after: present ? null : text,
      }));
  const removal = ({ folder, text }: Installed): FileChange[] => [
    ...beside(folder, true),
    { path: fileOf(folder), before: text, after: null },
  ];
  if (text === null) {
    const { name = "", text = "" } = ours[0] ?? {};
    return { ...request, candidate, name, text, changes: ours.flatMap(removal) };
  }

  const { name } = readSkill(text);
  const changes = [...targets].flatMap((target): FileChange[] => {
    const own = ours.filter(({ home }) => home.path === target);
    const present = own.find((each) => each.name === name);
    const folder = present?.folder ?? join(target, name);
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
    return [...renamed, ...beside(folder, false), {
      path: fileOf(folder),
      before: present?.text ?? null,
      after: text,
    }];
  }).filter(({ before, after }) => before !== after);
  return { ...request, candidate, name, text, changes };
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
  for (const { path, after } of changes) {
    if (after !== null) writeWhole(statOf(path) ? Deno.realPathSync(path) : path, after);
    else {
      removeIfThere(path);
      if (entriesOf(dirname(path)).length === 0) removeIfThere(dirname(path));
    }
  }
}
