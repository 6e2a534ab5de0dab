/** Reads the hook's payload without waiting for stdin to close, which some clients never do. @module */

const SILENCE_MS = 1200;
const TOTAL_MS = 5000;
const MOST_BYTES = 64 * 1024 * 1024;

function parseObject(text: string): Record<string, unknown> | null {
  if (!text.trimEnd().endsWith("}")) return null;
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message quotes the input, which is not scrubbed.
    return null;
  }
}

type Input = Pick<typeof Deno.stdin, "read">;

/** `null` at the end of input or of the wait. */
async function readWithin(
  input: Input,
  chunk: Uint8Array,
  milliseconds: number,
): Promise<number | null> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const silence = new Promise<null>((resolve) => timer = setTimeout(resolve, milliseconds, null));
  return await Promise.race([input.read(chunk), silence]).finally(() => clearTimeout(timer));
}

export async function readHookInput(input: Input = Deno.stdin): Promise<Record<string, unknown>> {
  const deadline = Date.now() + TOTAL_MS;
  const decoder = new TextDecoder();
  const chunk = new Uint8Array(256 * 1024);
  let text = "";
  let bytes = 0;
  let parsedInVain = 0;
  while (Date.now() < deadline) {
    const count = await readWithin(input, chunk, SILENCE_MS);
    if (count === null) break;
    bytes += count;
    if (bytes > MOST_BYTES) throw new Error(`the input was over ${MOST_BYTES / 2 ** 20} MiB`);
    const piece = decoder.decode(chunk.subarray(0, count), { stream: true });
    text += piece;
    // Every piece may end in a brace by chance, and trying each would take quadratic time.
    if (parsedInVain > 4 * bytes || !piece.trimEnd().endsWith("}")) continue;
    const payload = parseObject(text);
    if (payload) return payload;
    parsedInVain += bytes;
  }
  const payload = parseObject(text);
  if (payload) return payload;
  if (Date.now() >= deadline) throw new Error(`the input took over ${TOTAL_MS / 1000} s to arrive`);
  throw new Error(
    bytes === 0
      ? "the input was empty"
      : `the input (${bytes} bytes) was not one whole JSON object`,
  );
}
