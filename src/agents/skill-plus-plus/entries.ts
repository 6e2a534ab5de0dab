/** Reads the data folder of skill-plus-plus, and never writes to it. @module */
import { join } from "@std/path";
import { oneLine } from "../../text/shorten.ts";
import type { Scrub, Step, Turn } from "../../session/types.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import type { ReadOptions } from "../agent.ts";
import { stepOf } from "../claude-code/tools.ts";
import { idOf, isRow, type Row, rowOf, stringOf, timeOf } from "../reading/json.ts";
import { CAPS, keepHead } from "../../session/scrub/excerpt.ts";
import { readText } from "../../system/text_file.ts";

/** One time that it counted an entry. */
export interface Occurrence {
  session: string;
  at: string;
  turns: Turn[];
  /** It keeps the steps of four runs at most. The others get the first's, with no outcomes. */
  borrowed: boolean;
}

export interface Entry {
  id: string;
  title: string;
  description: string;
  notes: string;
  status: string;
  hint: string;
  skillPath: string;
  dictated: boolean;
  folder: string;
  occurrences: Occurrence[];
  /** Oldest first. */
  decisions: { decision: string; when: string; note: string }[];
  /** The text files of its draft, by path. */
  draft: Map<string, string>;
}

const MOST_OCCURRENCES = 5000;
const MOST_DRAFT_BYTES = 2 ** 20;
const DATA = /^<!-- (?:skill-plus-plus|skillpp):data$/m;
const NOT_CONTENT = /^\.|\.tmp$|^(?:agent\.log|status\.json|downloaded\.json|installed\.json)$/;

export function usualFolders({ env, home }: Host): string[] {
  const named = env.SKILL_PLUS_PLUS_ROOT?.replace(/^~(?=\/)/, home);
  return named ? [named] : [`${home}/.claude/skill-plus-plus`, `${home}/.claude/skillpp`];
}

/** The data folder, if `path` is one or is its `ledger` folder. */
export function dataFolderAt(path: string): string | null {
  if (!statOf(path)?.isDirectory) return null;
  const holdsEntries = (folder: string): boolean =>
    entriesOf(folder).filter(({ name, isFile }) => isFile && /^[0-9a-f]{6,}\.md$/.test(name))
      .some(({ name }) => DATA.test(readText(join(folder, name)) ?? ""));
  if (holdsEntries(join(path, "ledger"))) return path;
  return /\/ledger\/?$/.test(path) && holdsEntries(path) ? join(path, "..") : null;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** It stores paths as variables, where we store them relative. */
function localised(text: string, below: string): string {
  return text.replaceAll("${PROJECT_PATH}/", below).replaceAll("${PROJECT_PATH}", ".")
    .replaceAll("${HOME}", "~");
}

function stepsOf(rows: unknown, key: string, borrowed: boolean, scrub: Scrub): Step[] {
  return listOf(rows).filter(isRow).map((row, index): Step => {
    const id = `~${key}:${index}`;
    const step = row.tool === "Stated"
      ? {
        id,
        tool: "Stated",
        kind: "other",
        text: keepHead(stringOf(rowOf(row.input).text), CAPS.label, scrub),
      } as const
      : stepOf(id, row.tool, row.input, scrub);
    const outcome = borrowed || row.tool === "Stated"
      ? "unknown"
      : row.failed === true
      ? "failed"
      : "ok";
    return { ...step, outcome, text: localised(step.text, step.kind === "shell" ? "./" : "") };
  });
}

/** Only the first run's conversation is kept. `intents` pools the requests of all of them. */
function turnsOf(data: Row, first: boolean, steps: Step[], scrub: Scrub): Turn[] {
  const said = listOf(data.turns).filter(isRow);
  const prompts = said.length > 0 ? said : listOf(data.intents).map((prompt): Row => ({ prompt }));
  const turns = prompts.slice(0, first ? undefined : 1).map((row): Turn => ({
    prompt: localised(keepHead(stringOf(row.prompt), CAPS.prompt, scrub), ""),
    origin: "typed",
    steps: [],
    reply: first ? keepHead(stringOf(row.reply), CAPS.reply, scrub) : "",
  }));
  if (turns.length === 0) return [{ prompt: "", origin: "none", steps, reply: "" }];
  turns[0].steps = steps;
  return turns;
}

function occurrencesOf(data: Row, id: string, scrub: Scrub): Occurrence[] {
  const seen = listOf(data.seen).filter(isRow);
  const [sessions, variants] = [listOf(data.sessions), listOf(data.variants)];
  const count = Number.isInteger(data.occurrences) ? Math.max(1, data.occurrences as number) : 1;
  if (count > MOST_OCCURRENCES) throw new RangeError(`it counts over ${MOST_OCCURRENCES} runs`);
  return Array.from({ length: count }, (_, index) => {
    const own = index === 0 ? data.steps : variants[index];
    const borrowed = !Array.isArray(own);
    const all = stepsOf(borrowed ? data.steps : own, `${id}:${index}`, borrowed, scrub);
    return {
      session: idOf(seen[index]?.session ?? sessions[index]) || `${id}:${index}`,
      at: timeOf(seen[index]?.at ?? (index === 0 ? data.created : data.last_seen)) ?? "",
      turns: turnsOf(data, index === 0, all, scrub),
      borrowed,
    };
  });
}

function draftFiles(folder: string, scrub: Scrub, below = ""): [string, string][] {
  return entriesOf(join(folder, below)).filter(({ name }) => !NOT_CONTENT.test(name))
    .flatMap(({ name, isDirectory, isFile }): [string, string][] => {
      const path = below + name;
      if (isDirectory) return draftFiles(folder, scrub, `${path}/`);
      const small = isFile && statOf(join(folder, path))!.size <= MOST_DRAFT_BYTES;
      const text = small ? readText(join(folder, path))! : "\0";
      return text.includes("\0") ? [] : [[path, scrub(text)]];
    });
}

function decisionsIn(root: string, warn: ReadOptions["warn"]): Row[] {
  const path = join(root, "decisions.jsonl");
  return (readText(path) ?? "").split("\n").flatMap((line, index) => {
    try {
      return line.trim() ? [rowOf(JSON.parse(line))] : [];
    } catch {
      warn(`Skipped line ${index + 1} of ${path}, which is not JSON.`);
      return [];
    }
  });
}

export function readEntries(root: string, { scrub, warn }: ReadOptions): Entry[] {
  const decisions = decisionsIn(root, warn);
  const names = entriesOf(join(root, "ledger")).filter(({ name }) => name.endsWith(".md"));
  return names.flatMap(({ name }): Entry[] => {
    const path = join(root, "ledger", name);
    try {
      const closing = readText(path)!.split(DATA).at(-1)!;
      const data = rowOf(JSON.parse(closing.slice(0, closing.lastIndexOf("-->"))));
      const id = idOf(data.id);
      if (!/^\w+$/.test(id)) throw new RangeError("it has no id");
      const text = (value: unknown): string => keepHead(stringOf(value), CAPS.prompt, scrub);
      return [{
        id,
        title: oneLine(text(data.title), 80),
        description: oneLine(text(data.description), 200),
        notes: text(data.notes),
        status: stringOf(data.status).toLowerCase() || "candidate",
        hint: stringOf(data.hint),
        skillPath: text(data.skill_path),
        dictated: data.source === "dictated",
        folder: stringOf(listOf(data.projects)[0]),
        occurrences: occurrencesOf(data, id, scrub),
        decisions: decisions.filter((row) => row.id === id)
          .map((row) => ({
            decision: idOf(row.decision),
            when: timeOf(row.at) ?? "",
            note: text(row.note),
          })),
        draft: new Map(draftFiles(join(root, "drafts", id), scrub)),
      }];
    } catch (error) {
      const cause = error instanceof RangeError
        ? error.message
        : "its closing data block cannot be read";
      warn(`Skipped ${path}: ${cause}.`);
      return [];
    }
  });
}
