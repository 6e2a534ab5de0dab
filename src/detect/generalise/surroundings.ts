/**
 * The values in a step's text that are not its command's own: the folder that it enters, its
 * variables, and the commands that feed it. Left as they are, they would be one run's for good.
 *
 * @module
 */
import { parseShell } from "../../session/shell/parse.ts";
import type { Action } from "../action/action.ts";
import type { Column } from "./align.ts";
import { isConstant } from "./pieces.ts";

type Value = Action["values"][number];

const VARIABLES = /^(?:[A-Za-z_]\w{0,60}=[^\s"'`$]{0,200}(?: |$)){1,8}/;

/** `shape` is the same for two texts whose values stand in the same places. */
function wordsOf({ step, text }: Action): { shape: string; values: Value[] } {
  const commands = step.kind === "shell" && !text.includes("\n") ? parseShell(text) : [];
  const lists = commands.map(({ program, args, writes, text: typed }) => [
    ...(VARIABLES.exec(typed)?.[0].trim().split(" ") ?? []).map((text) => ({ option: "", text })),
    ...args.map((text) => ({ option: program === "cd" ? "--directory" : "", text })),
    ...writes.map((text) => ({ option: "file", text })),
  ]);
  const shape = commands.map(({ program }, at) => `${program} ${lists[at].length}`).join();
  return { shape, values: lists.flat() };
}

/** Adds those that vary to each cell's values, where all the cells have them in the same places. */
export function withSurroundings(form: Column): Column {
  const words = form.map(({ action }) => wordsOf(action));
  if (!isConstant(words.map(({ shape }) => shape))) return form;
  const own = form[0].action.values.flatMap(({ text }) => [text, ...text.split(" ")]);
  const places = [...words[0].values.keys()].filter((place) => {
    const texts = words.map(({ values }) => values[place].text);
    return !isConstant(texts) && !own.includes(texts[0]) &&
      texts.every((text) => text !== "" && !text.startsWith("-"));
  });
  return form.map((cell, at) => {
    const values = [...cell.action.values, ...places.map((place) => words[at].values[place])];
    return { ...cell, action: { ...cell.action, values } };
  });
}
