import { assertEquals } from "@std/assert";
import { cluster } from "../../../../src/detect/find/cluster.ts";
import { Random } from "../../../support/random.ts";

const tableOf = (size, likeness) =>
  Float32Array.from({ length: size * size }, (_, at) => {
    const [a, b] = [Math.floor(at / size), at % size];
    return a === b ? 0 : likeness(Math.min(a, b), Math.max(a, b));
  });

/** Joins the two most alike groups, again and again. */
function slowly(table, size, least) {
  const groups = Array.from({ length: size }, (_, place) => [place]);
  const mean = (one, other) =>
    one.flatMap((a) => other.map((b) => table[a * size + b])).reduce((x, y) => x + y) / one.length /
    other.length;
  while (true) {
    const [best] = groups.flatMap((one, at) =>
      groups.slice(at + 1).map((other) => [mean(one, other), one, other])
    )
      .sort((x, y) => y[0] - x[0]);
    if (!best || best[0] <= least) return groups.map((group) => group.sort((a, b) => a - b));
    best[1].push(...groups.splice(groups.indexOf(best[2]), 1)[0]);
  }
}

Deno.test("it gives what the plain method gives", () => {
  const sizes = Array.from({ length: 10_000 }, (_, at) => at / 10_000);
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed);
    const pairs = new Map();
    const table = tableOf(14, (a, b) => {
      if (!pairs.has(a * 14 + b)) pairs.set(a * 14 + b, random.pick(sizes));
      return pairs.get(a * 14 + b);
    });
    assertEquals(cluster(table.slice(), 14, 0.55), slowly(table, 14, 0.55), `seed ${seed}`);
  }
});

Deno.test("one item that resembles two groups does not chain them", () => {
  const likeness = (a, b) => b === 6 ? 0.4 + a / 100 : a < 3 === b < 3 ? 0.9 : 0;
  assertEquals(cluster(tableOf(7, likeness), 7, 0.2), [[0, 1, 2], [3, 4, 5, 6]]);
});

Deno.test("two items that must stay apart do, whatever lies between them", () => {
  const likeness = (a, b) => a === 0 && b === 3 ? -Infinity : 1 - b / 10;
  assertEquals(cluster(tableOf(4, likeness), 4, 0.2), [[0, 1, 2], [3]]);
});
