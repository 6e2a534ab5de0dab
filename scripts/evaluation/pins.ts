/**
 * Scores the pinned block, and the agent's own summaries, against labelled sessions.
 *
 *     scripts/eval pins CORPUS [development|held-out] [--list]
 *
 * @module
 */
import { labelledSessions } from "./pins/labels.ts";
import { PinScore } from "./pins/score.ts";

const [corpus, part = "held-out"] = Deno.args.filter((word) => word !== "--list");
if (!corpus || !["development", "held-out"].includes(part)) {
  console.error("usage: scripts/eval pins CORPUS [development|held-out] [--list]");
  Deno.exit(2);
}
const sessions = await labelledSessions(corpus, part === "held-out");
const score = new PinScore();
for (const labelled of sessions) {
  score.addSession(labelled, part === "held-out");
  score.addCompactions(labelled);
}
const mistakes = Deno.args.includes("--list") ? score.mistakes : [];
console.log([...mistakes, `${sessions.length} ${part} sessions`, ...score.lines].join("\n"));
