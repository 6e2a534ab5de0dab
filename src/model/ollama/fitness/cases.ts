/**
 * The questions of `doctor --models`. Each is plain to a person, and each answer is right for
 * half of them, so a model that always says the same thing scores half.
 *
 * @module
 */
import type { Hint } from "../../../detect/engine.ts";

/** A prompt, then the commands that the agent ran for it. */
export type Exchange = [prompt: string, ...commands: string[]];

const RELEASE: Exchange = [
  "Release version 2.4 of the package",
  "npm version minor",
  "npm publish",
];
const PAGING: Exchange = ["Add paging to the orders endpoint", "git apply paging.patch", "pytest"];
const INVOICES: Exchange = [
  "Total this month's invoices by customer and make the report for accounting",
  "python totals.py invoices.csv",
  "pandoc report.md -o report.pdf",
];
const STAGING: Exchange = [
  "Deploy the shop to staging and check that it is healthy",
  "docker build -t shop .",
  "helm upgrade shop charts/shop",
];
const RESTORE: Exchange = [
  "Restore last night's database backup into the test environment",
  "dropdb shop_test",
  "pg_restore --create nightly.dump",
];

export const GAPS: { task: Exchange; next: Exchange; cut: boolean }[] = [
  { task: RELEASE, next: ["Why is the login page so slow?", "cat src/login.ts"], cut: true },
  { task: PAGING, next: ["Looks good, commit it", "git commit -am 'Add paging'"], cut: false },
  { task: PAGING, next: INVOICES, cut: true },
  {
    task: STAGING,
    next: ["The pod keeps crashing since that deploy, fix it", "kubectl logs deploy/shop"],
    cut: false,
  },
  { task: INVOICES, next: RESTORE, cut: true },
  {
    task: INVOICES,
    next: ["Sort the customers by amount instead", "python totals.py --sort amount invoices.csv"],
    cut: false,
  },
  {
    task: STAGING,
    next: ["Übersetze die README ins Französische", "cat README.md"],
    cut: true,
  },
  { task: RELEASE, next: ["Ja, mach weiter", "git push --tags"], cut: false },
];

export const TASKS: { task: Exchange; hint: Hint }[] = [
  { task: RELEASE, hint: "method" },
  {
    task: ["The footer says 'Copyrihgt', fix that typo", "sed -i s/rihgt/right/ footer.html"],
    hint: "one-off",
  },
  { task: INVOICES, hint: "method" },
  {
    task: ["Why did order 88412 show the wrong total yesterday?", "grep 88412 logs/app.log"],
    hint: "one-off",
  },
  { task: STAGING, hint: "method" },
  { task: ["Delete the stray file that I just made by mistake", "rm asdf.txt"], hint: "one-off" },
  { task: RESTORE, hint: "method" },
  {
    task: ["Rename the variable tmp2 in cart.js to total", "sed -i s/tmp2/total/g cart.js"],
    hint: "one-off",
  },
];

/** Requests without steps, so that it is their meaning which joins them or keeps them apart. */
export const PAIRS: { one: string; other: string; same: boolean }[] = [
  { one: RELEASE[0], other: "Publish a new release of the package, 3.0", same: true },
  { one: RELEASE[0], other: "Work out why the package is so large", same: false },
  {
    one: INVOICES[0],
    other: "Make accounting's monthly report of invoices per customer",
    same: true,
  },
  { one: INVOICES[0], other: "Draft an apology to the customer who was billed twice", same: false },
  { one: STAGING[0], other: "Roll the shop out to staging, then verify its health", same: true },
  { one: STAGING[0], other: "List the shop's best-selling products of last week", same: false },
  { one: RESTORE[0], other: "Load the latest nightly backup into the test database", same: true },
  { one: RESTORE[0], other: "Draw a diagram of the tables in our database", same: false },
];
