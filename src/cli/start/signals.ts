/**
 * Lets the step at hand say what a signal means. The listeners stay for good, since Deno 1.41
 * ignores a signal once its last listener is removed.
 *
 * @module
 */

const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const;
type Signal = keyof typeof EXIT_CODES;

let isListening = false;
let current: ((signal: Signal) => void) | undefined;

/** Outside any `work`, a signal ends the program. */
export async function onSignal<T>(
  handle: (signal: Signal) => void,
  work: () => Promise<T>,
): Promise<T> {
  for (const signal of isListening ? [] : Object.keys(EXIT_CODES) as Signal[]) {
    Deno.addSignalListener(signal, () => current ? current(signal) : Deno.exit(EXIT_CODES[signal]));
  }
  [isListening, current] = [true, handle];
  try {
    return await work();
  } finally {
    current = undefined;
  }
}
