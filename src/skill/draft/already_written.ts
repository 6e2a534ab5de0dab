/** The skills, slash commands and instructions that an agent already has in a project. @module */
import type { Candidate } from "../../ledger/derive/state.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { checkoutsOf } from "../../project/known_checkouts.ts";
import { sourceOf } from "../installed/installs.ts";
import { guidesIn, skillsFolders } from "../installed/places.ts";
import { installedSkills } from "../installed/read_skills.ts";

export interface AlreadyWritten {
  /** Slash commands too. One that only the transcripts show has no description. */
  skills: { name: string; description: string }[];
  /** The project's own files. The user's personal ones are not for sending. */
  instructions: { file: string; text: string }[];
}

/** Every text is scrubbed. The skill that was made from this candidate is left out. */
export async function alreadyWritten(
  ledger: Ledger,
  candidate: Candidate,
): Promise<AlreadyWritten> {
  const { host, state, scrub } = ledger;
  const checkouts = (await checkoutsOf(host, state))
    .filter(({ project }) => project === candidate.project);
  const installed = installedSkills(host, skillsFolders(host, checkouts));
  const guides = guidesIn(host, checkouts);
  const used = [...state.counted.values()]
    .filter(({ run }) => state.projects.of(run) === candidate.project)
    .flatMap(({ run }) => run.skills);
  const commands = guides.filter(({ kind }) => kind === "command")
    .map(({ label }) => label.slice(label.indexOf("/") + 1));
  const skills = new Map([...used, ...commands].sort().map((name) => [name, ""]));
  for (const { name, skill } of installed) skills.set(name, skill?.description ?? "");
  for (const each of installed) if (sourceOf(state, each) === candidate) skills.delete(each.name);
  const files = guides.filter(({ kind, checkout }) => kind === "instructions" && checkout);
  return {
    skills: [...skills].map(([name, about]) => ({ name: scrub(name), description: scrub(about) })),
    instructions: [...new Map(files.map(({ label, text }) => [text, label]))]
      .map(([text, file]) => ({ file, text: scrub(text) })),
  };
}
