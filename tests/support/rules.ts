/** Sessions in which a person states one rule in passing, in other words each time. @module */
import { importAll } from "./ledger.ts";
import type { Sandbox } from "./sandbox.ts";
import { edit, type Script } from "./transcript.ts";

export const RULE = "Never edit the generated client.";
export const SAYINGS = [
  `Add a coupon field to the checkout. ${RULE}`,
  "Rename the basket page, and don't edit the generated client by hand",
  "Sort the invoices by date - you must not edit the generated client",
];

export function saying(id: string, prompt: string, more: Partial<Script> = {}): Script {
  return { id, events: [prompt, edit(`${id}.js`)], ...more };
}

export async function rulesOf(box: Sandbox, ...flags: string[]) {
  return (await box.json("review", "--rules", ...flags)).flatMap(({ rules }) => rules);
}

/** Imports two sessions of the project in `~/shop`, and gives the id of their rule. */
export async function twoSayings(box: Sandbox): Promise<string> {
  const cwd = `${box.home}/shop`;
  Deno.mkdirSync(cwd, { recursive: true });
  await importAll(box, saying("a", SAYINGS[0], { cwd }), saying("b", SAYINGS[1], { cwd }));
  return (await rulesOf(box))[0].id;
}
