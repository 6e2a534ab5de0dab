/** Lines that several steps of the guided path show. @module */
import type { Evidence } from "../../guide/evidence.ts";
import type { ModelOffer } from "../../guide/models.ts";
import { short } from "../../ledger/format/paths.ts";
import { ALWAYS_SENT } from "../../model/agent/command.ts";
import type { AdoptRequest, FileChange } from "../../skill/installed/adopt.ts";
import { shellQuote } from "../../text/shell_quote.ts";
import { oneLine } from "../../text/shorten.ts";
import { paintedDiff } from "../print/diff.ts";
import type { Screen } from "./screen.ts";

export function tokensText(tokens: number): string {
  return `about ${Number(tokens.toPrecision(2)).toLocaleString("en")} tokens`;
}

/** Where a prompt goes, and who pays. */
export function costOf({ kind, name }: ModelOffer): string {
  if (kind === "ollama") return `It goes to ${name}, on your Ollama.`;
  const added = ALWAYS_SENT.has(name) ? ` It adds ${ALWAYS_SENT.get(name)}.` : "";
  return `It goes to \`${name}\`, on your own plan or key.${added}`;
}

export function quoteLines(
  screen: Screen,
  said: readonly { at: string; text: string }[],
): string[] {
  return said.map(({ at, text }) =>
    `${screen.paint("dim", at.slice(0, 10))}  “${oneLine(text, 400)}”`
  );
}

/** The `most` steps that say most, in their order. A destructive one is the last to be left out. */
export function stepLines(screen: Screen, { steps }: Evidence, most: number): string[] {
  const weight = ({ destructive, everyday }: Evidence["steps"][number]): number =>
    destructive ? 2 : Number(!everyday);
  const best = steps.toSorted((a, b) => weight(b) - weight(a)).slice(0, most);
  const shown = steps.filter((step) => best.includes(step));
  return shown.map(({ text, destructive }, at) =>
    screen.paint("dim", (at === 0 ? "Steps" : "").padEnd(12)) +
    screen.paint(destructive ? "red" : "cyan", text) +
    (at === shown.length - 1 && steps.length > shown.length
      ? screen.paint("dim", `  and ${steps.length - shown.length} more`)
      : "")
  );
}

export function removalLine(
  screen: Screen,
  id: string,
  { checkout }: Pick<AdoptRequest, "checkout">,
): string {
  // Inside quotes, a shell would not expand the tilde.
  const folder = checkout && screen.path(checkout.folder).replace(/(?<=^~\/).+|^\/.*/s, shellQuote);
  const where = folder ? `--project ${folder}` : "--user";
  return screen.paint(
    "dim",
    `To remove it: skill-ledger adopt ${short(id)} ${where} --remove --apply`,
  );
}

export function changeLines(screen: Screen, changes: readonly FileChange[]): string[] {
  return changes.flatMap(({ path, before, after }) =>
    paintedDiff(screen.term, screen.path(path), before, after)
  );
}
