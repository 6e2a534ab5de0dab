/** Lists this machine's skills, and the candidates that a skill or instruction file already covers. @module */
import { type Checkout, checkoutsOf } from "../../project/known_checkouts.ts";
import type { Ledger } from "../../ledger/ledger.ts";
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
  return { checkouts, skills, written: whereWritten(state, skills, passages) };
}

/** Where each candidate is already written down, by id, in the form that `rankedRows` takes. */
export async function writtenPlaces(ledger: Ledger): Promise<Map<string, string>> {
  const { written } = await survey(ledger);
  return new Map([...written].map(([id, { where }]) => [id, where]));
}
