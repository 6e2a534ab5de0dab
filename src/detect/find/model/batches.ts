/** Deals items out to as few prompts as hold them. @module */

/** Keeps the order, and makes the batches about equally full. An item is never split. */
export function inBatches<T>(
  items: readonly T[],
  sizeOf: (item: T) => number,
  room: number,
): T[][] {
  const sizes = items.map(sizeOf);
  let left = sizes.reduce((sum, size) => sum + size, 0);
  const batches: T[][] = [];
  let [filled, share] = [0, 0];
  items.forEach((item, at) => {
    if (at === 0 || filled >= share || filled + sizes[at] > room) {
      batches.push([]);
      [filled, share] = [0, left / Math.ceil(left / room)];
    }
    batches.at(-1)!.push(item);
    filled += sizes[at];
    left -= sizes[at];
  });
  return batches;
}
