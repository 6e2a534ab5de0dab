/**
 * The keys for the prompts. Node's own stdin keeps reading after a prompt has ended, and would take
 * keys from the editor, the pager or ssh. This reads only while a prompt is open.
 *
 * @module
 */
import { PassThrough } from "node:stream";

const [CTRL_C, CTRL_D] = [3, 4];
const STALE_MS = 30;

export class Keyboard {
  readonly input = Object.assign(new PassThrough(), {
    isTTY: true,
    setRawMode: (isRaw: boolean): void => Deno.stdin.setRaw(isRaw),
  });
  /** Ctrl-C or Ctrl-D was pressed, or the terminal has gone. */
  wantsOut = false;
  #mode: "closed" | "open" | "discarding" = "closed";
  #isReading = false;

  /** Ends the open prompt, and every later one. */
  leave(): void {
    this.wantsOut = true;
    if (this.#mode === "open") this.input.write(Uint8Array.of(CTRL_C));
  }

  async #read(): Promise<void> {
    if (this.#isReading) return;
    this.#isReading = true;
    while (this.#mode !== "closed" && !this.wantsOut) {
      const buffer = new Uint8Array(1024);
      const count = await Deno.stdin.read(buffer).catch(() => null);
      const keys = buffer.subarray(0, count ?? 0);
      if (count === null || keys.includes(CTRL_C) || keys.includes(CTRL_D)) this.leave();
      else if (this.#mode === "open") this.input.write(keys);
      // The prompt gets to end before the next read begins.
      await new Promise((resolve) => setTimeout(resolve));
    }
    this.#isReading = false;
  }

  /** What was typed before the question was on the screen is no answer to it, and is dropped. */
  async during<T>(prompt: () => Promise<T>): Promise<T | undefined> {
    Deno.stdin.setRaw(true);
    this.#mode = "discarding";
    this.#read();
    try {
      await new Promise((resolve) => setTimeout(resolve, STALE_MS));
      this.#mode = "open";
      return this.wantsOut ? undefined : await prompt();
    } finally {
      this.#mode = "closed";
      Deno.stdin.setRaw(false);
    }
  }
}
