/** Names, flags and help of `sync`, `forget` and `scrub`. @module */
import { APPLY_FLAG, type Command, JSON_FLAG } from "../command.ts";

export const SYNC_AND_FORGET: Command[] = [
  {
    name: "sync",
    words: "[URL]",
    summary: "Fetch, merge and push the ledger; the URL is remembered",
    details: "URL is a git repository: https://, SSH or a folder. For HTTPS, log in through " +
      "git's credential helper, or set SKILL_LEDGER_TOKEN to TOKEN or USER:TOKEN.",
    flags: {
      status: { help: "Show where sync stands, without asking the remote" },
      "dry-run": { help: "Show what would come in and go out, and change nothing" },
      json: JSON_FLAG,
    },
    example: "sync git@github.com:you/ledger.git",
    load: () => import("../commands/sync.ts"),
  },
  {
    name: "forget",
    words: "[ID…]",
    summary: "Delete candidates, runs, sessions or projects for good",
    details: "An ID is a candidate, which goes with all its runs. Neither import nor sync brings " +
      "anything back. Git's history still holds it until you add --purge.",
    flags: {
      run: { value: "RUN", many: true, help: "Forget single runs" },
      session: { value: "ID", many: true, help: "Forget sessions" },
      project: { value: "NAME", many: true, help: "Forget projects, and never record them again" },
      purge: { help: "Also replace the ledger's history with one commit" },
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: "forget --run 9c1e04b2 --apply",
    load: () => import("../commands/forget.ts"),
  },
  {
    name: "scrub",
    summary: "Redact secrets and user names that the ledger already holds",
    details:
      "It applies today's rules and your `scrub` setting to every run, decision and draft. " +
      "Ids and decisions stay. Git's history keeps the old text until you add --purge.",
    flags: {
      purge: { help: "Also replace the ledger's history with one commit" },
      apply: APPLY_FLAG,
      json: JSON_FLAG,
    },
    example: "scrub --purge --apply",
    load: () => import("../commands/scrub.ts"),
  },
];
