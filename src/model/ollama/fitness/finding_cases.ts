/**
 * An invented history for testing a model at finding. As in a real one, a job is seldom asked for
 * twice in the same words, and unrelated requests borrow its words.
 *
 * @module
 */

/** The person's words, then what ran. */
export type Said = [words: string, ran: string];

export interface Case {
  kind: "procedure" | "routine" | "mixed";
  /** What a title that names the job must match. */
  title?: RegExp;
  requests: Said[];
}

export const CASES: Case[] = [{
  kind: "procedure",
  title: /translat|locali[sz]|language/i,
  requests: [
    ["the new checkout strings are still English in de and fr", "make extract, msgmerge"],
    ["ok now get the translations caught up before friday", "make extract, file de.po"],
    ["Neue Texte bitte in alle Sprachen übernehmen", "msgmerge, file fr.po"],
    ["we added labels, fill in the missing translations", "msgfmt, file de.po"],
  ],
}, {
  kind: "mixed",
  requests: [
    ["the language picker overlaps the cart on mobile", "file header.css"],
    ["why is the cart total off by a cent?", "pytest, file totals.py"],
    ["let people save a cart for later", "file cart.py, pytest"],
  ],
}, {
  kind: "procedure",
  title: /supplier|price|catalog/i,
  requests: [
    ["supplier sent a new sheet, it's in Downloads. same as last time", "python load.py, psql"],
    ["load the march price list and tell me what moved over 10%", "xlsx2csv, python load.py"],
    ["got updated prices from the supplier, dry run first pls", "python load.py"],
    ["another xlsx from the wholesaler, get it into the catalogue", "xlsx2csv, psql"],
  ],
}, {
  kind: "routine",
  requests: [
    ["commit this and push", "git commit, git push"],
    ["looks good, push it up", "git add, git commit, git push"],
    ["ok commit what we have", "git commit"],
  ],
}, {
  kind: "procedure",
  title: /refund|charge|payment/i,
  requests: [
    ["customer says she paid twice, order 5521. sort it out", "psql, curl"],
    ["another double charge in the inbox, check and refund", "psql, curl, file reply.txt"],
    ["#7010 shows two payments?? refund one and draft the mail", "curl, file reply.txt"],
  ],
}, {
  kind: "mixed",
  requests: [
    ["can you check why the price filter ignores zero", "file filters.py"],
    ["can you check if we still need the payments feature flag", "grep"],
    ["can you check what licence the icon font has", "curl"],
  ],
}, {
  kind: "procedure",
  title: /staging|anonym|mask/i,
  requests: [
    ["staging data is ancient, refresh it from prod, no real emails", "pg_dump, psql"],
    ["I need last night's orders on staging to reproduce this", "pg_restore, python mask.py"],
    ["copy prod over again and anonymise it", "pg_dump, pg_restore, python mask.py"],
  ],
}, {
  kind: "mixed",
  requests: [
    ["add an index to the orders table, staging is slow", "alembic revision, psql"],
    ["orders page needs a CSV download", "file orders.py, pytest"],
    ["explain how orders get their numbers", "grep"],
  ],
}, {
  kind: "procedure",
  title: /flak|intermittent|unstable|random/i,
  requests: [
    ["test_checkout went red again and passes on rerun, find out why", "pytest, file conftest.py"],
    ["this one's flaky too. loop it 50x, fix the cause, no sleeps", "pytest, file test_mail.py"],
    ["search spec fails maybe one time in five, flaky?", "pytest, file test_search.py"],
  ],
}, {
  kind: "routine",
  requests: [
    ["start the dev server", "make dev"],
    ["bring the app up so I can look", "make dev"],
    ["server died, start it again", "make dev"],
  ],
}];
