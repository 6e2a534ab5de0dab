/** The list at the heart of the guided path: what repeats, with the evidence, to pick from. @module */
import { type Evidence, evidenceFor } from "../../guide/evidence.ts";
import { type Procedure, type Rule, type Shortlist, shortlistOf } from "../../guide/shortlist.ts";
import type { SkillUpdate } from "../../guide/updates.ts";
import { noteListed } from "../../guide/visits.ts";
import { readLedger } from "../../ledger/open.ts";
import { counted } from "../../system/plural.ts";
import { oneLine } from "../../text/shorten.ts";
import type { Choice } from "./prompts.ts";
import { offerRule } from "./rule.ts";
import type { Screen } from "./screen.ts";
import { offerPass } from "./sharpen.ts";
import { offerSkill } from "./skill.ts";
import { offerUpdate } from "./update.ts";
import type { Visit } from "./visit.ts";
import { costOf, quoteLines, stepLines } from "./wording.ts";

/** What picking a line does. It gives `true` when something was installed. */
type Action = () => Promise<boolean | void>;

const [TALL_ROWS, MORE_AT_ONCE] = [34, 20];

function tagOf(screen: Screen, kind: string, count?: number): string {
  return screen.paint("dim", kind.padEnd(7)) +
    screen.paint("cyan", (count ? `${count}×` : "").padStart(4)) + "  ";
}

function sentence(parts: (string | false)[]): string {
  const text = parts.filter(Boolean).join("; ");
  return text && `${text[0].toUpperCase()}${text.slice(1)}.`;
}

function closingLines({ models }: Visit, { set_aside, unlikely }: Shortlist): string[] {
  const written = set_aside - unlikely.length;
  return [
    written > 0 && `Left out: ${written} that your skills or instructions already cover.`,
    models.length === 0 && "With claude, codex, gemini or Ollama here, a model could find more.",
  ].filter((line) => line !== false);
}

class List {
  /** How many more lines of each kind the person has asked for. */
  #more = 0;
  #hasSharpened = false;
  /** What was new when the visit began, or has come since. Empty on a first visit. */
  readonly #fresh = new Set<string>();
  #isLaterVisit?: boolean;

  constructor(private readonly visit: Visit) {}

  #tag(kind: string, id: string, count: number): string {
    const { screen } = this.visit;
    return tagOf(screen, kind, count) + (this.#fresh.has(id) ? screen.paint("green", "new ") : "");
  }

  #procedure(one: Procedure, evidence: Evidence, list: Shortlist): Choice<Action> {
    const { screen } = this.visit;
    const where = list.projects > 1 && `in ${one.project}`;
    return {
      value: () => offerSkill(this.visit, one, evidence),
      tag: this.#tag(
        one.drafted ? "draft" : one.aside ? "aside" : "skill",
        one.id,
        one.occurrences,
      ),
      label: one.title,
      detail: [
        sentence([
          [one.reasons[0], where].filter(Boolean).join(" "),
          ...one.aside ? [one.aside] : one.reasons.slice(2),
        ]),
        ...quoteLines(screen, evidence.requests.slice(0, 3)),
        ...stepLines(screen, evidence, 3),
      ],
    };
  }

  #rule(one: Rule, list: Shortlist): Choice<Action> {
    const where = list.projects > 1 ? ` in ${one.project}` : "";
    return {
      value: () => offerRule(this.visit, one),
      tag: this.#tag("rule", one.id, one.sessions),
      label: oneLine(one.text, 200),
      detail: [
        `You said this in ${counted(one.sessions, "session")}${where}.`,
        ...quoteLines(this.visit.screen, one.said.slice(0, 5)),
      ],
    };
  }

  #update(one: SkillUpdate): Choice<Action> {
    return {
      value: () => offerUpdate(this.visit, one),
      tag: this.visit.screen.paint("yellow", "update".padEnd(13)),
      label: `The skill ${one.name} is behind how you work`,
      detail: one.lessons.slice(0, 6).map(({ text }) => text),
    };
  }

  #sharpening({ here, sessions }: Shortlist): Choice<Action>[] {
    const { models } = this.visit;
    if (models.length === 0 || sessions === 0 || this.#hasSharpened) return [];
    return [{
      value: async () => void (this.#hasSharpened = await offerPass(this.visit, here)),
      label: `Get a sharper list from ${models.map(({ name }) => name).join(" or ")}…`,
      detail: [
        "This list goes by your wording. A model goes by meaning:",
        "it finds more, drops more noise, and writes better titles.",
        `${costOf(models[0])}`,
        "You see what would be sent, and how much, before anything is.",
      ],
    }];
  }

  /** The best of each kind, what is new before the rest. */
  #best<T extends { id: string; is_new: boolean }>(items: T[], few: number): T[] {
    for (const { id, is_new } of items) if (is_new && this.#isLaterVisit) this.#fresh.add(id);
    const most = (this.visit.screen.rows < TALL_ROWS ? few : few * 2) + this.#more;
    const isFresh = ({ id }: T): number => Number(this.#fresh.has(id));
    return items.toSorted((a, b) => isFresh(b) - isFresh(a)).slice(0, most);
  }

  /** Reads the ledger as it is now. */
  read(): Promise<{ list: Shortlist; found: Choice<Action>[]; further: Choice<Action>[] }> {
    const { host, screen } = this.visit;
    return readLedger(host, screen.warn, async (ledger) => {
      const list = await shortlistOf(ledger);
      this.#isLaterVisit ??= list.last_visit !== null;
      const all = [...list.procedures, ...list.closest];
      const unlikely = list.unlikely.slice(0, this.#more);
      const procedures = [...this.#best(all, 5), ...unlikely];
      const rules = this.#best(list.rules, 3);
      noteListed(host, [...list.procedures, ...list.rules]);
      const rest = all.length + list.unlikely.length + list.rules.length - procedures.length -
        rules.length;
      const more = () => Promise.resolve(void (this.#more += MORE_AT_ONCE));
      const found = [
        ...list.updates.map((one) => this.#update(one)),
        ...procedures.map((one) =>
          this.#procedure(one, evidenceFor(ledger, ledger.state.candidates.get(one.id)!), list)
        ),
        ...rules.map((one) => this.#rule(one, list)),
      ];
      const further = [
        ...this.#sharpening(list),
        ...rest > 0 ? [{ value: more, label: `Show ${rest} more` }] : [],
      ];
      return { list, found, further };
    });
  }

  questionFor({ procedures, closest, rules, updates, last_visit }: Shortlist): string {
    const news = updates.length +
      [...procedures, ...rules].filter(({ id }) => this.#fresh.has(id)).length;
    if (news > 0) return `${news} new since your last visit. Pick one:`;
    if (procedures.length + rules.length === 0) {
      return closest.length > 0
        ? "Nothing repeats often yet. These come closest:"
        : "Nothing here looks worth a skill yet.";
    }
    return last_visit && this.#isLaterVisit
      ? "Nothing is new. These are still open:"
      : "This is what you repeat. Pick one to write down:";
  }
}

/** Shows the list again after each pick, until the person is done. */
export async function goThroughList(visit: Visit): Promise<void> {
  const { screen } = visit;
  const lines = new List(visit);
  for (let place: number | undefined = 0;;) {
    const { list, found, further } = await lines.read();
    const question = lines.questionFor(list);
    if (found.length + further.length === 0) {
      return list.sessions > 0 && place === 0 ? screen.say(question) : undefined;
    }
    const choices: Choice<Action | undefined>[] = [...found, ...further, {
      value: undefined,
      label: "Finish",
      detail: closingLines(visit, list),
    }];
    const first = Math.min(place ?? Infinity, choices.length - 1);
    const action = await screen.choose({ question, choices, first, escape: "finish" });
    if (!action) return;
    const picked = found.findIndex(({ value }) => value === action);
    place = await screen.attempt(action) ? undefined : Math.max(0, picked);
  }
}
