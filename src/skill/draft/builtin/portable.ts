/** Puts an input in place of what belongs to one machine or one occasion in a command. @module */
import { pastValuesIn, replaceValues } from "../../../detect/generalise/past_values.ts";

/** A dot folder in the home folder is in the same place for everyone, and so is `host:/path`. */
const LOCAL_PATH =
  /(?<![\w.:/~>-])(?:~\/(?!\.)|\/Users\/|(?:\/private)?\/var\/folders\/|\/private\/tmp\/|\/tmp\/(?=[\w./-]{0,200}[\da-f]{8}-))[^\s"'`;&|)]{1,300}/g;

export function machinePathsIn(text: string): string[] {
  return text.match(LOCAL_PATH) ?? [];
}

/** Paths in the project are relative already. Any other folder is named for its last plain word. */
function withFolderInputs(text: string): string {
  return text.replace(LOCAL_PATH, (path) => {
    const parts = path.split("/");
    const file = parts.at(-1)!.includes(".") ? `/${parts.pop()}` : "";
    const own = parts.slice(path.startsWith("/Users/") ? 3 : 1);
    const word = own.findLast((part) => /^[a-z][a-z-]{1,24}$/i.test(part))?.toLowerCase();
    return `<${word ?? "local"}-folder>${file}`;
  });
}

/** Two different values in one command get different names, as `<hash>` and `<hash-2>`. */
function withPastInputs(text: string): string {
  const values = pastValuesIn(text);
  return replaceValues(text, values, ({ name, text: value }) => {
    const same = [...new Set(values.filter((each) => each.name === name).map((each) => each.text))];
    const number = same.indexOf(value) + 1 + Number(text.includes(`<${name}>`));
    return `<${name}${number > 1 ? `-${number}` : ""}>`;
  });
}

export function portable(text: string): string {
  return withPastInputs(withFolderInputs(text));
}

/** For someone's words, which change as little as they can. */
export function withoutHome(text: string): string {
  return text.replace(/(?<![\w.:/~-])\/Users\/[\w.-]{1,60}/g, "~");
}
