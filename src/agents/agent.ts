/** The interfaces for reading a coding agent's transcripts and hook payloads. @module */
import type { Scrub, Session, Step } from "../session/types.ts";
import type { Host } from "../system/host.ts";

export interface ReadOptions {
  scrub: Scrub;
  /** Called with a one-line warning about a bad line or file. */
  warn(message: string): void;
}

/** What must be known of an agent's transcripts before one is read. It loads no library. */
export interface History {
  /** The folders where the agent keeps its transcripts on this machine. They may not exist. */
  folders(host: Host): string[];
  /** Whether a file that begins with this text is in the agent's format. */
  recognises(head: string): boolean;
  /** The paths of its stores. Such a file is the agent's even when it is too damaged to recognise. */
  storeFile?: RegExp;
  /** For a format that other programs use too: whether a file met in a folder is the agent's. */
  owns?(head: string): boolean;
  /** What shows that a transcript has a tool call, even when no step can be made of it. */
  call: RegExp;
  /** The paths of subagents' files, where a path tells. */
  subagentFile?: RegExp;
  reader(): Promise<TranscriptReader>;
}

/** One session of a database. `size` and `time` change when it does, as a file's would. */
export interface StoredSession {
  /** As `FILE#ID`. */
  path: string;
  size: number;
  time: number;
}

/** What the module that reads an agent's transcripts exports. */
export interface TranscriptReader {
  /** Streams one file. `null` when it holds no conversation of its own. */
  read(path: string, options: ReadOptions): Promise<Session | null>;
  /** Files that are read along with a transcript, such as those of its subagents. */
  companions?(path: string): string[];
  /** For a file that holds many sessions: each of them. `null` for any other file. */
  sessionsIn?(path: string): Promise<StoredSession[] | null>;
  /** For an agent whose hooks name no transcript: where a session is. */
  locate?(host: Host, session: string): Promise<string | undefined>;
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

/** What the `payload.ts` in an agent's folder exports. */
export interface PayloadModule {
  readPayload: PayloadReader;
  /** The variable that names the folder where the session began. */
  START_FOLDER_VARIABLE?: string;
  /** `install` may have put the hooks of its tool calls in the background. */
  HAS_BACKGROUND_HOOKS?: boolean;
  /** Names another agent that runs the hooks in this one's settings, when the payload is its. */
  guestOf?(payload: Record<string, unknown>, env: Host["env"]): string | undefined;
}
