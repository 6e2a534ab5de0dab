/**
 * Keeps the turns that a person took back apart from the conversation. They are no evidence, but
 * hooks or an earlier import may have stored them, so their calls must stay known.
 *
 * @module
 */
import { talkId } from "../../session/run.ts";
import type { Session, Step, Turn } from "../../session/types.ts";
import { hashOf } from "../../text/hash.ts";

/** Moves the turns to `rewound`, and drops the summaries that were written during them. */
export function withoutTurns(session: Session, takenBack: ReadonlySet<Turn>): Session {
  if (takenBack.size === 0) return session;
  const { turns } = session;
  const kept = (count: number) => turns.slice(0, count).filter((turn) => !takenBack.has(turn));
  return {
    ...session,
    turns: kept(turns.length),
    rewound: turns.flatMap((turn, place) => takenBack.has(turn) ? [{ turn, place }] : []),
    compactions: session.compactions.filter((one) => !takenBack.has(turns[one.turns - 1]))
      .map((one) => ({ ...one, turns: kept(one.turns).length })),
  };
}

/** The reverse of `withoutTurns`: every turn in the order it happened. It shares the turns. */
export function withAllTurns({ rewound = [], ...session }: Session): Session {
  const turns = [...session.turns];
  for (const { turn, place } of rewound) turns.splice(place, 0, turn);
  const compactions = session.compactions.map((one) => ({
    ...one,
    turns: turns.indexOf(session.turns[one.turns - 1]) + 1,
  }));
  return { ...session, turns, compactions };
}

function bookkeeping(id: string): Step {
  return { id, tool: "rewind", kind: "meta", text: "", outcome: "ok" };
}

/**
 * The session to store. Each rewound turn and call leaves its id, as a step of bookkeeping, in the
 * turn that replaced it. Trimming drops those steps and the run keeps the ids, so it outranks any
 * run that holds the rewound work, whichever was stored first.
 */
export function withRewoundIds({ rewound = [], ...session }: Session): Session {
  if (rewound.length === 0) return session;
  const turns = session.turns.map((turn) => ({ ...turn, steps: [...turn.steps] }));
  if (turns.length === 0) turns.push({ prompt: "", origin: "none", steps: [], reply: "" });
  rewound.forEach(({ turn, place }, earlier) => {
    const mark = turn.mark ?? `~${hashOf("rewound", session.id, `${place}`)}`;
    const ids = [...turn.steps.map(({ id }) => id), mark, talkId(session.id, place - earlier)];
    turns[Math.min(place - earlier, turns.length - 1)].steps.push(...ids.map(bookkeeping));
  });
  return { ...session, turns };
}
