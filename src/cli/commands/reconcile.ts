/** The `reconcile` command: lists the promoted candidates that have no installed skill. @module */
import { short } from "../../ledger/format/paths.ts";
import { type Orphan, orphansOf } from "../../skill/installed/reconcile.ts";
import type { Context } from "../command.ts";
import { withInstalledSkills } from "../installed_skills.ts";

const ADVICE: Record<Orphan["state"], [what: string, command: string]> = {
  gone: ["Its skill is gone", "adopt"],
  "not-installed": ["Its draft is not installed here", "adopt"],
  "not-drafted": ["It has no draft", "draft"],
};

export async function run(context: Context): Promise<number> {
  const { args, term } = context;
  const orphans = await withInstalledSkills(context, orphansOf);
  if (args.has("json")) term.json(orphans);
  else if (orphans.length === 0) term.print("Every promoted candidate has its skill.");
  else {
    for (const { id, title, state } of orphans) {
      const [what, command] = ADVICE[state];
      term.print(
        `${short(id)}  ${title}\n  ${what}: skill-ledger ${command} ${short(id)}, or reopen ${
          short(id)
        }`,
      );
    }
  }
  return orphans.length > 0 ? 1 : 0;
}
