/** Finds the folder of a Gemini CLI session, whose file holds only a hash of it. @module */
import { createHash } from "node:crypto";
import { dirname } from "@std/path";
import { cleanText } from "../../text/shorten.ts";
import { readCache } from "../../system/files.ts";
import { rowOf } from "../reading/json.ts";
import { readText } from "../../system/text_file.ts";

const ABSOLUTE_PATH = /(?<![\w.~/])\/[^\n]{1,500}/g;
const MOST_TRIES = 2000;

export class FolderFinder {
  /** The SHA-256 of the folder's path. */
  hash = "";
  #found = "";
  readonly #tried = new Set<string>();
  readonly #noted: string;
  readonly #listed: string[];

  constructor(transcript: string) {
    const project = dirname(dirname(transcript));
    const { projects } = rowOf(readCache(`${dirname(dirname(project))}/projects.json`));
    this.#listed = Object.keys(rowOf(projects));
    this.#noted = readText(`${project}/.project_root`)?.trim() ?? "";
  }

  /** Tries each path in the text, and the folders above it. */
  consider(text: string): void {
    for (const [path] of text.slice(0, 4000).matchAll(ABSOLUTE_PATH)) {
      for (let folder = path.trimEnd(); !this.#tried.has(folder); folder = dirname(folder)) {
        if (this.#found || this.#tried.size >= MOST_TRIES) return;
        this.#tried.add(folder);
        if (createHash("sha256").update(folder).digest("hex") === this.hash) this.#found = folder;
      }
    }
  }

  /** Where nothing tells the folder, a name from its hash keeps the project's sessions together. */
  folder(): string {
    for (const folder of this.#listed.splice(0)) this.consider(folder);
    return cleanText(this.#noted || this.#found || `gemini-${this.hash.slice(0, 8)}`);
  }
}
