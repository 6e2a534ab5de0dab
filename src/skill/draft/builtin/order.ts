/** Puts steps in the order that most runs did them in. @module */
import type { Action } from "../../../detect/action/action.ts";
import { groupBy } from "../../../text/collections.ts";
import type { DraftStep } from "./draft_step.ts";
import { comesLater, hasWorked, resumes, runsWith, type Use } from "./uses.ts";

interface Placed {
  text?: string;
  uses: readonly Use[];
}

/** Work with git goes in this order, though a run that began in the middle has it in another. */
const STAGES: readonly ((action: Action) => boolean)[] = [
  ({ verb }) => /^git (?:fetch|pull)$/.test(verb),
  (action) => /^git (?:merge|rebase)$/.test(action.verb) && !resumes(action),
  ({ verb }) => /^GET (?:graphql|\S+\/(?:comments|reviews))$|^read /.test(verb),
  ({ verb }) => /^(?:edit|write) /.test(verb),
  ({ purpose }) => purpose === "check",
  ({ verb }) => verb === "git add",
  (action) => action.verb === "git commit" || resumes(action),
  ({ verb }) => verb === "git push",
  ({ verb }) => /^(?:gh pr|glab mr) create$/.test(verb),
  ({ verb }) => /^POST (?:graphql|\S+\/comments)/.test(verb),
];
/** An order that this many runs have, and no run the other way, stands whatever the stages say. */
const SETTLED = 3;

/** Where each run has a step: at its first use that worked, and a check at its last. */
function placesOf({ uses, text = "" }: Placed): Map<number, number> {
  // `status <name>` is asked after the name is made, though a bare `status` came before.
  const named = uses.filter(({ action }) => action.purpose !== "query" || action.values.length > 0);
  return new Map(
    [...groupBy(text.includes("<") && named.length > 0 ? named : uses, ({ run }) => run)].map(
      ([run, all]) => {
        const { purpose } = all[0].action;
        const inTurn = all.filter(({ turn }) => turn === all[0].turn);
        const use = purpose === "check"
          ? inTurn.at(-1)
          : purpose === "query"
          ? all[0]
          : all.find(hasWorked);
        return [run, (use ?? all[0]).at];
      },
    ),
  );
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
    if (actions[0].verb === "git add" && actions[1].verb === "git status") return -SETTLED * 2;
    const [first, second] = actions.map((action) => STAGES.findIndex((has) => has(action)));
    const isSettled = Math.abs(sum) >= Math.max(SETTLED, votes.filter(Boolean).length) &&
      !(actions.some(resumes) && Math.min(first, second) < 2);
    // A pull that the person asks for afterwards is not the one that work begins with.
    const areApart = comesLater(one.uses) !== comesLater(other.uses) &&
      Math.min(first, second) === 0;
    return first < 0 || second < 0 || first === second || isSettled || areApart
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

/** The place of the query that runs most often asked again after the push; -1 if few did. */
export function askedAgain(steps: readonly DraftStep[], runs: number): number {
  const push = steps.findLastIndex(({ verb, when }) => verb === "git push" && when === "always");
  if (push < 0 || steps.slice(push).some(({ verb }) => /^gh (?:pr checks|run)/.test(verb))) {
    return -1;
  }
  const pushed = placesOf(steps[push]);
  const again = steps.slice(0, push).map(({ purpose, uses }) =>
    purpose === "query"
      ? runsWith(uses.filter(({ run, at }) => at > (pushed.get(run) ?? Infinity)))
      : 0
  );
  const most = Math.max(0, ...again);
  return most >= Math.max(2, runs / 4) ? again.indexOf(most) : -1;
}
