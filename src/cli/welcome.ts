/** What `skill-ledger` alone says until there is a ledger. @module */
import { SETUPS } from "../agents/setups.ts";
import { findAgents } from "../capture/import/find_agents.ts";
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { counted } from "../system/plural.ts";
import { columns } from "./print/columns.ts";
import { TAGLINE } from "./help.ts";
import type { Terminal } from "./print/terminal.ts";

/** Says whether it printed anything. */
export async function welcome(term: Terminal, host: Host): Promise<boolean> {
  if (statOf(`${host.root}/ledger`)) return false;
  const found = await findAgents(host, term.warn);
  term.print(`${TAGLINE}\n`);
  if (found.length === 0) {
    term.print(`Found none of ${SETUPS.map(({ label }) => label).join(", ")} on this machine.`);
  } else {
    term.print(term.paint("bold", "On this machine"));
    term.print(columns(found.map(({ setup, folder, sessions }) => [
      `  ${setup.label}`,
      sessions > 0 ? `${counted(sessions, "session")} in ${folder}` : "no sessions yet",
    ])));
  }
  const path = found.some(({ sessions }) => sessions > 0) ? "" : " PATH";
  const source = path ? "transcripts kept elsewhere" : "those sessions";
  term.print(`\n${term.paint("bold", "Next")}`);
  term.print(`  skill-ledger start${path}\n      leads from ${source} to an installed skill`);
  term.print("\n`skill-ledger --help` lists the main commands.");
  return true;
}
