/** A value that lives outside any component, and redraws those that use it. @module */
import { useLayoutEffect, useState } from "preact/hooks";

export class SharedValue<T> {
  readonly #listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  listen(listener: (value: T) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useSharedValue<T>(shared: SharedValue<T>): T {
  const [, setSeen] = useState(shared.value);
  useLayoutEffect(() => {
    setSeen(shared.value);
    return shared.listen(setSeen);
  }, [shared]);
  return shared.value;
}
