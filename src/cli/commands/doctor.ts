/** The `doctor` command: checks that recording works, and says how to fix what does not. @module */
import { resolve } from "@std/path";
import { judge } from "../../doctor/checks.ts";
import { gatherFacts } from "../../doctor/facts.ts";
import type { Finding } from "../../doctor/finding.ts";
import { checkModels, type Fitness } from "../../model/ollama/fitness/check.ts";
import { readSettings } from "../../system/settings.ts";
import type { Context } from "../command.ts";

const STYLES = { ok: "green", note: "yellow", problem: "red" } as const;

function findingOf({ fit, optional, text, fix }: Fitness): Finding & { check: string } {
  return {
    check: "models",
    status: fit ? "ok" : optional ? "note" : "problem",
    text,
    fix: fix ?? undefined,
  };
}

export async function run({ args, host, term }: Context): Promise<void> {
  const named = args.text("settings");
  const facts = await gatherFacts(host, named && resolve(host.cwd, named));
  const models = args.has("models") && !facts.settingsError
    ? await checkModels(host, readSettings(host), (text) => term.progress(text))
    : undefined;
  const findings = [...judge(facts), ...(models ?? []).map(findingOf)];
  const problems = findings.filter(({ status }) => status === "problem").length;
  if (args.has("json")) {
    const complete = findings.map((finding) => ({ ...finding, fix: finding.fix ?? null }));
    return term.json({ ok: problems === 0, findings: complete, facts, models });
  }
  for (const { check, status, text, fix } of findings) {
    term.print(`${term.paint(STYLES[status], status.padEnd(8))}${check.padEnd(9)}${text}`);
    if (fix) term.print(`${" ".repeat(17)}${term.paint("bold", "→")} ${fix}`);
  }
  term.print(problems === 0 ? "\nNo problems found." : `\nProblems: ${problems}.`);
}
