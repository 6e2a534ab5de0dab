/** Brings a large ledger's ranking up to date after new runs, so that `review` need not. @module */
import { isLarge, openCatalog } from "../ledger/cache/catalog.ts";
import { readLedger } from "../ledger/open.ts";
import { wasRankedAlike } from "../ledger/views/recurring.ts";
import { shortlist } from "../ledger/views/shortlist.ts";
import { stampedPlaces } from "../skill/installed/inventory.ts";
import type { Host } from "../system/host.ts";
import { readSettings } from "../system/settings.ts";

export async function rankAhead(host: Host): Promise<void> {
  const catalog = openCatalog(host.root);
  if (!catalog || !isLarge(catalog, readSettings(host))) return;
  await readLedger(host, () => {}, async (ledger) => {
    const places = await stampedPlaces(ledger);
    // From another folder, other instructions may be in sight than `review` will have.
    if (ledger.part && wasRankedAlike(ledger, ledger.part, places)) {
      shortlist(ledger, places, () => true);
    }
  }, {});
}
