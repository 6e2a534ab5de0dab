/**
 * The type of document that a task made. Such files are built by a throwaway script that differs
 * each time, so the steps say little and the result says much.
 *
 * @module
 */
import type { Turn } from "../../session/types.ts";
import { type Action, changes } from "../action/action.ts";

const TYPES = "pptx|docx|xlsx|odp|odt|ods|pdf|epub|png|svg|gif|mp3|mp4|ics|csv";
const AS_WORD = new RegExp(`\\b(?:${TYPES})\\b`, "gi");
/** More files of code than this are a feature that handles such documents. */
const MOST_SCRIPTS = 2;

/** The last such type that the person named and that the work went on to touch; else empty. */
export function productOf(turns: readonly Turn[], actions: readonly Action[]): string {
  const named = turns.flatMap(({ prompt }) => prompt.toLowerCase().match(AS_WORD) ?? []);
  if (named.length === 0 || !actions.some(changes)) return "";
  const edits = actions.filter(({ verb }) => /^(?:edit|write) (?:source|test)$/.test(verb));
  const isFeature = edits.some(({ verb }) => verb.endsWith("test")) ||
    new Set(edits.map(({ text }) => text)).size > MOST_SCRIPTS;
  if (isFeature) return "";
  const touched = (type: string) =>
    actions.some(({ step }) => `${step.text} ${step.output ?? ""}`.includes(`.${type}`));
  return [...new Set(named.reverse())].find(touched) ?? "";
}
