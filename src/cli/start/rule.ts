/** Takes one rule into the instructions that the agent reads, after showing the change. @module */
import { type CurrentRule, findRule } from "../../curate/rules/current.ts";
import { decideOnRule, reword } from "../../curate/rules/decide.ts";
import { destinationsFor } from "../../guide/destinations.ts";
import type { Rule } from "../../guide/shortlist.ts";
import { short } from "../../ledger/format/paths.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { withLedger } from "../../ledger/open.ts";
import { adoptRule, planRuleAdoption, type RuleAdoption } from "../../skill/rules/adopt.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import { diffLines } from "../print/diff.ts";
import type { Choice } from "./prompts.ts";
import type { Visit } from "./visit.ts";
import { quoteLines, removalLine } from "./wording.ts";

function withRule<T>(
  { host, screen }: Visit,
  id: string,
  work: (ledger: Ledger, rule: CurrentRule) => Promise<T>,
): Promise<T> {
  screen.busy("Reading the rule…");
  return withLedger(host, screen.warn, async (ledger) => {
    const rule = await findRule(ledger, id);
    if (!rule) throw new UserError("That rule has left the ledger meanwhile; pick another.");
    return work(ledger, rule);
  });
}

function filesOf({ screen }: Visit, { changes }: RuleAdoption): string {
  return changes.map(({ path }) => screen.path(path)).join(" and ");
}

function plansFor(
  visit: Visit,
  id: string,
): Promise<{ text: string; plans: Choice<RuleAdoption>[] }> {
  const { screen } = visit;
  return withRule(visit, id, async (ledger, rule) => ({
    text: rule.text,
    plans: (await destinationsFor(ledger, rule.project.id))
      .map((request) => planRuleAdoption(ledger, rule, request))
      .filter(({ changes }) => changes.length > 0)
      .map((plan) => ({
        value: plan,
        label: `Add it to ${filesOf(visit, plan)}${plan.checkout ? "" : ", for all my projects"}`,
        detail: plan.changes.flatMap(({ path, before, after }) =>
          diffLines(path, before, after).slice(2)
        )
          .filter((line) => /^[-+]./.test(line)).map((line) =>
            screen.paint(line[0] === "+" ? "green" : "red", line)
          ),
      })),
  }));
}

/** Gives whether the rule was written. */
export async function offerRule(
  visit: Visit,
  { id, said, sessions, project }: Rule,
): Promise<boolean> {
  const { screen } = visit;
  screen.list(
    screen.paint("bold", `Said in ${counted(sessions, "session")} in ${project}`),
    ...quoteLines(screen, said.slice(0, 6)),
  );
  while (true) {
    const { text, plans } = await plansFor(visit, id);
    screen.say(`The rule: ${screen.paint("bold", text)}`);
    const choice = await screen.choose<RuleAdoption | "reword" | "dismiss">({
      question: "Write it down, so that you need not say it again?",
      choices: [
        ...plans,
        { value: "reword", label: "Change its wording…" },
        { value: "dismiss", label: "This is no rule; stop listing it" },
      ],
    });
    if (!choice) return false;
    if (choice === "dismiss") {
      await withRule(visit, id, (ledger, rule) => decideOnRule(ledger, rule, "dismiss"));
      screen.done(`Dismissed. To bring it back: skill-ledger reopen ${short(id)}`);
      return false;
    }
    if (choice !== "reword") {
      // Planned anew, since the file may have changed while the question was open.
      await withRule(
        visit,
        id,
        (ledger, rule) => adoptRule(ledger, planRuleAdoption(ledger, rule, choice)),
      );
      screen.done(`Added to ${filesOf(visit, choice)}.`, removalLine(screen, id, choice));
      return true;
    }
    const words = await screen.type("The rule:", text);
    if (words) {
      await screen.attempt(() =>
        withRule(visit, id, (ledger, rule) => reword(ledger, rule, words))
      );
    }
  }
}
