/** The list at the heart of the guided path: what repeats, best and newest first, to pick from. @module */
import { evidenceFor } from "../../guide/evidence.ts";
import { type Rule, type Shortlist, shortlistOf } from "../../guide/shortlist.ts";
import { noteListed, readVisits } from "../../guide/visits.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { readLedger } from "../../ledger/open.ts";
import { type Line, procedureLine, ruleLine, updateLine } from "./lines.ts";
import type { Choice } from "./prompts.ts";
import { offerPass } from "./sharpen.ts";
import type { Visit } from "./visit.ts";
import { costOf } from "./wording.ts";

/** A terminal with this many rows shows twice as many lines. */
const TALL_ROWS = 34;
const [FEW_PROCEDURES, FEW_RULES, MORE_AT_ONCE] = [5, 3, 20];

function finishLine({ models }: Visit, { set_aside, unlikely }: Shortlist): Choice<undefined> {
  const written = set_aside - unlikely.length;
  const detail = [
    written > 0 && `Left out: ${written} that your skills or instructions already cover.`,
    models.length === 0 && "With claude, codex, gemini or Ollama here, a model could find more.",
  ].filter((line) => line !== false);
  return { value: undefined, label: "Finish", detail };
}

class List {
  /** How many more lines of each kind the person has asked for. */
  #more = 0;
  #isSharpened = false;
  /** Kept until a pick that may change them. */
  #rules?: Rule[];
  readonly #isFirstVisit: boolean;
  /** What no earlier visit listed. It stays new for the whole of this one. */
  readonly #fresh = new Set<string>();

  constructor(private readonly visit: Visit) {
    this.#isFirstVisit = readVisits(visit.host).at === null;
  }

  readonly #isNew = (id: string): boolean => this.#fresh.has(id);

  #best<T extends { id: string }>(items: T[], few: number): T[] {
    const most = (this.visit.screen.rows < TALL_ROWS ? few : few * 2) + this.#more;
    return items.toSorted((a, b) => Number(this.#isNew(b.id)) - Number(this.#isNew(a.id)))
      .slice(0, most);
  }

  #changingRules(line: Line): Line {
    return { ...line, value: () => line.value().finally(() => this.#rules = undefined) };
  }

  #sharpening({ here, sessions }: Shortlist): Line[] {
    const { models } = this.visit;
    if (models.length === 0 || sessions === 0 || this.#isSharpened) return [];
    return [{
      value: async () => void (this.#isSharpened = await offerPass(this.visit, here)),
      label: `Get a sharper list from ${models.map(({ name }) => name).join(" or ")}…`,
      detail: [
        "Code groups your requests by their wording, and a model by their meaning.",
        "A capable one finds more, with less noise and better titles.",
        costOf(models[0]),
        "You see what would be sent, and how much, before anything is.",
      ],
    }];
  }

  #question({ procedures, closest, rules, updates }: Shortlist): string {
    const open = [...procedures, ...rules];
    const news = updates.length + open.filter(({ id }) => this.#isNew(id)).length;
    if (news > 0) return `${news} new since your last visit. Pick one:`;
    if (open.length > 0) {
      return this.#isFirstVisit
        ? "This is what you repeat. Pick one to write down:"
        : "Nothing is new. These are still open:";
    }
    return closest.length > 0
      ? "Nothing repeats often yet. These come closest:"
      : "For now, nothing is left that looks worth writing down.";
  }

  /** `found` are the things that repeat, and `further` the ways to more of them. */
  async read(
    ledger: Ledger,
  ): Promise<{ list: Shortlist; question: string; found: Line[]; further: Line[] }> {
    const { visit } = this;
    const list = await shortlistOf(ledger, this.#rules);
    this.#rules = list.rules;
    const open = [...list.procedures, ...list.rules];
    for (const { id, is_new } of open) if (is_new && !this.#isFirstVisit) this.#fresh.add(id);
    noteListed(visit.host, open);
    const procedures = [
      ...this.#best([...list.procedures, ...list.closest], FEW_PROCEDURES),
      ...list.unlikely.slice(0, this.#more),
    ];
    const rules = this.#best(list.rules, FEW_RULES);
    const shown = [...procedures, ...rules];
    const look = { isNew: this.#isNew, projects: new Set(shown.map(({ project }) => project)) };
    const rest = open.length + list.closest.length + list.unlikely.length - shown.length;
    const showMore = (): Promise<void> => Promise.resolve(void (this.#more += MORE_AT_ONCE));
    return {
      list,
      question: this.#question(list),
      found: [
        ...list.updates.map((one) => updateLine(visit, one)),
        ...procedures.map((one) =>
          procedureLine(visit, look, one, evidenceFor(ledger, ledger.state.candidates.get(one.id)!))
        ),
        ...rules.map((one) => this.#changingRules(ruleLine(visit, look, one))),
      ],
      further: [
        ...this.#sharpening(list).map((line) => this.#changingRules(line)),
        ...rest > 0 ? [{ value: showMore, label: `Show more (${rest} left)` }] : [],
      ],
    };
  }
}

/** Shows the list again after each pick, until the person is done. */
export async function goThroughList(visit: Visit): Promise<void> {
  const { host, screen } = visit;
  const lines = new List(visit);
  let place = 0;
  while (true) {
    screen.busy("Ranking…");
    const { list, question, found, further } = await readLedger(
      host,
      screen.warn,
      (ledger) => lines.read(ledger),
    );
    if (found.length + further.length === 0) {
      return list.sessions > 0 ? screen.say(question) : undefined;
    }
    const choices = [...found, ...further, finishLine(visit, list)];
    const first = Math.min(place, choices.length - 1);
    const pick = await screen.choose({
      question,
      choices,
      first,
      escape: "finish",
      isGlance: true,
    });
    if (!pick) return;
    const isInstalled = await screen.attempt(pick);
    place = isInstalled ? Infinity : Math.max(0, found.findIndex(({ value }) => value === pick));
  }
}
