/** `adopt`: installs a draft where agents load it, updates it or removes it. @module */
import { checkoutAround } from "../../project/known_checkouts.ts";
import { findCandidate } from "../../ledger/lookup.ts";
import { short } from "../../ledger/format/paths.ts";
import { withLedger } from "../../ledger/open.ts";
import { adopt, planAdoption } from "../../skill/installed/adopt.ts";
import { UsageError } from "../../system/errors.ts";
import type { Context } from "../command.ts";
import { diffLines, printDiff } from "../print/diff.ts";
import { folderFlag } from "../installed_skills.ts";

export function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  if (args.has("user") && args.has("project")) {
    throw new UsageError("Give either --user or --project, not both.");
  }
  const [applied, remove] = [args.has("apply"), args.has("remove")];
  const folder = folderFlag(context, "project") ?? host.cwd;
  return withLedger(host, term.warn, async (ledger) => {
    const candidate = findCandidate(ledger.state, args.words[0]);
    const checkout = args.has("user")
      ? undefined
      : await checkoutAround(host, ledger.state, folder);
    const adoption = await planAdoption(ledger, candidate, {
      checkout,
      remove,
      agents: args.list("agent"),
    });
    if (checkout && checkout.project !== candidate.project && !remove) {
      term.warn(
        `Its runs are from ${candidate.project.name}, and ${checkout.folder} is not known as that project.`,
      );
    }
    if (applied) await adopt(ledger, adoption);
    const { name, changes } = adoption;
    if (args.has("json")) {
      const files = changes.map(({ path, before, after }) => ({
        path,
        diff: diffLines(path, before, after).join("\n"),
      }));
      return term.json({ id: candidate.id, name, applied, files });
    }
    if (changes.length === 0) {
      const scope = checkout ? `in ${checkout.folder}` : "for you";
      return term.print(
        remove ? `${short(candidate.id)} is not installed ${scope}.` : `${name} is up to date.`,
      );
    }
    for (const { path, before, after } of changes) {
      if (!applied) printDiff(term, path, before, after);
      else {term.print(
          `${after === null ? "Removed" : before === null ? "Installed" : "Updated"} ${path}`,
        );}
    }
    if (!applied) term.tell("Nothing was changed. Add --apply to do this.");
    else if (!remove) term.tell("`skill-ledger lifecycle` will show whether it gets used.");
  });
}
