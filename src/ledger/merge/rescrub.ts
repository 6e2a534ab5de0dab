/**
 * Applies today's rules to files that are already stored. Every id stays, and decisions that name
 * a file, a turn or a quotation by a hash of its text are given the new hash.
 *
 * @module
 */
import { spanOf, wordsAt } from "../../memory/rules/quotation.ts";
import { makeCredentialScrub, makeScrub, markedKinds } from "../../session/scrub/scrub.ts";
import { userNameRemover } from "../../session/scrub/user_names.ts";
import { SHARED_ACCOUNT } from "../../session/scrub/values.ts";
import type { Scrub } from "../../session/types.ts";
import { decodeText, isUnicode } from "../../system/text_file.ts";
import { forgetHash } from "../derive/undo_and_forget.ts";
import { Malformed } from "../format/front_matter.ts";
import { isDerived, isRecord, kindOf } from "../format/paths.ts";
import { readRun } from "../format/run_file.ts";
import { type Rewrite, rewriteTexts } from "../format/texts.ts";
import { type Entry, isFile } from "../git/trees.ts";
import type { Ledger } from "../ledger.ts";
import type { Decision } from "../records/decision.ts";
import { readPointer, writePointer } from "../records/quote_pointer.ts";
import { halvesOf, type TurnHead } from "../records/turn_head.ts";

/** A blob id, or a turn's id. */
const HASH = /\b(?:[0-9a-f]{40}|[0-9a-f]{24})\b/g;
const POINTER = /\b[0-9a-f]{24}:[\w:]+/g;

export interface Rescrubbed {
  path: string;
  before: Entry;
  after: Entry;
  /** The kinds of text that went. Empty for a decision that only names a changed file or turn. */
  kinds: string[];
}

/** A scrub is recorded as a forget, whose `replaced` are hashes of the blobs that it rewrote. */
export function isScrub(decision: Decision): decision is Decision & { replaced: unknown[] } {
  return decision.kind === "forget" && "replaced" in decision && Array.isArray(decision.replaced);
}

export function replacedBy(decisions: readonly Decision[]): (entry?: Entry) => boolean {
  const hashes = new Set(decisions.filter(isScrub).flatMap(({ replaced }) => replaced));
  return (entry) => hashes.size > 0 && entry !== undefined && hashes.has(forgetHash(entry.oid));
}

export class Rescrub {
  readonly #newHashes = new Map<string, string>();
  /** A changed prompt before and after, under each half of its turn's old id. */
  readonly #prompts = new Map<string, [string, string]>();
  readonly #withoutNames: Rewrite;
  readonly #captured: Scrub;
  /** In a draft, an address or a host is there because a person put it there. */
  readonly #written: Scrub;

  constructor(private readonly ledger: Ledger) {
    const { host: { home }, settings } = ledger;
    // In stored text, `/root` is as likely to be a container's or a server's.
    this.#withoutNames = userNameRemover(SHARED_ACCOUNT.test(home.split("/").at(-1)!) ? "" : home);
    this.#captured = makeScrub(settings.scrub);
    this.#written = makeCredentialScrub(settings.scrub);
  }

  /** `path` is empty for a commit message. */
  text(path: string, old: string): { text: string; kinds: string[] } {
    const scrub = isRecord(path) ? this.#captured : this.#written;
    const kinds = new Set<string>();
    const rewrite: Rewrite = (text, isCommand) => {
      const nameless = this.#withoutNames(text, isCommand);
      if (nameless !== text) kinds.add("user");
      return scrub(nameless);
    };
    let text: string;
    try {
      text = isRecord(path) ? rewriteTexts(old, rewrite) : rewrite(old, true);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      text = rewrite(old);
    }
    if (text === old) return { text, kinds: [] };
    const [before, after] = [markedKinds(old), markedKinds(text)];
    for (const [kind, count] of after) if (count > (before.get(kind) ?? 0)) kinds.add(kind);
    return { text, kinds: kinds.size > 0 ? [...kinds].sort() : ["credential"] };
  }

  /** Notes that `after` is the scrubbed form of `before`. */
  async link(path: string, before: Entry, after: Entry): Promise<void> {
    this.#newHashes.set(before.oid, after.oid);
    if (kindOf(path) !== "run") return;
    const { records, store } = this.ledger;
    const turnsOf = async ({ oid }: Entry): Promise<(TurnHead & { prompt: string })[]> => {
      const { run } = await records.parse(path, oid);
      if (!run) return [];
      const { turns } = readRun(decodeText(await store.read(oid, path)));
      return run.turnHeads.map((head, place) => ({ ...head, prompt: turns[place].prompt }));
    };
    const [old, now] = [await turnsOf(before), await turnsOf(after)];
    old.forEach(({ id, at, call, prompt }, place) => {
      const same = now[place];
      if (!same || same.at !== at || same.call !== call || same.prompt === prompt) return;
      halvesOf(id).forEach((half, side) => {
        this.#newHashes.set(half, halvesOf(same.id)[side]);
        this.#prompts.set(half, [prompt, same.prompt]);
      });
    });
  }

  /** A quotation that held something private now points at its scrubbed words. */
  #repointed(text: string): string {
    const pointer = readPointer(text);
    const prompts = pointer && this.#prompts.get(halvesOf(pointer.turn)[0]);
    const words = prompts && wordsAt(prompts[0], pointer);
    if (!words || wordsAt(prompts[1], pointer)) return text;
    const span = spanOf(prompts[1], this.#captured(this.#withoutNames(words)));
    return span ? writePointer({ ...span, turn: pointer.turn }) : text;
  }

  #withNewHashes(text: string): string {
    const renamed = (hash: string): string => this.#newHashes.get(hash) ?? hash;
    return text.replace(POINTER, (pointer) => this.#repointed(pointer)).replace(
      HASH,
      (hash) => hash.length === 40 ? renamed(hash) : halvesOf(hash).map(renamed).join(""),
    );
  }

  /** Stages the scrubbed form of one file, if it differs. */
  async file(path: string, before: Entry): Promise<Rescrubbed | undefined> {
    const { store } = this.ledger;
    if (isDerived(path) || !isFile(before)) return;
    const bytes = await store.read(before.oid, path);
    const old = isUnicode(bytes) ? decodeText(bytes) : "";
    if (old.includes("\0")) return;
    const { text: scrubbed, kinds } = this.text(path, old);
    const text = kindOf(path) === "decision" ? this.#withNewHashes(scrubbed) : scrubbed;
    if (text === old) return;
    const after = { ...before, oid: store.stage(text) };
    await this.link(path, before, after);
    return { path, before, after, kinds };
  }

  /** Decisions come last, once every new hash is known. */
  async files(files: Iterable<[string, Entry]>): Promise<Rescrubbed[]> {
    const isDecision = ([path]: [string, Entry]): number => Number(kindOf(path) === "decision");
    const changed: Rescrubbed[] = [];
    for (const [path, entry] of [...files].sort((a, b) => isDecision(a) - isDecision(b))) {
      const file = await this.file(path, entry);
      if (file) changed.push(file);
    }
    return changed;
  }
}
