/**
 * Says in one sentence what a decision is. It uses ids and counts alone, since a title or a
 * quotation copied here would outlive the forgetting of its source.
 *
 * @module
 */
import { counted } from "../../system/plural.ts";
import type { Decision, DecisionOf, Facts, StatusKind } from "../records/decision.ts";
import { candidatePath, decisionPath, short } from "./paths.ts";

const MOST_LINKS = 5;
const FINDER = { builtin: "The builtin finder", ollama: "An Ollama model", agent: "The agent" };

const STATUS: Record<StatusKind, string> = {
  promote: "promoted",
  dismiss: "dismissed",
  reopen: "reopened",
  park: "parked as a one-off",
  expire: "set aside as expired",
};

/** The kinds that deriving does not read. Each is about one candidate. */
const OTHER: ReadonlyMap<string, string> = new Map([
  ["draft", "A skill was drafted from"],
  ["decline", "A model declined to draft a skill from"],
  ["answer", "A question was answered in the draft of"],
  ["install", "A skill was installed from"],
  ["uninstall", "A skill was removed that came from"],
]);

function links(ids: readonly string[], pathOf = candidatePath): string {
  const shown = ids.slice(0, MOST_LINKS).map((id) => `[${short(id)}](../../${pathOf(id)})`);
  if (ids.length > MOST_LINKS) shown.push(`${ids.length - MOST_LINKS} more`);
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}

function gains(
  noun: string,
  { add = [], remove = [] }: { add?: string[]; remove?: string[] },
): string {
  return [
    add.length > 0 && `added ${counted(add.length, noun)} to`,
    remove.length > 0 && `took ${counted(remove.length, noun)} out of`,
  ].filter(Boolean).join(", and ") || "judged";
}

function known(one: DecisionOf<Facts["kind"]>): string | undefined {
  switch (one.kind) {
    case "promote":
    case "dismiss":
    case "reopen":
    case "park":
    case "expire":
      // Only a candidate has occurrences, and a file to link to.
      return one.occurrences === undefined
        ? `The rule \`${short(one.candidate)}\` was ${STATUS[one.kind]}`
        : `${links([one.candidate])} was ${STATUS[one.kind]}, ` +
          `with ${counted(one.occurrences, "occurrence")}`;
    case "merge":
      return `${links(one.candidates)} were merged as one procedure`;
    case "split":
      return one.step === undefined
        ? `Some occurrences of ${links([one.candidate])} were moved to ${links(one.into)}`
        : `${links([one.candidate])} was cut after step ${one.step}, into ${links(one.into)}`;
    case "procedure":
      return `Steps in ${counted(one.parts.length, "run")} were counted as ${
        links([one.candidate])
      }`;
    case "occurrences": {
      const who = one.finder ? FINDER[one.finder] : "A person";
      return `${who} ${gains("occurrence", one)} ${links([one.candidate])}`;
    }
    case "rule":
      return `${FINDER[one.finder]} ${gains("quotation", one)} the rule \`${
        short(one.candidate)
      }\``;
    case "adopt":
      return `The rule \`${short(one.candidate)}\` was ` +
        `${one.removed ? "taken out of" : "written into"} the ${one.scope}'s instructions`;
    case "pass":
      return `${FINDER[one.finder]} read ${counted(one.turns.split(" ").length, "turn")} ` +
        "in search of procedures and rules";
    case "rename":
      return `\`${short(one.candidate)}\` was given the ${
        one.title ? "title" : "description"
      } above`;
    case "hint":
      return `${links([one.candidate])} was judged a ${one.hint}`;
    case "annotate":
      return `The note or the fields of ${links([one.candidate])} were edited`;
    case "alias":
      return "The projects with the keys above were made one";
    case "undo":
      return one.decisions.length > 0
        ? `This takes back ${links(one.decisions, decisionPath)}`
        : `This takes back ${counted(one.runs.length, "run")}`;
    case "forget":
      return "What has the hashes above was deleted, and will not be stored again";
  }
}

/** Empty for a kind that this build does not know. */
export function sentenceOf(decision: Decision): string {
  const other = OTHER.get(decision.kind);
  const text = other && "candidate" in decision && decision.candidate
    ? `${other} ${links([decision.candidate])}`
    : known(decision as DecisionOf<Facts["kind"]>);
  return text ? `${text}.` : "";
}
