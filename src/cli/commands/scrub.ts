/** The `scrub` command: applies today's redaction rules to what the ledger already holds. @module */
import { scrubLedger, type ScrubReport } from "../../curate/scrub.ts";
import { draftOwner, short } from "../../ledger/format/paths.ts";
import { isPersonalKind } from "../../session/scrub/scrub.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";

function aboutFiles({ applied, files, messages }: ScrubReport): string[] {
  const listed = (lines: string[]): string => lines.map((line) => `\n  ${line}`).join("");
  return [
    files.length === 0
      ? "No file of the ledger holds anything to redact."
      : `${applied ? "Scrubbed" : "Would scrub"} ${counted(files.length, "file")}:` +
        listed(files.map(({ path, kinds }) => `${path}: ${kinds.join(", ")}`)),
    ...messages.length === 0 ? [] : [
      `Found in ${counted(messages.length, "commit message")}:` +
      listed(messages.map(({ commit, kinds }) => `${short(commit)}: ${kinds.join(", ")}`)),
    ],
  ];
}

function aboutHistory({ applied, purge, in_history, remote }: ScrubReport): string[] {
  if (purge) {
    const there =
      ` ${remote} keeps the old history: \`skill-ledger sync\` then says how to replace it.`;
    return [
      `This machine's history ${applied ? "is now" : "would become"} one commit; ` +
      `every run, decision and draft stays.${remote ? there : ""}`,
    ];
  }
  if (!in_history) return [];
  return [
    `Git's history keeps the old text${remote ? `, here and at ${remote}` : ""}. ` +
    "To delete that too: skill-ledger scrub --purge --apply",
  ];
}

function advice({ applied, purge, files }: ScrubReport): string[] {
  if (!applied) {
    const next = "Nothing was changed. Add --apply to do it; that cannot be undone.";
    return files.length > 0 || purge ? [next] : [];
  }
  const hasSecret = files.some(({ kinds }) => !kinds.every(isPersonalKind));
  const hasDraft = files.some(({ path }) => draftOwner(path));
  return [
    ...hasSecret ? ["Change any secret that was pushed or shared: a copy may outlive this."] : [],
    ...hasDraft
      ? ["Installed skills are untouched; `skill-ledger adopt ID` installs a draft again."]
      : [],
  ];
}

export async function run({ args, host, term }: Context): Promise<void> {
  const report = await scrubLedger(host, {
    purge: args.has("purge"),
    apply: args.has("apply"),
    tell: (text) => term.tell(text),
    warn: term.warn,
  });
  if (args.has("json")) return term.json(report);
  for (const text of [...aboutFiles(report), ...aboutHistory(report)]) term.print(text);
  for (const text of advice(report)) term.tell(text);
}
