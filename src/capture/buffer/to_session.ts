/** Builds a `Session` from the events that the hooks buffered. @module */
import { repeatOf } from "../../agents/reading/repeated_ids.ts";
import { assignTurnIds } from "../../agents/reading/turn_ids.ts";
import { hashOf } from "../../text/hash.ts";
import { settleOutcome } from "../../session/outcome.ts";
import { personsPrompt } from "../../session/prompt.ts";
import { byUse, remotesIn } from "../../session/remotes.ts";
import { stepsOf } from "../../session/run.ts";
import type { Session, Step, Turn } from "../../session/types.ts";
import type { BufferedEvent } from "./append.ts";

/** A made-up id may be no more than a time, which parallel calls and other sessions can share. */
function withUniqueId(step: Step, session: string): Step {
  if (!step.id.startsWith("~")) return step;
  return { ...step, id: `~${hashOf(session, step.id, step.tool, step.text, step.outcome)}` };
}

/** With the number of the turn that it came in. */
type StepEvent = BufferedEvent & { event: "step"; turn: number };

/** A model server may give several calls one id, so an event that came twice is known by all of it. */
function isSameCall({ step: one }: StepEvent, { step: other }: StepEvent): boolean {
  return one.id.startsWith("~") || (one.text === other.text && one.outcome === other.outcome);
}

/** `events` is not empty. */
export function sessionOfEvents(events: readonly BufferedEvent[]): Session {
  const turns: Turn[] = [];
  /** By id: the events of the calls that had it. */
  const calls = new Map<string, StepEvent[]>();
  for (const event of events) {
    const last = turns.at(-1);
    if (event.event === "prompt") {
      const prompt = personsPrompt(event.prompt);
      // With hooks in two settings files, every event arrives twice.
      const isDuplicate = last?.prompt === prompt?.text && !last?.reply && last?.steps.length === 0;
      if (!prompt || isDuplicate) continue;
      turns.push({
        prompt: prompt.text,
        origin: prompt.origin,
        at: event.at,
        steps: [],
        reply: "",
      });
    } else if (event.event === "step") {
      const steps = [event.step, ...event.more ?? []].map((step) =>
        withUniqueId(step, event.session)
      );
      const earlier = calls.get(steps[0].id) ?? [];
      const call = { ...event, turn: turns.length || 1 };
      // Once an id is known to repeat, the same call in a later turn is a new one.
      const copied = earlier.filter(({ turn }) => earlier.length === 1 || turn === call.turn);
      if (copied.some((other) => isSameCall(other, call))) continue;
      calls.set(steps[0].id, [...earlier, call]);
      if (!last) turns.push({ prompt: "", origin: "none", at: event.at, steps: [], reply: "" });
      turns[turns.length - 1].steps.push(
        ...steps.map((step) => settleOutcome({ ...step, id: repeatOf(step.id, earlier.length) })),
      );
    } else if (event.event === "reply" && last) {
      last.reply = event.reply || last.reply;
    }
  }
  const [{ session: id, agent, cwd }] = events;
  if ([...calls.keys()].some((call) => call.startsWith("~"))) assignTurnIds(id, turns);
  const remotes = byUse(
    stepsOf({ turns }).flatMap((step) => remotesIn(step.text, step.output ?? "")),
  );
  return { id, agent, source: "buffer", cwd, remotes, turns, compactions: [] };
}
