import { assert, assertEquals, assertFalse } from "@std/assert";
import { excerptOf } from "../../../src/session/output.ts";
import { findSecrets, makeScrub } from "../../../src/session/scrub/scrub.ts";
import { scrubJson } from "../../../src/session/scrub/json.ts";
import { cleanText } from "../../../src/text/shorten.ts";
import { forSeeds, jsonText, mutated, ODD_TEXT, textFrom } from "../../support/fuzz.ts";
import { keepEnds, keepHead } from "../../../src/session/scrub/excerpt.ts";

const scrub = makeScrub();
const BODY = "q7Zk2Lm9Xw4Rt8Vb1Nc6Hd3Jf5Gs0Yp2Ue7A";
const SECRETS = [
  ["ghp", BODY].join("_"),
  ["sk", "ant", BODY].join("-"),
  `PGPASS${"WORD"}=${BODY}`,
  `Authorization: Bearer ${BODY}`,
  `postgres://shop:${BODY}@db/shop`,
];
const CONTEXT = [
  ...ODD_TEXT,
  ..."password token= secret: curl -u mysql -p bearer https:// a@b.co x9Kq2m [REDACTED:".split(" "),
  " ",
  " ",
];

Deno.test("a secret survives no surroundings and no cut", () =>
  forSeeds(400, 30_000, (random) => {
    const side = () => textFrom(random, CONTEXT, random.pick([4, 40, 1500]));
    const text = `${side()}\n${random.pick(SECRETS)}\n${side()}`;
    const most = 40 + random.below(600);
    const cut = [keepHead(text, most, scrub), keepEnds(text, most, scrub)];
    for (const kept of cut) assert(kept.length <= most && kept.isWellFormed());
    const others = [
      scrub(cleanText(text)),
      excerptOf(text, true, scrub),
      scrubJson({ text }, 2000, scrub),
    ];
    for (const kept of [...cut, ...others]) {
      assertFalse(kept.includes(BODY.slice(0, 8)) || kept.includes(BODY.slice(-8)), kept);
    }
  }));

Deno.test("scrubbed text is left as it is, and holds nothing that would stop a sync", () =>
  forSeeds(2000, 200_000, (random) => {
    const once = scrub(cleanText(textFrom(random, [...CONTEXT, ...SECRETS], 12)));
    assertEquals(scrub(once), once);
    assertEquals(findSecrets(once), [], once);
  }));

Deno.test("arguments of any shape and depth become short, valid JSON", () =>
  forSeeds(300, 10_000, (random) => {
    const input = { args: ["--token", BODY, "x", "y"], env: [{ name: "A", value: "b" }], to: {} };
    const json = scrubJson(JSON.parse(jsonText(mutated(input, random, 4))), 500, scrub);
    assert(json.length <= 500 && typeof JSON.parse(json) === "object");
  }));

Deno.test("what only shows once its neighbour is gone goes too", () => {
  assertEquals(scrub("ann@shop.co%20bob@shop.co"), "[REDACTED:email][REDACTED:email]");
});
