/** Reads the part of a run that belongs to a candidate. @module */
import type { Source } from "../detect/generalise/template_steps.ts";
import type { Run } from "../session/run.ts";
import type { Turn } from "../session/types.ts";
import { type Member, startOf } from "./derive/member.ts";
import type { RunHead } from "./records/run_head.ts";
import { titleOf } from "../detect/title/title.ts";
import { withInputs } from "../detect/action/inputs.ts";

function only(turns: Turn[], calls: string[]): Turn[] {
  const wanted = new Set(calls);
  return turns.map((turn) => ({ ...turn, steps: turn.steps.filter(({ id }) => wanted.has(id)) }))
    .filter((turn) => turn.steps.length > 0);
}

/**
 * A run as its candidate sees it: with the calls that only overlapping runs hold, and cut down to
 * its turns or calls when the candidate points into it.
 */
export function readMember(member: Member, read: (head: RunHead) => Run): Run & Source {
  const run = withInputs(read(member.run));
  const turns = [...run.turns];
  for (const extra of member.extras) {
    for (const turn of only(read(extra.run).turns, extra.calls)) {
      const same = turns.findLastIndex((each) => each.prompt === turn.prompt);
      if (same < 0) turns.push(turn);
      else turns[same] = { ...turns[same], steps: [...turns[same].steps, ...turn.steps] };
    }
  }
  if (member.turns) {
    const own = member.turns.map((place) => turns[place]);
    const why = "its request is like the others";
    return { ...run, why, at: startOf(member), title: titleOf({ ...run, turns: own }), turns: own };
  }
  return member.calls
    ? { ...run, turns: only(turns, member.calls), picked: true }
    : { ...run, turns };
}
