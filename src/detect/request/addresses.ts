/** Shortens the links and paths in a request, whose many words are the same whatever is asked. @module */
import { fileName } from "../action/file_role.ts";

const LINK = /https?:\/\/[!-~]{1,2000}/g;
const PATH =
  /(?<![\w/])(?:[~@.]?[\w.$-]{0,80}(?:\/[\w.$@[\]-]{1,80}){2,30}|@[\w.-]{1,80}\/[\w.-]{1,80})/g;

/** A link to a numbered thing names its kind, as `…/issues/7` does. Any other names its site. */
function subjectOf(link: string): string {
  const [host, ...parts] = link.split(/[?#]/)[0].split("/").slice(2);
  const numbered = parts.findIndex((part) => /^\d+\W*$/.test(part));
  const kind = parts[numbered - 1];
  if (kind === "pull" || kind === "merge_requests") return "PR";
  return kind ?? host.split(":")[0].split(".").slice(-2)[0];
}

export function withShortAddresses(words: string): string {
  return words.replace(LINK, subjectOf).replace(PATH, fileName);
}
