/** Builds a `Session` from the events that the hooks buffered. @module */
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

/** `events` is not empty. */
export function sessionOfEvents(events: readonly BufferedEvent[]): Session {
  const turns: Turn[] = [];
  const calls = new Set<string>();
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
      if (calls.has(steps[0].id)) continue;
      calls.add(steps[0].id);
      if (!last) turns.push({ prompt: "", origin: "none", at: event.at, steps: [], reply: "" });
      turns[turns.length - 1].steps.push(...steps.map(settleOutcome));
    } else if (event.event === "reply" && last) {
      last.reply = event.reply || last.reply;
    }
  }
  const [{ session: id, agent, cwd }] = events;
  if ([...calls].some((call) => call.startsWith("~"))) assignTurnIds(id, turns);
  const remotes = byUse(
    stepsOf({ turns }).flatMap((step) => remotesIn(step.text, step.output ?? "")),
  );
  return { id, agent, source: "buffer", cwd, remotes, turns, compactions: [] };
}
