import { assertEquals } from "@std/assert";
import { Buffer } from "node:buffer";
import { decoderFor } from "../../../src/system/decoder.ts";

const decoded = (bytes) => decoderFor(bytes).decode(bytes);

Deno.test("UTF-8 and both orders of UTF-16 are read, with or without a byte-order mark", () => {
  for (const text of ["", "a", "{}", "Été", "# 上の😀\n", '{"a":"😀 x"}\n'.repeat(20)]) {
    for (const saved of [text, `\ufeff${text}`]) {
      assertEquals(decoded(Buffer.from(saved)), text);
      assertEquals(decoded(Buffer.from(saved, "utf16le")), text);
      assertEquals(decoded(Buffer.from(saved, "utf16le").swap16()), text);
    }
  }
});

Deno.test("NULs that a crash left do not make UTF-8 pass for UTF-16", () => {
  const padding = "\0".repeat(512);
  for (const text of [padding, `${padding}{"é":1}`, `{"é":1}\n${padding}`, `{"\0é":1}`]) {
    assertEquals(decoded(Buffer.from(text)), text);
  }
});
