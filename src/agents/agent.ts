/** The interfaces for reading a coding agent's transcripts and hook payloads. @module */
import type { Scrub, Session, Step } from "../session/types.ts";
import type { Host } from "../system/host.ts";

export interface ReadOptions {
  scrub: Scrub;
  /** Called with a one-line warning about a bad line or file. */
  warn(message: string): void;
}

export interface TranscriptReader {
  /** The agent's name, as in `--agent`. */
  agent: string;
  /** The folders where the agent keeps its transcripts on this machine. They may not exist. */
  folders(host: Host): string[];
  /** Whether a file that begins with this text is in the agent's format. */
  recognises(head: string): boolean;
  /** Files that are read along with a transcript, such as those of its subagents. */
  companions(path: string): string[];
  /** Streams one file. `null` when it holds no conversation of its own. */
  read(path: string, options: ReadOptions): Promise<Session | null>;
}

/** A hook payload in one form for all agents. Its text is scrubbed and capped. */
export type HookEvent =
  & { session: string; cwd: string; transcript?: string }
  & (
    | { event: "start" | "end" }
    | { event: "prompt"; prompt: string }
    | { event: "reply"; reply: string }
    // One call may be several steps, as a patch is one for each file.
    | { event: "step"; step: Step; more?: Step[] }
  );

/** Gives `null` for an event that is not recorded. It runs on the hook's path, so it loads little. */
export type PayloadReader = (
  payload: Record<string, unknown>,
  scrub: Scrub,
  startFolder?: string,
) => HookEvent | null;
