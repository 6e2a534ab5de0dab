/** Names, flags and help of the commands that show the ledger, such as review and web. @module */
import { type Command, JSON_FLAG } from "../command.ts";

export const REVIEW: Command[] = [
  {
    name: "review",
    summary: "List the candidates that are ready, best first",
    flags: {
      all: { help: "List every candidate, whatever its status or count" },
      rules: { help: "List instead the rules, corrections and failures that recur" },
      project: { value: "NAME", help: "Only this project" },
      limit: { value: "N", help: "At most this many" },
      json: JSON_FLAG,
    },
    example: "review --all --limit 20",
    load: () => import("../commands/review.ts"),
  },
  {
    name: "show",
    words: "ID",
    summary: "Show a candidate's steps, effects and runs, or a rule's quotations",
    details: "An id may be any unique prefix.",
    flags: {
      why: { help: "Give the evidence for its rank, its hint and each merge" },
      all: { help: "Print every run with all its prompts and steps" },
      json: JSON_FLAG,
    },
    example: "show 3fa91c07",
    load: () => import("../commands/show.ts"),
  },
  {
    name: "search",
    words: "WORDS…",
    summary: "Find the candidates that have all these words in a title, prompt or step",
    flags: { limit: { value: "N", help: "At most this many (default 10)" }, json: JSON_FLAG },
    example: "search npm publish",
    load: () => import("../commands/search.ts"),
  },
  {
    name: "log",
    words: "[ID]",
    summary: "List the history of the ledger, or of one candidate",
    flags: {
      limit: { value: "N", help: "At most this many commits (default 50)" },
      json: JSON_FLAG,
    },
    example: "log 3fa91c07",
    load: () => import("../commands/log.ts"),
  },
  {
    name: "stats",
    summary: "Count candidates, runs and held sessions",
    flags: { json: JSON_FLAG },
    example: "stats --json",
    load: () => import("../commands/stats.ts"),
  },
  {
    name: "ignored",
    summary: "List what was dismissed, parked or expired, and how often it came up since",
    flags: {
      threshold: { value: "N", help: "Only those that came up at least this often since" },
      json: JSON_FLAG,
    },
    example: "ignored --threshold 2",
    load: () => import("../commands/ignored.ts"),
  },
  {
    name: "web",
    summary: "Review candidates, drafts and skills in your browser",
    details: "It listens on 127.0.0.1 until you stop it. The URL that it prints holds a token, " +
      "and whoever has that can act as you in the ledger.",
    flags: {
      port: { value: "N", help: "Listen on this port (default 4747); 0 picks a free one" },
      "no-browser": { help: "Only print the URL" },
      worker: { help: "Do one piece of long work; the server starts this by itself" },
    },
    example: "web --port 0 --no-browser",
    load: () => import("../commands/web.ts"),
  },
];
