/** Holds a ledger's catalog, and the parts that are opened from it, to a fresh derivation. @module */
import { assert, assertEquals } from "@std/assert";
import { catalogFolder, openCatalog } from "../../src/ledger/cache/catalog.ts";
import { saveCatalog } from "../../src/ledger/cache/save.ts";
import { NUMBERS, Table } from "../../src/ledger/cache/table.ts";
import { readTally } from "../../src/ledger/cache/tally.ts";
import { COMPARED, writeCandidate } from "../../src/ledger/format/candidate_file.ts";
import { candidatePath, idIn } from "../../src/ledger/format/paths.ts";
import { indexBytes } from "../../src/ledger/git/index_file.ts";
import { Ledger } from "../../src/ledger/ledger.ts";
import { readSettings } from "../../src/system/settings.ts";
import type { Sandbox } from "./sandbox.ts";

/** The whole ledger, read from its files with no catalog. */
export async function freshLedger(box: Sandbox) {
  const ledger = new Ledger(box.host, readSettings(box.host));
  await ledger.store.openToRead();
  await ledger.store.loadAll();
  const { runs, decisions } = await ledger.records.load(ledger.store.files);
  ledger.state = ledger.derive(runs, decisions);
  return ledger;
}

export const plain = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));

function sorted(items: readonly unknown[]) {
  return items.map((item) => JSON.stringify(item)).sort();
}

function rosterIn(root: string, { path, roster }) {
  return roster && Deno.readTextFileSync(`${catalogFolder(root)}/rosters/${idIn(path)}`);
}

function contentOf(root: string) {
  const catalog = openCatalog(root)!;
  const { ranking: _, tally: version, projects, ...header } = catalog.header;
  const rows = catalog.flagged().map((row) => ({
    ...plain(catalog.read([row])[0]),
    listed: rosterIn(root, catalog.read([row])[0]),
    numbers: NUMBERS.map((name) => catalog.number(row, name)),
    lists: ["ids", "links", "terms"].map((name) => [...catalog.list(row, name)]),
  }));
  const { sums, ...tally } = readTally(catalogFolder(root), version)!;
  return {
    ...plain(header),
    projects: [sorted(projects.all), sorted(projects.places)],
    rows: Object.fromEntries(rows.map((row) => [row.path, row])),
    tally: [tally, sorted(sums.map((sum) => ({ ...sum, clues: sorted(sum.clues) })))],
  };
}

/** Gives the fresh ledger. After a forget there is no catalog until the next command. */
export async function assertCatalogIsFresh(box: Sandbox) {
  const ledger = await freshLedger(box);
  const { store } = ledger;
  assertEquals([...(await ledger.plan({ upgrade: true })).edits.keys()], []);
  for (const candidate of ledger.state.candidates.values()) {
    const text = writeCandidate(candidate, ledger.runsOf(candidate, COMPARED));
    assertEquals(await store.text(candidatePath(candidate.id)), text);
  }
  assertEquals(Deno.readFileSync(store.repo.path("index")), indexBytes(store.files));
  if (!Table.open(catalogFolder(box.root))) return ledger;
  const kept = contentOf(box.root);
  assert(kept.commit === store.head, "the catalog is behind");
  const root = `${box.home}/fresh`;
  saveCatalog({ ...ledger, host: { ...box.host, root } });
  assertEquals(kept, contentOf(root));
  return ledger;
}
