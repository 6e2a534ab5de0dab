/**
 * Finds the rows of a Claude Code transcript that the person rewound. A rewind deletes nothing: the
 * next message is attached where the one that was taken back had been, and starts a second branch.
 *
 * @module
 */
import { isPlan, personsPrompt } from "../../../session/prompt.ts";
import { blocksOf, type Row, rowOf, stringOf, textOf } from "../../reading/json.ts";

interface Link {
  parent: string;
  /** The nearest row that is part of the conversation or begins one: this one, or one above it. */
  anchor: string;
  /** For a person's prompt: the anchor that it follows, or its session when nothing comes before. */
  answers?: string;
}

/** What the client does by itself, such as `/model`, may stand between a rewind and the prompt. */
const LOCAL = /^<(?:command-|local-command-|bash-)/;

function roleOf(row: Row): "prompt" | "message" | "aside" {
  const { content } = rowOf(row.message);
  if (row.type === "assistant" || row.subtype === "compact_boundary") return "message";
  if (row.type !== "user" || row.isMeta) return "aside";
  const isResult = blocksOf(content).some(({ type }) => type === "tool_result");
  if (isResult || row.isCompactSummary || (rowOf(row.origin).kind ?? "human") !== "human") {
    return "message";
  }
  const text = textOf(content);
  // Approving a plan clears the context and starts again, and takes nothing back.
  if (row.planContent || isPlan(text)) return "message";
  return !text || personsPrompt(text) ? "prompt" : LOCAL.test(text) ? "aside" : "message";
}

export class Branches {
  /** By row id, in the order of the file. */
  readonly #links = new Map<string, Link>();

  add(row: Row): void {
    const id = stringOf(row.uuid);
    if (!id || this.#links.has(id) || row.parentUuid === undefined) return;
    const parent = stringOf(row.parentUuid ?? row.logicalParentUuid);
    const above = this.#links.get(parent)?.anchor ?? (parent || stringOf(row.sessionId));
    const role = roleOf(row);
    const anchor = role === "aside" && parent ? above : id;
    this.#links.set(id, { parent, anchor, ...(role === "prompt" && { answers: above }) });
  }

  /**
   * Parallel calls branch too, so only two prompts at one point are a rewind. A branch on which the
   * person went on afterwards, as from a second terminal, was not taken back.
   */
  rewound(): Set<string> {
    const rows = [...this.#links];
    /** By row: the place of the last prompt in the branch that it begins. */
    const lastPrompt = new Map<string, number>();
    /** By anchor: the place of the last prompt that was attached there. */
    const lastAnswer = new Map<string, number>();
    for (let place = rows.length - 1; place >= 0; place--) {
      const [id, { parent, answers }] = rows[place];
      const last = Math.max(lastPrompt.get(id) ?? -1, answers === undefined ? -1 : place);
      lastPrompt.set(id, last).set(parent, Math.max(lastPrompt.get(parent) ?? -1, last));
      if (answers !== undefined && !lastAnswer.has(answers)) lastAnswer.set(answers, place);
    }
    // An exported transcript may have no links at all, and every row then looks like a start.
    const isLinked = rows.some(([, { parent }]) => this.#links.has(parent));
    const rewound = new Set<string>();
    for (const [id, { parent, answers }] of isLinked ? rows : []) {
      const replaced = answers !== undefined && lastAnswer.get(answers)! > lastPrompt.get(id)!;
      if (replaced || rewound.has(parent)) rewound.add(id);
    }
    return rewound;
  }
}
