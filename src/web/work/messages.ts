/** What the server and a worker say to each other, as one line of JSON each time. @module */
import type { Failure } from "../failure.ts";

/** The request that the worker is to answer. */
export interface Order {
  method: string;
  path: string;
  fields: Record<string, unknown>;
}

export type Report =
  | { progress: string; share?: number }
  | { warning: string }
  | { result: unknown }
  | { failure: Failure };

export function lineOf(message: Order | Report): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(message)}\n`);
}

export async function* messagesIn<T>(stream: ReadableStream<BufferSource>): AsyncGenerator<T> {
  let rest = "";
  for await (const text of stream.pipeThrough(new TextDecoderStream())) {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    for (const line of lines) yield JSON.parse(line);
  }
}
