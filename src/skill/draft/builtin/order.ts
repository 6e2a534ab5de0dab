/** Puts steps in the order that most runs did them in. @module */
import type { Action } from "../../../detect/action/action.ts";
import { groupBy } from "../../../text/collections.ts";
import { hasWorked, resumes, type Use } from "./uses.ts";

interface Placed {
  uses: readonly Use[];
}

/** Work with git goes in this order, though a run that began in the middle has it in another. */
const STAGES: readonly ((action: Action) => boolean)[] = [
  ({ verb }) => /^git (?:fetch|pull)$/.test(verb),
  (action) => /^git (?:merge|rebase)$/.test(action.verb) && !resumes(action),
  ({ verb }) => /^GET (?:graphql|\S+\/(?:comments|reviews))$/.test(verb),
  ({ verb }) => /^(?:edit|write) /.test(verb),
  ({ purpose }) => purpose === "check",
  ({ verb }) => verb === "git add",
  (action) => action.verb === "git commit" || resumes(action),
  ({ verb }) => verb === "git push",
  ({ verb }) => /^(?:gh pr|glab mr) create$/.test(verb),
];
/** An order that this many runs have, and no run the other way, stands whatever the stages say. */
const SETTLED = 3;

/** Where each run has a step: at its first use that worked, and a check at its last. */
function placesOf({ uses }: Placed): Map<number, number> {
  return new Map([...groupBy(uses, ({ run }) => run)].map(([run, all]) => {
    const { purpose } = all[0].action;
    const inTurn = all.filter(({ turn }) => turn === all[0].turn);
    const use = purpose === "check"
      ? inTurn.at(-1)
      : purpose === "query"
      ? all[0]
      : all.find(hasWorked);
    return [run, (use ?? all[0]).at];
  }));
}

/** Takes the best attested first, and puts each where it contradicts the fewest runs. */
export function inUsualOrder<Step extends Placed>(steps: readonly Step[]): Step[] {
  const places = new Map(steps.map((step) => [step, placesOf(step)]));
  /** Above 0 when `one` comes first. A later run counts for a little more. */
  const lead = (one: Step, other: Step): number => {
    const votes = [...places.get(one)!].map(([run, at]) =>
      Math.sign((places.get(other)!.get(run) ?? at) - at) * (1 + run / 1000)
    );
    const sum = votes.reduce((total, vote) => total + vote, 0);
    const actions = [one, other].map(({ uses }) => uses[0].action);
    const [first, second] = actions.map((action) => STAGES.findIndex((has) => has(action)));
    const isSettled = Math.abs(sum) >= Math.max(SETTLED, votes.filter(Boolean).length) &&
      !(actions.some(resumes) && Math.min(first, second) < 2);
    return first < 0 || second < 0 || first === second || isSettled
      ? sum
      : Math.sign(second - first) * (votes.length + 1);
  };
  const ordered: Step[] = [];
  for (const step of steps.toSorted((a, b) => places.get(b)!.size - places.get(a)!.size)) {
    let [best, score, most] = [0, 0, 0];
    ordered.forEach((other, at) => {
      score += lead(other, step);
      if (score >= most) [best, most] = [at + 1, score];
    });
    ordered.splice(best, 0, step);
  }
  return ordered;
}
