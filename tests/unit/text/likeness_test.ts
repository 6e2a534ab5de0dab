import { assertEquals } from "@std/assert";
import { likeness, likenessAcrossLengths } from "../../../src/text/likeness.ts";
import { stemsOf } from "../../../src/text/words.ts";

const PAIRS = [
  ["Release 1.2.0", "releasing v1.3.0", 1, 1],
  ["Deploy to s3", "Deploy to ec2", 0.5, 0.5],
  ["Deploy", "Deploy the billing service to staging", 0.4, 0.5],
  ["更新版本", "更新文件", 0.5, 0.5],
  ["Fix the login", "Write a post", 0, 0],
  ["", "", 0, 0],
] as const;

Deno.test("likeness is the share of words in common, whichever text comes first", () => {
  for (const [first, second, ...expected] of PAIRS) {
    const [one, other] = [first, second].map(stemsOf);
    assertEquals([likeness(one, other), likenessAcrossLengths(one, other)], expected, first);
    assertEquals([likeness(other, one), likenessAcrossLengths(other, one)], expected, second);
  }
});
