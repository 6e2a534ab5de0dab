/** Evidence for or against a new task, from the files touched before and after a prompt. @module */
import type { Action } from "../action/action.ts";
import { roleOf } from "../action/file_role.ts";
import { type Ahead, edits, type ParsedTurn, subjectsOf, type Task } from "./task.ts";

/** Files that any task may bring up to date. */
const PROJECT_NOTES = /(?:^|\/)(?:readme|claude\.md|agents\.md|gemini\.md)/i;

export function fileSigns(task: Task, { now, ledTo }: Ahead) {
  const actions = ledTo.flatMap((parsedTurn) => parsedTurn.actions);
  const edited = actions.filter(edits);
  const changed = subjectsOf(edited);
  const text = now.words.toLowerCase();
  const reply = task.last.turn.reply.toLowerCase();
  const isOld = (name: string): boolean => task.subjects.has(name);
  const cameUp = (name: string): boolean =>
    task.seen.has(name) || (name.length > 3 && reply.includes(name));
  const named = new Set(
    [...now.files, ...subjectsOf(actions)].filter((name) => name.length > 2 && text.includes(name)),
  );
  const namesOther = named.size > 0 && ![...named].some(isOld);
  const sameFiles = changed.some(isOld);
  const onlySupport = edited.length > 0 && edited.every(isSupport);
  const otherFiles = changed.length > 0 && !sameFiles && !onlySupport;
  const opening = now.actions.find((action) => action.files.length > 0);
  return {
    sameFiles,
    onlySupport,
    foreseen: changed.some(cameUp),
    nothingShared: otherFiles && !subjectsOf(actions.filter((one) => !isSupport(one))).some(isOld),
    namesUnseen: namesOther && now.files.length > 0 && !now.files.some(cameUp),
    namesTarget: otherFiles && namesOther && changed.some((name) => now.files.includes(name)),
    readsNamed: opening !== undefined && !edits(opening) && !now.checks &&
      !PROJECT_NOTES.test(opening.files[0]) &&
      subjectsOf([opening]).some((name) => named.has(name) && !task.seen.has(name)),
    asksAgain: asksAgain(task, now),
  };
}

/** The prompt is worded like the task's first, and has a new file or follows a delivery. */
function asksAgain({ first, changed, closed, seen }: Task, { files, stems, checks }: ParsedTurn) {
  if (!changed || checks || files.length === 0 || first.files.length === 0) return false;
  const shared = stems.filter((stem) => first.promptStems.has(stem)).length;
  return shared >= Math.max(2, first.stems.length * 0.4) &&
    (closed || files.some((name) => !seen.has(name)));
}

/** It touches a test or the project's notes, as any task may. */
export function isSupport({ files }: Action): boolean {
  return files.some((file) =>
    roleOf(file) === "test" || PROJECT_NOTES.test(file) || /changelog\.md$/i.test(file)
  );
}
