/** Tells a person at a terminal what a sync in the background did to their work. @module */
import { untoldFiles } from "../sync/untold_files.ts";
import type { Host } from "../system/host.ts";
import type { Terminal } from "./print/terminal.ts";

export async function tellUntold(host: Host, term: Terminal): Promise<void> {
  try {
    if (!term.isWatched || untoldFiles(host).length === 0) return;
    const { takeUntold } = await import("../sync/untold.ts");
    const { lossWarnings } = await import("../ledger/merge/losses.ts");
    for (const text of lossWarnings(await takeUntold(host), `${host.root}/ledger`)) {
      term.warn(`After a sync in the background: ${text}`);
    }
  } catch {
    // The notices wait. The command may be the very one that mends what is wrong.
  }
}
