/**
 * Makes tool-call ids unique where an agent repeats or omits them. The ledger recognises work that
 * it already has by these ids.
 *
 * @module
 */
import { firstUseOf, repeatedIn } from "../../agents/reading/repeated_ids.ts";
import { assignTurnIds } from "../../agents/reading/turn_ids.ts";
import type { State } from "../../ledger/derive/state.ts";
import type { Run } from "../../session/run.ts";
import type { Session } from "../../session/types.ts";
import { groupBy } from "../../text/collections.ts";
import { withRewoundIds } from "../../agents/reading/rewound.ts";

/** Some model servers count their calls from the start of every session. */
const COUNTER = /^(?:(?:\w+__)?call[_-]?|(?:functions\.)?\w+:)\d{1,4}$/;

/** Adds the session to each id that another session could have too. `shownId` takes it off. */
export function withOwnCallIds(read: Session): Session {
  const session = withRewoundIds(read);
  const repeated = repeatedIn(session);
  const mayBeShared = (id: string): boolean =>
    !id.endsWith(`@${session.id}`) && (COUNTER.test(id) || repeated.has(firstUseOf(id)));
  const turns = session.turns.map((turn) => ({
    ...turn,
    steps: turn.steps.map((step) =>
      mayBeShared(step.id) ? { ...step, id: `${step.id}@${session.id}` } : step
    ),
  }));
  return { ...session, turns };
}

/** Where hooks recorded a session without ids, its transcript's runs get the same turn marks. */
export function withMarksOfHooks(state: State, runs: readonly Run[]): Run[] {
  const marked = new Set(
    state.runs.filter(({ source, calls }) => source === "buffer" && calls[0]?.startsWith("~"))
      .map(({ session }) => session),
  );
  return [...groupBy(runs, (run) => run.session)].flatMap(
    ([session, own]) => {
      if (!marked.has(session) || own.some((run) => run.turns.some(({ mark }) => mark))) return own;
      const copies = own.map((run) => ({ ...run, turns: run.turns.map((turn) => ({ ...turn })) }));
      assignTurnIds(session, copies.flatMap((run) => run.turns));
      return copies.map((run) => ({
        ...run,
        calls: [...run.calls, ...run.turns.map(({ mark }) => mark!)],
      }));
    },
  );
}
