/** One machine of the convergence test, and the things that happen to its ledger. @module */
import { assert } from "@std/assert";
import { storeRuns } from "../../src/capture/fold/store_runs.ts";
import { forget } from "../../src/curate/forget.ts";
import { sync } from "../../src/sync/sync.ts";
import { BUILTIN } from "../../src/detect/builtin.ts";
import { statusIntent } from "../../src/ledger/decide.ts";
import { isListed } from "../../src/ledger/derive/state.ts";
import { candidatePath, draftPath } from "../../src/ledger/format/paths.ts";
import { withLedger } from "../../src/ledger/open.ts";
import { rewrite } from "./ledger.ts";
import type { Random } from "./random.ts";
import { idOf, runOf } from "./records.ts";
import { machine } from "./sync.ts";
import { AFTER_NEW_RUNS, AFTER_SYNC } from "../../src/curate/find/automatic.ts";

const PROCEDURES = [
  ["Release the package", "npm version patch", "npm run build", "git tag v1", "npm publish"],
  [
    "Back up the database",
    "pg_dump shop -f a.sql",
    "gzip a.sql",
    "aws s3 cp a.sql.gz s3://b/",
    "rm a.sql.gz",
  ],
  [
    "Deploy the site",
    "docker build -t site .",
    "docker push site",
    "kubectl apply -f site.yml",
    "helm upgrade site .",
  ],
];
const SESSIONS = 9;

/** What the test knows to have happened, on any machine. */
export interface Truth {
  random: Random;
  remote: string;
  folded: Set<string>;
  /** Sessions that lost something to a forget or a revert. */
  reduced: Set<string>;
  forgotten: Set<string>;
}

/** A session's four calls, as one run or two, so that machines can cut it differently. */
function cut(session: number, halves: boolean, more) {
  const [prompt, ...commands] = PROCEDURES[session % PROCEDURES.length];
  const steps = commands.map((text, place) => (
    { id: `s${session}c${place}`, tool: "Bash", kind: "shell", text, outcome: "ok" }
  ));
  return (halves ? [steps.slice(0, 2), steps.slice(2)] : [steps]).map((part) =>
    runOf(part.map(({ id }) => id), {
      title: prompt,
      session: `s${session}`,
      keys: { path: `p${session % 2}` },
      turns: [{ prompt, origin: "typed", steps: part, reply: "" }],
      ...more,
    })
  );
}

export class Replica {
  box;

  constructor(name: string, readonly truth: Truth) {
    this.box = machine(name);
  }

  open(work) {
    return withLedger(this.box.host, (text) => assert(false, text), work);
  }

  /** Runs `work` on some candidate, if there is one. */
  withCandidate(work) {
    return this.open((ledger) => {
      const all = [...ledger.state.candidates.values()].filter(isListed);
      const pick = () => this.truth.random.pick(all);
      return all.length > 0 ? work(ledger, pick(), pick()) : undefined;
    });
  }

  fold(recut = false) {
    const { random, folded } = this.truth;
    const session = random.below(SESSIONS);
    return this.open((ledger) => {
      const runs = cut(session, random.below(3) === 0, {
        source: random.pick(["transcript", "buffer"]),
        engine: random.pick(["builtin", "ollama"]),
        seen: 10 + random.below(2),
        recut: recut ? ledger.state.clock + 1 : 0,
      });
      for (const call of runs.flatMap(({ calls }) => calls)) folded.add(call);
      return storeRuns(ledger, BUILTIN, runs, "fold", AFTER_NEW_RUNS);
    });
  }

  recut() {
    return this.fold(true);
  }

  decide() {
    const { random } = this.truth;
    return this.withCandidate((ledger, one, other) => {
      const [candidate, { run }] = [one.id, random.pick(one.members)];
      const fresh = idOf(`new ${random.below(4)}`);
      const last = ledger.state.decisions.findLast(({ kind }) => kind !== "forget");
      const intent = random.pick([
        ...["promote", "dismiss", "reopen"].map((kind) => statusIntent(one, kind, "person")),
        ...["park", "expire"].map((kind) => statusIntent(one, kind, "auto")),
        { kind: "merge", candidates: [candidate, other.id] },
        { kind: "split", candidate, into: [fresh], runs: [run.id] },
        { kind: "split", candidate, into: [fresh, idOf(fresh)], step: 1 },
        {
          kind: "procedure",
          candidate: fresh,
          title: "Mined",
          parts: [{ run: run.id, calls: run.calls.slice(0, 2) }],
          support: 2,
        },
        { kind: "rename", candidate, title: `Title ${random.below(99)}` },
        { kind: "hint", candidate, hint: "one-off" },
        { kind: "annotate", candidate, fields: { owner: random.below(9) }, note: "A note" },
        { kind: "alias", projects: ["path:p0", "path:p1"], name: "both" },
        { kind: "undo", decisions: last ? [last.id] : [], runs: [] },
        { kind: "star", candidate, stars: 5 },
      ]);
      return ledger.commit({ subject: intent.kind, decisions: [{ by: "person", ...intent }] });
    });
  }

  draft() {
    const { random } = this.truth;
    return this.withCandidate(async (ledger, { id }) => {
      const lines = (await ledger.store.text(draftPath(id)) ?? "a\nb\nc\nd\ne\nf\n").split("\n");
      lines[random.below(6)] = `line ${random.below(999)}`;
      await ledger.commit({ subject: "draft", files: [[draftPath(id), lines.join("\n")]] });
    });
  }

  async handEdit() {
    const { random } = this.truth;
    const edited = await this.withCandidate((ledger, { id, members }) => {
      const [path, line, value] = random.pick([
        [candidatePath(id), /^status: .*/m, "status: dismissed"],
        [candidatePath(id), /^title: .*/m, `title: By hand ${random.below(99)}`],
        [members[0].run.path, /^title: .*/m, `title: Run ${random.below(99)}`],
      ]);
      rewrite(`${ledger.dir}/${path}`, (text) => text.replace(line, value));
      return true;
    });
    if (edited && random.below(2)) await this.box.git("commit", "--allow-empty", "-qam", "mine");
  }

  async revert() {
    const before = await this.open(({ state, store }) => store.head && state);
    if (!before || (await this.box.git("log", "-1", "--format=%p")).split(" ").length !== 1) return;
    const who = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    await this.box.exec("git", [...who, "-C", this.box.ledger, "revert", "--no-edit", "HEAD"]);
    const { runs, withdrawn } = await this.open(({ state }) => state);
    for (const run of runs) if (withdrawn.has(run.blob)) this.truth.reduced.add(run.session);
  }

  async forget() {
    const { random, reduced, forgotten } = this.truth;
    const chosen = await this.withCandidate((_, candidate) => candidate);
    if (!chosen) return;
    const { run } = random.pick(chosen.members);
    const some = random.pick([{ candidates: [chosen.id] }, { runs: [run.id] }, {
      sessions: [run.session],
    }]);
    const target = { candidates: [], runs: [], sessions: [], projects: [], ...some };
    const options = { apply: true, purge: random.below(4) === 0, tell() {}, warn() {} };
    const { runs } = await forget(this.box.host, target, options);
    for (const { session } of runs) reduced.add(session);
    if (!some.candidates) { for (const call of run.calls) forgotten.add(call); }
  }

  /** After a purge it runs the command that sync gives, as the manual says to. */
  async sync() {
    const options = {
      url: this.truth.remote,
      followUps: AFTER_SYNC,
      tell() {},
      warn: (text) => assert(false, text),
    };
    const report = await sync(this.box.host, options);
    if (!report.stopped) return report;
    const command = /`(git .*--force-with-lease.*)`/.exec(report.stopped)?.[1];
    assert(command, report.stopped);
    const { code, stderr } = await this.box.exec("sh", ["-c", command]);
    assert(code === 0, stderr);
    return await sync(this.box.host, options);
  }
}
