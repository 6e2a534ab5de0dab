/** Builds the parts of a hook event that are the same for every agent. @module */
import { personsPrompt } from "../../session/prompt.ts";
import type { Scrub } from "../../session/types.ts";
import type { HookEvent } from "../agent.ts";
import { idOf, type Row, stringOf } from "./json.ts";
import { CAPS, keepEnds } from "../../session/scrub/excerpt.ts";

export type Origin = Pick<HookEvent, "session" | "cwd" | "transcript">;

/** From the fields that Claude Code, Codex and Gemini share. `null` without a session. */
export function originOf(payload: Row): Origin | null {
  const session = idOf(payload.session_id);
  const transcript = stringOf(payload.transcript_path);
  if (!session) return null;
  return { session, cwd: stringOf(payload.cwd), ...(transcript && { transcript }) };
}

export function callIdOf(payload: Row): string {
  return idOf(payload.tool_use_id) || `~${crypto.randomUUID()}`;
}

/** `null` when no person wrote it. */
export function promptEvent(origin: Origin, text: unknown, scrub: Scrub): HookEvent | null {
  const prompt = personsPrompt(stringOf(text));
  return prompt &&
    { ...origin, event: "prompt", prompt: keepEnds(prompt.text, CAPS.prompt, scrub) };
}

export function replyEvent(origin: Origin, text: unknown, scrub: Scrub): HookEvent {
  return { ...origin, event: "reply", reply: keepEnds(stringOf(text).trim(), CAPS.reply, scrub) };
}

/**
 * For an agent whose hooks only say that a session began, paused or ended. Its work is read from
 * its history, which alone has the calls' ids.
 */
export function sessionEvent(payload: Row): HookEvent | null {
  const origin = originOf(payload);
  const { hook_event_name: name } = payload;
  if (!origin) return null;
  if (name === "SessionStart") return { ...origin, event: "start" };
  if (name === "SessionEnd") return { ...origin, event: "end" };
  return name === "Stop" ? { ...origin, event: "reply", reply: "" } : null;
}
