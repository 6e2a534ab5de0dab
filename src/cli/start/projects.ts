/** Asks whether projects that look alike are one, since their work only adds up if they are. @module */
import { BUILTIN } from "../../detect/builtin.ts";
import { type Doubt, doubtfulProjects, joinAsOne, type Place } from "../../guide/joins.ts";
import { noteSettled } from "../../guide/visits.ts";
import { readLedger, withLedger } from "../../ledger/open.ts";
import type { Screen } from "./screen.ts";
import type { Visit } from "./visit.ts";

const MOST_QUESTIONS = 3;

function placeLine(screen: Screen, { name, remotes, folders }: Place): string {
  const where = [remotes[0], folders[0] && screen.path(folders[0])].filter(Boolean).join(", ");
  return `${name}  ${screen.paint("dim", where)}`;
}

/** Gives those that the person says are the same project. */
async function sameAs(visit: Visit, { into, others }: Doubt): Promise<Place[]> {
  const { host, screen } = visit;
  const detail = [
    placeLine(screen, into),
    ...others.map((other) => placeLine(screen, other)),
    ...new Set(others.map(({ why }) => screen.paint("dim", why))),
  ];
  const answer = await screen.choose({
    question: others.length === 1
      ? `Is ${others[0].name} the same repository as ${into.name}?`
      : `Are these ${others.length + 1} the same repository?`,
    escape: "ask later",
    choices: [
      { value: "yes", label: `Yes, count them together as ${into.name}`, detail },
      { value: "no", label: "No, keep them apart", detail },
      ...others.length > 1 ? [{ value: "each", label: "Ask me about each", detail }] : [],
    ],
  });
  if (answer === "no") { for (const { key } of others) noteSettled(host, key); }
  if (answer !== "each") return answer === "yes" ? others : [];
  const same: Place[] = [];
  for (const other of others) same.push(...await sameAs(visit, { into, others: [other] }));
  return same;
}

export async function settleProjects(visit: Visit): Promise<void> {
  const { host, screen } = visit;
  const doubts = await readLedger(host, screen.warn, doubtfulProjects);
  for (const doubt of doubts.slice(0, MOST_QUESTIONS)) {
    const ids = [doubt.into, ...await sameAs(visit, doubt)].map(({ id }) => id);
    if (ids.length === 1) continue;
    screen.busy("Counting them together…");
    await screen.attempt(() =>
      withLedger(host, screen.warn, (ledger) => joinAsOne(ledger, BUILTIN, ids))
    );
  }
}
