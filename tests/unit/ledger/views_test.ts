import { assertEquals } from "@std/assert";
import { readyRows } from "../../../src/ledger/views/rows.ts";

Deno.test("another form of a procedure is listed only when the higher one is not", () => {
  const shown = (leaderIsReady) =>
    readyRows([{ id: "a", ready: leaderIsReady, repeats: null }, {
      id: "b",
      ready: true,
      repeats: "a",
    }])
      .map(({ id }) => id);
  assertEquals([shown(true), shown(false)], [["a"], ["b"]]);
});
