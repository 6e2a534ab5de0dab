import { assert, assertEquals, assertRejects } from "@std/assert";
import { readHookInput } from "../../../src/capture/hook/input.ts";

/** Gives the text in pieces of one size. */
function inputOf(text: string, size: number) {
  let rest = new TextEncoder().encode(text);
  return {
    read(chunk: Uint8Array) {
      const piece = rest.subarray(0, size);
      chunk.set(piece);
      rest = rest.subarray(size);
      return Promise.resolve(piece.length || null);
    },
  };
}

Deno.test("a payload is read wherever its pieces end", async () => {
  const payload = { prompt: "é}😀}}", input: { a: {} } };
  for (let size = 1; size < 20; size++) {
    assertEquals(
      await readHookInput(inputOf(`\ufeff${JSON.stringify(payload)}\r\n`, size)),
      payload,
    );
  }
});

Deno.test("a payload of braces is parsed only a few times over", async () => {
  const text = JSON.stringify({ output: "}".repeat(200_000) });
  const { parse } = JSON;
  let parsed = 0;
  JSON.parse = (json) => (parsed += json.length, parse(json));
  await readHookInput(inputOf(text, 1000)).finally(() => JSON.parse = parse);
  assert(parsed >= text.length && parsed <= 6 * text.length, `${parsed}`);
});

Deno.test("a payload without end is refused by its limit", async () => {
  const endless = { read: (chunk: Uint8Array) => Promise.resolve(chunk.fill(97).length) };
  await assertRejects(() => readHookInput(endless), Error, "over 64 MiB");
});
