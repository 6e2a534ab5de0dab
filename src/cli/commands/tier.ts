/** The `tier` command: moves an installed skill between hot, cold and archived. @module */
import { findSkill, TIERS } from "../../skill/installed/read_skills.ts";
import { moveToTier } from "../../skill/installed/tier.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";
import { withInstalledSkills } from "../installed_skills.ts";

export function run(context: Context): Promise<void> {
  const { args, term } = context;
  const tier = TIERS.find((each) => each === args.words[1].toLowerCase());
  if (!tier) throw new UsageError(`There is no tier "${args.words[1]}"; use ${TIERS.join(", ")}.`);
  return withInstalledSkills(context, ({ host }, { skills }) => {
    const skill = findSkill(host, skills, args.words[0]);
    const applied = args.has("apply");
    const moves = moveToTier(host, skill, tier, applied);
    if (args.has("json")) {
      return term.json({
        name: skill.name,
        tier,
        from: skill.folder,
        to: moves[0]?.to ?? skill.folder,
        moves,
        applied,
      });
    }
    if (moves.length === 0) return term.print(`${skill.name} is already ${tier}.`);
    for (const { from, to } of moves) {
      term.print(`${applied ? "Moved" : "Would move"} ${from} to ${to}`);
    }
    if (!applied) term.tell("Nothing was changed. Add --apply to do this.");
  });
}
