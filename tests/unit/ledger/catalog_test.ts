import { assert, assertEquals } from "@std/assert";
import { alikeSession } from "../../../scripts/benchmark/sessions.ts";
import { readTranscript } from "../../../src/agents/transcripts.ts";
import { assignCandidates, scopeToStore } from "../../../src/capture/fold/store_runs.ts";
import { foldSession } from "../../../src/capture/fold/session.ts";
import { filingOf, runsOf } from "../../../src/capture/fold/to_runs.ts";
import { AFTER_NEW_RUNS, AFTER_SYNC } from "../../../src/curate/find/automatic.ts";
import { forget } from "../../../src/curate/forget.ts";
import { BUILTIN } from "../../../src/detect/builtin.ts";
import { isBrief } from "../../../src/ledger/cache/roster.ts";
import { LARGE, RECENT } from "../../../src/ledger/cache/scope.ts";
import { statusIntent } from "../../../src/ledger/decide.ts";
import { turnIdsOf } from "../../../src/ledger/derive/member.ts";
import { rulesIn } from "../../../src/ledger/derive/rules.ts";
import { draftPath } from "../../../src/ledger/format/paths.ts";
import { findCandidate, scopeOfId } from "../../../src/ledger/lookup.ts";
import { readLedger, withLedger } from "../../../src/ledger/open.ts";
import { candidateView, detailOf } from "../../../src/ledger/views/detail.ts";
import { listed, rankedRows } from "../../../src/ledger/views/rows.ts";
import { shortlist } from "../../../src/ledger/views/shortlist.ts";
import { sync } from "../../../src/sync/sync.ts";
import { assertCatalogIsFresh, freshLedger, plain } from "../../support/catalog.ts";
import { oneOff, renewal } from "../../support/everyday.ts";
import { forSeeds, LONG } from "../../support/fuzz.ts";
import { backup, save } from "../../support/ledger.ts";
import type { Random } from "../../support/random.ts";
import { idOf } from "../../support/records.ts";
import { SAYINGS } from "../../support/rules.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { bareRemote, machine } from "../../support/sync.ts";
import { bash, edit, release, type Script } from "../../support/transcript.ts";

const STEPS = LONG ? 120 : 45;
const quiet = () => {};
const scrub = (text: string) => text;

class World {
  boxes = [machine("laptop"), machine("desktop")];
  scripts: Script[] = [];
  /** How often each kind of work was done in a part that was smaller than the ledger. */
  inPart = { store: 0, decide: 0, show: 0, review: 0, abridged: 0 };
  remote = "";

  constructor(readonly random: Random, readonly isAlike: boolean) {
    for (const box of this.boxes) box.env.SKILL_LEDGER_LARGE_LEDGER = "0";
  }

  note(kind: keyof World["inPart"], { part, state }) {
    const members = [...state.candidates.values()].flatMap(({ members }) => members);
    if (members.some(({ run }) => isBrief(run))) this.inPart.abridged++;
    if (part && part.rows.size < part.catalog.flagged().length) this.inPart[kind]++;
  }

  task() {
    const number = this.random.below(10_000);
    if (this.isAlike && this.random.below(6) > 0) {
      return this.random.pick([
        release("", `1.${number}.0`).events,
        renewal(number),
        alikeSession(number).events,
      ]);
    }
    return this.random.pick([
      oneOff(number),
      oneOff(number),
      [...oneOff(number), bash("make schema"), bash("make client"), bash("make docs")],
      [this.random.pick(SAYINGS), edit(`src/${number}.ts`), bash("npm test")],
      release("", `1.${number}.0`).events,
      backup(`b${number}`).events,
      renewal(number),
    ]);
  }

  /** A new session, or an old one that has gone on. */
  script(): Script {
    const { random, scripts } = this;
    if (scripts.length > 0 && random.below(5) === 0) {
      const old = random.pick(scripts);
      old.events.push(...random.pick([this.task(), [bash("make more")]]));
      return old;
    }
    scripts.push({
      id: `s${scripts.length}`,
      cwd: `/home/dev/${random.pick(["shop", "shop", "shop", "blog"])}`,
      day: new Date(Date.UTC(2026, 0, scripts.length - random.below(5))).toISOString().slice(0, 10),
      events: [...this.task(), ...random.below(4) === 0 ? this.task() : []],
    });
    return scripts.at(-1)!;
  }

  async fold(box: Sandbox) {
    const session = (await readTranscript(save(box, this.script()), { scrub, warn: quiet }))!;
    const offered = await runsOf(session, await filingOf(box.host, session), BUILTIN);
    let first;
    const outcome = async (ledger) => {
      const { runs, decisions } = await assignCandidates(ledger, BUILTIN, offered);
      // Storing keeps the first answer when the work begins again.
      assertEquals(plain([runs, decisions]), first ??= plain([runs, decisions]));
      const intents = [...decisions];
      const followUps = AFTER_NEW_RUNS.map((step) => (state, ledger) => {
        const found = step(state, ledger);
        intents.push(...found);
        return found;
      });
      await ledger.plan({ runs, decisions, followUps });
      this.note("store", ledger);
      return [plain(runs), intents.map((intent) => JSON.stringify(intent)).sort()];
    };
    assertEquals(
      await readLedger(box.host, quiet, outcome, scopeToStore(BUILTIN, offered)),
      await outcome(await freshLedger(box)),
    );
    await foldSession(box.host, session, {
      engine: BUILTIN,
      followUps: AFTER_NEW_RUNS,
      warn: quiet,
    });
  }

  async decide(box: Sandbox) {
    const { random } = this;
    const { state } = await freshLedger(box);
    const all = listed(state);
    if (all.length === 0) return;
    const recurring = all.filter(({ members }) => members.length > 1);
    const one = random.pick(recurring.length > 0 && random.below(3) > 0 ? recurring : all);
    const [other, candidate, member] = [random.pick(all), one.id, random.pick(one.members)];
    const rule = rulesIn(state)[0]?.id ?? candidate;
    const statuses = ["promote", "dismiss", "reopen", "park"]
      .map((kind) => statusIntent(one, kind, "person"));
    const intent = random.pick([
      ...statuses,
      ...statuses,
      { kind: "merge", candidates: [candidate, other.id] },
      { kind: "split", candidate, into: [idOf(`${state.clock}`)], runs: [member.run.id] },
      { kind: "occurrences", candidate, add: [turnIdsOf(other.members[0]).join(" ")] },
      { kind: "occurrences", candidate, remove: turnIdsOf(member).slice(0, 1) },
      { kind: "rename", candidate: random.pick([candidate, rule]), title: "Never edit the client" },
      { kind: "hint", candidate, hint: "one-off" },
      { kind: "undo", decisions: state.decisions.slice(-1).map(({ id }) => id), runs: [] },
      { kind: "draft", candidate },
    ]);
    const files = intent.kind === "draft" ? [[draftPath(candidate), `${state.clock}\n`]] : [];
    await withLedger(box.host, quiet, async (ledger) => {
      await ledger.commit({ subject: "decide", decisions: [{ by: "person", ...intent }], files });
      this.note("decide", ledger);
    }, scopeOfId(candidate));
  }

  async sync(box: Sandbox) {
    await sync(box.host, { url: this.remote, followUps: AFTER_SYNC, tell: quiet, warn: quiet });
  }

  async forget(box: Sandbox) {
    const { state } = await freshLedger(box);
    if (state.runs.length === 0) return;
    const sessions = [this.random.pick(state.runs).session];
    const options = { apply: true, purge: false, tell: quiet, warn: quiet };
    await forget(box.host, { candidates: [], runs: [], sessions, projects: [] }, options);
  }

  async check(box: Sandbox) {
    if (!(await freshLedger(box)).store.head) return;
    const whole = await assertCatalogIsFresh(box);
    const all = listed(whole.state);
    for (const { id } of all.length > 0 ? [this.random.pick(all), this.random.pick(all)] : []) {
      const shown = (ledger) => {
        this.note("show", ledger);
        return plain(detailOf(candidateView(ledger, findCandidate(ledger.state, id), [])));
      };
      assertEquals(await readLedger(box.host, quiet, shown, scopeOfId(id)), shown(whole));
    }
    const { rows, total } = await readLedger(box.host, quiet, (ledger) => {
      const head = shortlist(ledger, { stamp: "", byId: new Map() }, () => true);
      this.note("review", ledger);
      return head;
    }, {});
    const recurring = (some) => plain(some.filter(({ occurrences }) => occurrences > 1));
    assertEquals([recurring(rows), total], [recurring(rankedRows(whole.state, 3)), all.length]);
  }
}

Deno.test("the catalog, and every part opened from it, equals a fresh derivation", async () => {
  const [recent, large] = [{ ...RECENT }, { ...LARGE }];
  // So that most runs are too old for the passes, and what recurs is abridged.
  Object.assign(LARGE, { members: 2, sample: 2 });
  Object.assign(RECENT, { turns: 10, runs: 6, calls: 30 });
  let worlds = 0;
  await forSeeds(2, 25, async (random) => {
    const world = new World(random, worlds++ % 2 === 1);
    const [laptop, desktop] = world.boxes;
    try {
      world.remote = await bareRemote(laptop);
      for (let step = 0; step < STEPS; step++) {
        const action = step % 40 === 39 ? "forget" : random.pick(
          [..."fold ".repeat(6).trim().split(" "), "decide", "decide", "decide", "sync"],
        );
        const box = step > 15 && random.below(8) === 0 ? desktop : laptop;
        await world[action](box);
        await world.check(box);
        if (action !== "sync") continue;
        await world.sync(desktop);
        await world.check(desktop);
      }
      await laptop.assertClean();
      for (const [kind, times] of Object.entries(world.inPart)) assert(times > 2, kind);
    } finally {
      await laptop.exec("rm", ["-rf", laptop.home, desktop.home], { cwd: "/" });
    }
  }).finally(() => [Object.assign(RECENT, recent), Object.assign(LARGE, large)]);
});
