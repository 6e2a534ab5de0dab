import { assert, assertEquals } from "@std/assert";
import { forget } from "../../../src/curate/forget.ts";
import { statusIntent } from "../../../src/ledger/decide.ts";
import { draftPath } from "../../../src/ledger/format/paths.ts";
import { withLedger } from "../../../src/ledger/open.ts";
import { statOf } from "../../../src/system/files.ts";
import { runOf } from "../../support/records.ts";
import { type Sandbox, sandboxTest } from "../../support/sandbox.ts";

/**
 * Runs `work`, and after each rename copies the ledger as a power cut could leave it: with every
 * name in place, and nothing in the files that were written and not flushed.
 */
async function cutsDuring(box: Sandbox, work) {
  const { renameSync, FsFile: { prototype } } = Deno;
  const { sync } = prototype;
  const [flushed, unflushed, copies] = [new Set(), new Set<string>(), []];
  const identity = ({ ino, birthtime, size }) => `${ino} ${birthtime?.getTime()} ${size}`;
  prototype.sync = async function () {
    await sync.call(this);
    flushed.add(identity(this.statSync()));
  };
  Deno.renameSync = (from, to) => {
    unflushed[flushed.has(identity(Deno.statSync(from))) ? "delete" : "add"](to);
    renameSync(from, to);
    if (!to.startsWith(box.ledger)) return;
    const copy = `${box.home}/cut${copies.length}`;
    Deno.mkdirSync(copy);
    new Deno.Command("cp", { args: ["-a", box.ledger, copy] }).outputSync();
    for (const path of [...unflushed].map((each) => each.replace(box.root, copy))) {
      if (statOf(path)) Deno.truncateSync(path);
    }
    copies.push(copy);
  };
  await work().finally(() => {
    Deno.renameSync = renameSync;
    prototype.sync = sync;
  });
  return copies;
}

const open = (box: Sandbox, work) => withLedger(box.host, (text) => assert(false, text), work);
const contentOf = (box: Sandbox) =>
  open(box, ({ store }) => [...store.files].map(([path, { oid }]) => path + oid).sort().join());

const WRITES = {
  "a commit": (box) =>
    open(box, (ledger) => {
      const [first] = ledger.state.candidates.values();
      return ledger.commit({
        subject: "work",
        runs: [runOf(["c", "c2"])],
        decisions: [statusIntent(first, "promote", "person")],
        files: [[draftPath(first.id), "A draft\n"]],
      });
    }),
  async "a purge"(box) {
    await box.git("gc", "-q");
    const target = { candidates: [], runs: [runOf(["a", "a2"]).id], sessions: [], projects: [] };
    await forget(box.host, target, { apply: true, purge: true, tell() {}, warn() {} });
  },
};

for (const [name, write] of Object.entries(WRITES)) {
  sandboxTest(`a power cut during ${name} leaves it whole or not begun`, async (box) => {
    const runs = [runOf(["a", "a2"]), runOf(["b", "b2"])];
    await open(box, (ledger) => ledger.commit({ subject: "start", runs }));
    const before = await contentOf(box);
    const copies = await cutsDuring(box, () => write(box));
    const after = await contentOf(box);
    const seen = new Set();
    for (const root of copies) {
      Object.assign(box, { root, ledger: `${root}/ledger` }).env.SKILL_LEDGER_ROOT = root;
      seen.add(await contentOf(box));
      await box.assertClean();
    }
    assertEquals(seen, new Set([before, after]));
  });
}
