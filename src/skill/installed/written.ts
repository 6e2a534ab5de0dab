/** Finds where a candidate's procedure is already written down. @module */
import type { Checkout } from "../../project/known_checkouts.ts";
import { stepsIn } from "../../detect/match/compare.ts";
import { type Candidate, judgementOf, type State } from "../../ledger/derive/state.ts";
import { sourceOf } from "./installs.ts";
import type { Installed } from "./read_skills.ts";
import { groupBy } from "../../text/collections.ts";

export interface Written {
  /** As in `the skill release` or `CLAUDE.md, under "Releasing"`. */
  where: string;
  skill?: Installed;
}

export interface Passage extends Written {
  /** Missing for the user's own documents, which hold in every project. */
  checkout?: Checkout;
  keys: Set<string>;
}

/** The share of a candidate's commands that one passage must have. */
const ENOUGH = 0.75;
const FEWEST_COMMANDS = 2;

/** The commands that most of the candidate's runs have. */
function commandKeys({ members }: Candidate): string[] {
  const keys = members.flatMap(({ run }) => stepsIn(run.profile))
    .filter((key) => !/^(?:edit|skill) /.test(key));
  return [...groupBy(keys, (key) => key)].filter(([, uses]) => uses.length * 2 > members.length)
    .map(([key]) => key);
}

/** The skill that at least half of the runs were done under, installed here or not. */
function usedSkill(candidate: Candidate): string | undefined {
  const { members } = candidate;
  // A run may have begun under a skill that has nothing to do with these turns.
  const judgement = judgementOf(candidate);
  if (judgement && members.some(({ turns }) => turns)) return judgement.skill;
  const uses = groupBy(
    members.flatMap(({ run }) => run.under),
    (name) => name,
  );
  const [name, runs = []] = [...uses].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return runs.length * 2 >= members.length ? name : undefined;
}

/** By candidate id. */
export function whereWritten(
  state: State,
  skills: Installed[],
  all: Passage[],
): Map<string, Written> {
  const named = (skill: Installed): Written => ({ where: `the skill ${skill.name}`, skill });
  const passages = all.filter(({ keys }) => keys.size >= FEWEST_COMMANDS);
  const made = new Map(skills.map((skill) => [sourceOf(state, skill), skill]));

  const written = new Map<string, Written>();
  for (const candidate of state.candidates.values()) {
    const holdsFor = (checkout?: Checkout): boolean =>
      !checkout || checkout.project === candidate.project;
    const used = usedSkill(candidate);
    const skill = made.get(candidate) ??
      (used && skills.find(({ name, home }) => name === used && holdsFor(home.checkout)));
    const keys = skill || passages.length === 0 ? [] : commandKeys(candidate);
    const found = skill
      ? named(skill)
      : passages.find((passage) =>
        keys.length >= FEWEST_COMMANDS && holdsFor(passage.checkout) &&
        keys.filter((key) => passage.keys.has(key)).length >= keys.length * ENOUGH
      );
    if (found) written.set(candidate.id, { where: found.where, skill: found.skill });
    else if (used) written.set(candidate.id, { where: `the skill ${used}, seen in transcripts` });
  }
  return written;
}
