/** Has a model join the groups that it found in different batches. @module */
import { cosines } from "../../../detect/find/likeness.ts";
import { inBatches } from "../../../detect/find/model/batches.ts";
import {
  type Dropped,
  type Group,
  holdsTogether,
  isRule,
  joined,
  numbered,
  withEqualsJoined,
} from "../../../detect/find/model/groups.ts";
import { likeOnesTogether, type Resemblance } from "../../../detect/find/model/resemblance.ts";
import {
  groupText,
  JOIN_ANSWER_TOKENS,
  type JoinAnswer,
  joinQuestion,
} from "../../../model/find/join_question.ts";
import { byteLength } from "../../../model/prompt.ts";
import { stemsOf } from "../../../text/words.ts";
import type { Answers } from "./answers.ts";
import { roomIn } from "./batching.ts";
import { askInParts } from "./halving.ts";

/** How much of a request each group shows: the most with which all groups fit in one prompt. */
const EXAMPLES = [200, 100, 50, 0];
const NUMBER_BYTES = 6;
const MOST_ROUNDS = 3;

function byTitle(groups: readonly Group[]): Group[] {
  const terms = groups.map(({ title }) => new Map(stemsOf(title).map((stem) => [stem, 1])));
  return likeOnesTogether(cosines(terms, 0.1), groups.length).map((place) => groups[place]);
}

function withJoins(
  groups: readonly Group[],
  { same }: JoinAnswer,
  resemblance: Resemblance,
  dropped: Dropped,
): Group[] {
  const left = new Set(groups);
  const unions = same.flatMap(({ title, worth, ids }) => {
    const named = numbered(groups, ids, dropped).filter((group) =>
      left.has(group) && isRule(group) === isRule({ worth })
    );
    // Two that the ledger already has are a person's to join.
    const known = named.find((group) => group.known);
    const parts = named.filter((group) => !group.known || group === known);
    if (parts.length < 2) return [];
    const union = joined(parts, { title: title.trim() || parts[0].title, worth });
    if (!holdsTogether(union, resemblance)) {
      dropped.unlikeGroups++;
      return [];
    }
    for (const part of parts) left.delete(part);
    return [union];
  });
  return [...unions, ...left];
}

/** One call does it, unless the titles alone overflow the window. */
export async function joinGroups(
  found: readonly Group[],
  resemblance: Resemblance,
  answers: Answers,
  dropped: Dropped,
): Promise<Group[]> {
  const room = roomIn(answers.model, JOIN_ANSWER_TOKENS) - byteLength(joinQuestion([], 0).prompt);
  let groups = withEqualsJoined(found);
  for (let round = 0; round < MOST_ROUNDS && groups.length > 1; round++) {
    const kinds = [groups.filter((one) => !isRule(one)), groups.filter(isRule)].map(byTitle);
    const ordered = kinds.flat();
    const batchesAt = (example: number, some = ordered): Group[][] =>
      inBatches(some, (group) => byteLength(groupText(group, example)) + NUMBER_BYTES, room);
    const example = EXAMPLES.find((one) => batchesAt(one).length === 1);
    const batches = example === undefined ? kinds.flatMap((kind) => batchesAt(0, kind)) : [ordered];
    const parts: [Group[], JoinAnswer][] = [];
    for (const batch of batches) {
      parts.push(...await askInParts(answers, batch, (part) => joinQuestion(part, example ?? 0)));
    }
    groups = withEqualsJoined(
      parts.flatMap(([part, answer]) => withJoins(part, answer, resemblance, dropped)),
    );
    const isWhole = kinds.every((kind) =>
      parts.some(([part]) => kind.every((one) => part.includes(one)))
    );
    if (isWhole || groups.length === ordered.length) break;
  }
  return groups;
}
