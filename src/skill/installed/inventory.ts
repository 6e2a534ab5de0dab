/** Lists this machine's skills, and the candidates that a skill or instruction file already covers. @module */
import { type Checkout, checkoutsOf } from "../../project/known_checkouts.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import type { Places } from "../../ledger/views/shortlist.ts";
import { hashOf } from "../../text/hash.ts";
import { withCopies } from "./copies.ts";
import { guidesIn, skillPlaces, skillsFolders } from "./places.ts";
import type { Installed } from "./read_skills.ts";
import { whereWritten, type Written } from "./written.ts";

/** What this machine has written down, in every project that the ledger knows. */
export interface Survey {
  checkouts: Checkout[];
  skills: Installed[];
  /** By candidate id. */
  written: Map<string, Written>;
  /** Changes with anything on this machine that `written` depends on. */
  stamp: string;
}

/** With `folder`, that one folder of skills stands in for the agents' own. */
export async function survey(ledger: Ledger, folder?: string): Promise<Survey> {
  const { host, state } = ledger;
  const checkouts = await checkoutsOf(host, state);
  const known = skillsFolders(host, checkouts);
  const only = folder && [known.find(({ path }) => path === folder) ?? { path: folder }];
  const [folders, guides] = [only || known, guidesIn(host, checkouts)];
  // The parsers are loaded only when there is something to read.
  const skills = skillPlaces(host, folders).length === 0
    ? []
    : withCopies((await import("./read_skills.ts")).installedSkills(host, folders));
  const passages = skills.length + guides.length === 0
    ? []
    : (await import("./passages.ts")).passagesIn(skills, guides);
  const stamp = hashOf(JSON.stringify([
    skills.map(({ text }) => text),
    passages.map(({ where, keys, checkout }) => [where, [...keys], checkout && [checkout.project]]),
  ]));
  return { checkouts, skills, written: whereWritten(state, skills, passages), stamp };
}

/** Where each candidate is already written down, by id, in the form that `rankedRows` takes. */
export async function writtenPlaces(ledger: Ledger): Promise<Map<string, string>> {
  return (await stampedPlaces(ledger)).byId;
}

export async function stampedPlaces(ledger: Ledger): Promise<Places> {
  const { written, stamp } = await survey(ledger);
  return { stamp, byId: new Map([...written].map(([id, { where }]) => [id, where])) };
}
