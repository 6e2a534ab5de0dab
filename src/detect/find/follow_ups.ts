/** Parts the turns that ask for something from those that only carry a request on. @module */
import type { Request } from "./request.ts";

/** A turn whose words weigh less than this asks for nothing of its own. */
const LEAST_WORDS = 1;

/** A request, with the turns after it that belong to it. */
export interface Asked {
  request: Request;
  /** The request first. */
  turns: Request[];
  /** The turn after the last of them, in the same run. */
  next?: Request;
}

/**
 * A prompt that led to work in one session and to none in another was sent again after a false
 * start, or came with a copy of the conversation. It was asked once.
 */
export function withoutCopies(all: readonly Asked[]): Asked[] {
  const didWork = ({ turns }: Asked): boolean => turns.some(({ steps }) => steps.length > 0);
  const worked = new Set(all.filter(didWork).map(({ request }) => request.text));
  return all.filter((asked) =>
    didWork(asked) || asked.request.known || !worked.has(asked.request.text)
  );
}

/** Takes the turns in order. `weightOf` says how much a word tells. */
export function withFollowUps(
  requests: readonly Request[],
  weightOf: (stem: string) => number,
): Asked[] {
  const all: Asked[] = [];
  let open: Asked | undefined;
  for (const request of requests) {
    const { stems, isCommand, opensSession, known, run } = request;
    if (open?.request.run !== run) open = undefined;
    const saysSomething = stems.reduce((sum, stem) => sum + weightOf(stem), 0) >= LEAST_WORDS;
    const asks = isCommand || known !== undefined || (opensSession && stems.length > 0) ||
      (saysSomething && !(open && request.interrupts));
    // To commit or check what is there ends the work before it, and is no part of it.
    const belongs = !asks && !(request.routine && open?.turns.some(({ changed }) => changed));
    if (open && belongs) open.turns.push(request);
    else {
      if (open) open.next = request;
      open = asks ? { request, turns: [request] } : undefined;
      if (open) all.push(open);
    }
  }
  return all;
}
