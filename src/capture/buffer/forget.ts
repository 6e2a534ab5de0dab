/** Removes forgotten work from the events that are still waiting to be folded. @module */
import type { State } from "../../ledger/derive/state.ts";
import { removeIfThere, writeWhole } from "../../system/files.ts";
import type { Host } from "../../system/host.ts";
import type { BufferedEvent } from "./append.ts";
import { listWaiting, readEvents, takeBuffers } from "./waiting.ts";
import { sessionOfEvents } from "./to_session.ts";
import { filingOf } from "../fold/to_runs.ts";
import { readHold, removeHold } from "./held.ts";
import { withWorkerLock } from "./lock.ts";

type IsForgotten = State["isForgotten"];

/** A turn goes whole, with its prompt and its reply, when any of its calls is forgotten. */
function withoutForgotten(events: BufferedEvent[], isForgotten: IsForgotten): BufferedEvent[] {
  const turns: BufferedEvent[][] = [[]];
  for (const event of events) {
    if (event.event === "prompt" && turns.at(-1)!.some((each) => each.event === "step")) {
      turns.push([]);
    }
    turns.at(-1)!.push(event);
  }
  return turns.flatMap((turn) => {
    const calls = turn.flatMap((event) => event.event === "step" ? [event.step.id] : []);
    if (!isForgotten({ calls, session: "", keys: {} })) return turn;
    return turn.filter(({ event }) => event === "start" || event === "end");
  });
}

async function removeForgotten(
  host: Host,
  isForgotten: IsForgotten,
  apply: boolean,
): Promise<string[]> {
  const touched: string[] = [];
  for (const waiting of listWaiting(host)) {
    const hold = readHold(host, waiting.key);
    const events = readEvents([...waiting.taken, ...waiting.live ? [waiting.live] : []]);
    const session = events[0]?.session ?? hold?.session ?? waiting.key;
    const filing = events.length > 0 &&
      await filingOf(host, sessionOfEvents(events), hold?.project);
    const whole = isForgotten({ calls: [], session, keys: filing ? filing.keys : {} });
    if (!whole && withoutForgotten(events, isForgotten).length === events.length) continue;
    touched.push(session);
    if (!apply) continue;
    const files = takeBuffers(host, waiting);
    if (whole) removeHold(host, waiting.key);
    else {
      const lines = withoutForgotten(readEvents(files), isForgotten).map((each) =>
        JSON.stringify(each)
      );
      writeWhole(files.pop()!, lines.join("\n"), { mode: 0o600 });
    }
    files.forEach(removeIfThere);
  }
  return touched;
}

/** Gives the sessions that held something forgotten. Call it outside the ledger's lock. */
export function forgetBuffers(
  host: Host,
  { isForgotten }: Pick<State, "isForgotten">,
  apply: boolean,
): Promise<string[]> {
  if (!apply) return removeForgotten(host, isForgotten, false);
  return withWorkerLock(host, () => {}, () => removeForgotten(host, isForgotten, true));
}
