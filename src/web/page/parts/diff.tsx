/** A file's change as a unified diff, with the changed words of a rewritten line marked. @module */
import { diffWordsWithSpace, structuredPatch, type StructuredPatchHunk } from "diff";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { FileChange } from "../../../skill/installed/adopt.ts";
import { visible } from "../format.ts";

interface Line {
  sign: string;
  number: number;
  text: ComponentChildren;
}

const KINDS: Record<string, string> = { "+": "added", "-": "removed" };
const PATIENCE_MS = 500;
const MOST_WORD_EDITS = 12;

function marked(before: string, after: string, side: "added" | "removed"): ComponentChildren {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS });
  const hidden = side === "added" ? "removed" : "added";
  if (!parts?.some((part) => !part.added && !part.removed && part.value.trim())) return null;
  return parts.filter((part) => !part[hidden])
    .map((part, at) => part[side] ? <mark key={at}>{part.value}</mark> : part.value);
}

function linesOf({ lines: all, oldStart, newStart }: StructuredPatchHunk): Line[] {
  const lines = all.filter((line) => line[0] !== "\\").map(visible);
  const signs = lines.map((line) => line[0]).join("");
  const partners = new Map<number, number>();
  for (const { 1: removed, 2: added, index } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++) {
      partners.set(at, at + removed.length).set(at + removed.length, at);
    }
  }
  return lines.map((line, at) => {
    const [sign, text, other] = [line[0], line.slice(1), lines[partners.get(at) ?? -1]?.slice(1)];
    const number = sign === "-" ? oldStart : newStart;
    if (sign !== "+") oldStart++;
    if (sign !== "-") newStart++;
    const words = other &&
      (sign === "+" ? marked(other, text, "added") : marked(text, other, "removed"));
    return { sign, number, text: words || text };
  });
}

function hunksOf(before: string, after: string): Line[][] {
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 3,
    timeout: PATIENCE_MS,
  });
  // Texts too different to compare in time are shown as one replaced by the other.
  const whole = (sign: string, text: string): Line[] =>
    text.split("\n").map((line, at) => ({ sign, number: at + 1, text: visible(line) }));
  return patch ? patch.hunks.map(linesOf) : [[...whole("-", before), ...whole("+", after)]];
}

export function Diff({ path, before, after }: FileChange) {
  const hunks = useMemo(() => hunksOf(before ?? "", after ?? ""), [before, after]);
  const count = (sign: string): number => hunks.flat().filter((line) => line.sign === sign).length;
  return (
    <figure class="diff">
      <figcaption>
        <code>{path}</code>
        <span class="muted">{before === null ? "new" : after === null ? "removed" : ""}</span>
        <span class="good">+{count("+")}</span>
        <span class="bad">−{count("-")}</span>
      </figcaption>
      {hunks.map((lines, place) => (
        <div key={place} class="hunk">
          {lines.map(({ sign, number, text }, at) => (
            <div key={at} class={KINDS[sign]}>
              <span class="number" aria-hidden>{number}</span>
              <span class="sign">{sign}</span>
              <span>{text}</span>
            </div>
          ))}
        </div>
      ))}
    </figure>
  );
}

/** What an action would change, or the words for `none`. */
export function Changes({ changes, none }: { changes: FileChange[]; none: string }) {
  if (changes.length === 0) return <p class="muted">{none}</p>;
  return (
    <div class="stack scrolls" tabIndex={0} role="region" aria-label="What will change">
      {changes.map((change) => <Diff key={change.path} {...change} />)}
    </div>
  );
}
