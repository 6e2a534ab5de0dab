/** Records a procedure that a person describes in words, as a run with no steps. @module */
import { locateProject, namedKey } from "../project/locate.ts";
import { withRelativePaths } from "../capture/fold/relative_paths.ts";
import { titleOf } from "../detect/title/title.ts";
import { subjectOf } from "../ledger/decide.ts";
import { TITLE_LENGTH } from "../ledger/derive/state.ts";
import { findCandidate } from "../ledger/lookup.ts";
import { withLedger } from "../ledger/open.ts";
import { type Row, rowOf } from "../ledger/views/rows.ts";
import { hashOf } from "../text/hash.ts";
import type { Run } from "../session/run.ts";
import { oneLine } from "../text/shorten.ts";
import { UsageError, UserError } from "../system/errors.ts";
import type { Host } from "../system/host.ts";
import { CAPS } from "../session/scrub/excerpt.ts";

export interface Dictation {
  text: string;
  title?: string;
  /** The project's name; without it, the project of the current folder. */
  project?: string;
}

/** The same words in the same project are one dictation, and `added` is then false. */
export async function dictate(
  host: Host,
  warn: (text: string) => void,
  { text, title, project: named }: Dictation,
): Promise<Row & { added: boolean }> {
  if (!/[\p{L}\p{N}]/u.test(text)) {
    throw new UsageError("There is nothing to record; give the procedure with --text or on stdin.");
  }
  if (text.length > CAPS.prompt) {
    throw new UserError(
      `The procedure has ${text.length} characters, and ${CAPS.prompt} are kept; shorten it, or dictate it in parts.`,
    );
  }
  const project = await locateProject(host, { cwd: host.cwd, remotes: [] });
  const keys = named ? { named: namedKey(named) } : project.keys;
  return withLedger(host, warn, async (ledger) => {
    const at = new Date().toISOString();
    const prompt = ledger.scrub(text).trim();
    const turns = withRelativePaths(
      [{ prompt, origin: "typed", at, steps: [], reply: "" }],
      project,
    );
    const id = hashOf("dictation", Object.values(keys)[0] ?? "", turns[0].prompt);
    const mark = `~dictation-${id}`;
    const run: Run = {
      ...{ id, candidate: id, kind: "run", why: "", at, keys },
      ...{ agent: "person", session: `dictation-${id}`, source: "dictation", engine: "builtin" },
      ...{ calls: [mark], turn: 0, seen: 1, recut: 0 },
      turns: [{ ...turns[0], mark }],
      title: oneLine(ledger.scrub(title ?? ""), TITLE_LENGTH) || titleOf({ kind: "run", turns }),
      project: named ? ledger.scrub(named) : project.name,
    };
    if (ledger.state.isForgotten(run)) {
      throw new UserError(
        "This dictation or its project was forgotten, and stays so; reword it, or name another project with --project.",
      );
    }
    const added = !ledger.state.counted.has(id);
    if (added) {
      await ledger.commit({ subject: subjectOf("dictate", run), candidates: [id], runs: [run] });
    }
    if (!ledger.state.counted.has(id)) {
      throw new UserError("This very dictation was undone earlier; reword it to record it anew.");
    }
    return { ...rowOf(findCandidate(ledger.state, id), ledger.settings.recurrence), added };
  });
}
