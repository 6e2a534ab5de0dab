/**
 * Reads OpenCode's sessions from JSON files: an export, or the store that it had before 1.2, with
 * a file for each session, message and part.
 *
 * @module
 */
import { basename, dirname } from "@std/path";
import type { Session } from "../../session/types.ts";
import { messageOf } from "../../system/errors.ts";
import { entriesOf, statOf } from "../../system/files.ts";
import { readText } from "../../system/text_file.ts";
import type { ReadOptions } from "../agent.ts";
import { readDocument } from "../reading/document.ts";
import { headOrNothing } from "../reading/head.ts";
import {
  idOf,
  isRow,
  numberOf,
  parsedRow,
  type Row,
  rowOf,
  rowsOf,
  stringOf,
} from "../reading/json.ts";
import { descendantFinder, type Thread } from "../reading/threads.ts";
import { newerFormat, UnknownFormat } from "../reading/unknown_format.ts";
import { LABEL } from "./folders.ts";
import { sessionOf, type Stored } from "./stored.ts";
import { fromVersion1 } from "./version_1.ts";

const HEAD_BYTES = 4096;

/** The start of the file as far as its messages, or where those come first, the rest of it. */
function infoText(path: string): string {
  const head = headOrNothing(path, HEAD_BYTES);
  if (!/^\s*\{\s*"messages"/.test(head)) return head.split('"messages"', 1)[0];
  try {
    return JSON.stringify({ info: readDocument(path, "info", LABEL).info });
  } catch {
    // Reading it as an export says what is wrong with it.
    return '{"info"';
  }
}

function threadOf(path: string): Thread & { isExport: boolean } {
  const head = infoText(path);
  const field = (name: string) => new RegExp(`"${name}": ?"(ses_[\\w-]{1,100})"`).exec(head)?.[1];
  const isExport = /^[^{]*\{\s*"info"/.test(head);
  return { path, id: field("id") ?? "", parent: field("parentID") ?? "", isExport };
}

const descendants = descendantFinder(/\.jsonl?(?:\.gz)?$/i, threadOf);

function subagentFiles(path: string): string[] {
  const { id, parent } = threadOf(path);
  return id && !parent ? descendants(id, [dirname(path)]) : [];
}

/** Until 0.6 each project had a store of its own, with a folder of parts for each session. */
function foldersOf(path: string, id: string): { messages: string; parts: string } {
  const above = dirname(dirname(path));
  return basename(dirname(path)) === "info"
    ? { messages: `${above}/message/${id}`, parts: `${above}/part/${id}` }
    : { messages: `${dirname(above)}/message/${id}`, parts: `${dirname(above)}/part` };
}

function filesIn(folder: string): string[] {
  return entriesOf(folder).filter(({ name }) => name.endsWith(".json"))
    .map(({ name }) => `${folder}/${name}`);
}

function storedAt(path: string, warn: ReadOptions["warn"]): Stored {
  if (threadOf(path).isExport) {
    const { info, messages } = readDocument(path, "info", LABEL);
    if (!Array.isArray(messages)) throw newerFormat(path, LABEL);
    return {
      info: rowOf(info),
      messages: rowsOf(messages)
        .map((each) => isRow(each.info) ? fromVersion1(each.info, rowsOf(each.parts)) : each),
    };
  }
  const rowsIn = (folder: string): Row[] =>
    filesIn(folder).flatMap((file) => {
      const row = parsedRow(readText(file));
      if (!row.id) warn(`${file}: skipped a file that is cut short or is not JSON.`);
      return row.id ? [row] : [];
    });
  const info = readDocument(path, "id", LABEL);
  const { messages, parts } = foldersOf(path, idOf(info.id));
  if (!statOf(dirname(messages))) {
    throw new UnknownFormat(
      path,
      "it only describes a session of OpenCode; import its whole storage folder, or an export",
    );
  }
  // Ids follow the time, but start again from zero about every two years.
  const timeOf = ({ time }: Row): number => numberOf(rowOf(time).created) || 0;
  return {
    info,
    messages: rowsIn(messages).sort((a, b) => timeOf(a) - timeOf(b)).map((message) =>
      fromVersion1(message, [...rowsOf(message.parts), ...rowsIn(`${parts}/${idOf(message.id)}`)])
    ),
  };
}

/** A stored session's own file need not change when a message does. */
export function companionFiles(path: string): string[] {
  const { id, isExport } = threadOf(path);
  const last = isExport ? [] : filesIn(foldersOf(path, id).messages).slice(-1);
  return [...subagentFiles(path), ...last];
}

export function readFiles(path: string, options: ReadOptions): Session | null {
  const own = storedAt(path, options.warn);
  // It would take the place of the real session, whose calls have the same ids.
  if (stringOf(own.info.title).startsWith("[redacted:")) {
    throw new UnknownFormat(path, "its text was taken out; export it again without --sanitize");
  }
  if (own.info.parentID) return null;
  const subagents = subagentFiles(path).flatMap((file) => {
    try {
      return [storedAt(file, options.warn)];
    } catch (error) {
      options.warn(`${file}: skipped a subagent's file that cannot be read (${messageOf(error)}).`);
      return [];
    }
  });
  return sessionOf(path, own, subagents, options);
}
