/** Splits the values that runs gave in one place into what stays and what varies. @module */

/** Fixed text, or the text that each sample has there. */
export type Piece = string | string[];

export const VERSION =
  /(?<![\d.])\d{1,4}\.\d{1,4}\.\d{1,4}(?:-(?:alpha|beta|rc)[.\d]{0,5}\d)?(?!\.?\d)/;
const FIGURE = new RegExp(
  `(${VERSION.source}|(?<!\\d)\\d{4}-\\d\\d-\\d\\d(?!\\d)|(?<![\\w.])\\d+(?!\\w))`,
);
const SEPARATOR = /([/=:@?&]|\.{2,3})/;
const JSON_VALUE = /("(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?|true|false)/;
const LONGEST_SPLIT = 400;

export function piecesOf(texts: readonly string[]): Piece[] {
  if (isConstant(texts)) return [texts[0]];
  const field = /^[\w.[\]-]{1,60}=/.exec(texts[0])?.[0];
  if (field && texts.every((text) => text.startsWith(field) && text !== field)) {
    const rest = texts.map((text) => text.slice(field.length));
    return [field, ...rest.some((text) => /^[\w.-]+=/.test(text)) ? [rest] : piecesOf(rest)];
  }
  if (texts.some((text) => text.length > LONGEST_SPLIT || text.includes("\n"))) return [[...texts]];
  if (texts.every(isJson)) return ofJson(texts);
  const figures = columnsOf(texts, FIGURE);
  if (figures?.every((piece, place) => place % 2 === 1 || typeof piece === "string")) {
    return figures;
  }
  if (texts.some((text) => /\s/.test(text))) return [[...texts]];
  const parts = columnsOf(texts, SEPARATOR);
  if (!parts?.every((piece, place) => place % 2 === 0 || typeof piece === "string")) {
    return withinEnds(texts, SEPARATOR);
  }
  return joinPaths(parts).flatMap((piece) => typeof piece === "string" ? [piece] : ofWord(piece));
}

function isJson(text: string): boolean {
  return /^\{\s*"|^\[\s*["{\d\]]/.test(text) && /[\]}]$/.test(text);
}

/** Only whole strings and numbers vary, so that the rest is still JSON once they are filled in. */
function ofJson(texts: readonly string[]): Piece[] {
  const parts = columnsOf(texts, JSON_VALUE);
  if (!parts?.every((piece, place) => place % 2 === 1 || typeof piece === "string")) {
    return [[...texts]];
  }
  return parts.flatMap((piece): Piece[] =>
    typeof piece !== "string" && piece.every((text) => text.startsWith('"'))
      ? ['"', piece.map((text) => text.slice(1, -1)), '"']
      : [piece]
  );
}

/** The same for what is left beside a known value, keeping the punctuation that joined it on. */
export function withoutJoints(texts: readonly string[]): Piece[] {
  if (isConstant(texts)) return [texts[0]];
  const joint = (at: number) =>
    texts.every((text) => text.length > 1 && text.at(at) === texts[0].at(at)) &&
      /[-_./]/.test(texts[0].at(at)!)
      ? texts[0].at(at)!
      : "";
  const [head, tail] = [joint(0), joint(-1)];
  return [
    head,
    ...piecesOf(texts.map((text) => text.slice(head.length, text.length - tail.length))),
    tail,
  ];
}

/** With one sample nothing varies, but a version is sure to next time. */
export function versionsIn(text: string): Piece[] {
  return text.split(new RegExp(`(${VERSION.source})`))
    .map((part, place) => place % 2 === 1 ? [part] : part);
}

export function isConstant(texts: readonly string[]): boolean {
  return texts.every((text) => text === texts[0]);
}

function columnsOf(texts: readonly string[], separator: RegExp): Piece[] | null {
  const split = texts.map((text) => text.split(separator));
  if (split.some((parts) => parts.length !== split[0].length)) return null;
  return split[0].map((first, place) => {
    const column = split.map((parts) => parts[place]);
    return isConstant(column) ? first : column;
  });
}

/** Neighbouring parts of a path that both vary are one value. */
function joinPaths(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const before = joined.at(-2);
    if (Array.isArray(piece) && joined.at(-1) === "/" && Array.isArray(before)) {
      joined.splice(-2, 2, before.map((text, sample) => `${text}/${piece[sample]}`));
    } else joined.push(piece);
  }
  return joined;
}

function ofWord(texts: string[]): Piece[] {
  const figures = columnsOf(texts, FIGURE);
  const framed = figures?.every((piece, place) => place % 2 === 1 || typeof piece === "string");
  return framed ? figures! : withinEnds(texts, /(\.(?=[a-z]))/);
}

/** Keeps the whole parts that all texts begin and end with. */
function withinEnds(texts: readonly string[], separator: RegExp): Piece[] {
  const split = texts.map((text) => text.split(separator));
  const room = Math.min(...split.map((parts) => parts.length)) - 1;
  const agree = (...places: number[]) =>
    places.every((place) => isConstant(split.map((parts) => parts.at(place)!)));
  let [head, tail] = [0, 0];
  while (head + 2 <= room && agree(head, head + 1)) head += 2;
  while (head + tail + 2 <= room && agree(-tail - 1, -tail - 2)) tail += 2;
  const middles = split.map((parts) => parts.slice(head, parts.length - tail).join(""));
  if (middles.includes("")) return [[...texts]];
  const [first] = split;
  return [first.slice(0, head).join(""), middles, first.slice(first.length - tail).join("")];
}
