import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { findCandidate } from "../../../src/ledger/lookup.ts";
import { withLedger } from "../../../src/ledger/open.ts";
import { answerQuestions, openQuestions } from "../../../src/skill/draft/answers/record.ts";
import { dictate } from "../../../src/curate/dictate.ts";
import { planDraft, runDraft } from "../../../src/skill/draft/write.ts";
import { draftOf } from "../../../src/skill/draft/stored.ts";
import { revisionsOf } from "../../../src/skill/draft/revisions.ts";
import { sandboxTest } from "../../support/sandbox.ts";

const listener = { warn: (text) => assert(false, text) };

sandboxTest(
  "a merged candidate keeps its alias's draft, answers and revisions",
  async ({ host }) => {
    const open = (work) => withLedger(host, listener.warn, work);
    const ids = [];
    for (const text of ["Water the plants.", "Water the garden."]) {
      ids.push((await dictate(host, listener.warn, { text })).id);
    }
    const [leader, alias] = ids.sort();
    await runDraft(host, listener, await planDraft(host, listener, alias));
    await open(async (ledger) => {
      const [{ question }] = await openQuestions(ledger, alias);
      await answerQuestions(ledger, alias, [{ question, answer: "The soil is wet" }]);
      const decisions = [{ kind: "merge", candidates: ids, by: "person" }];
      await ledger.commit({ subject: "merge", candidates: ids, decisions });
      const candidate = findCandidate(ledger.state, leader);
      assertEquals((await draftOf(ledger, candidate)).path, `drafts/${alias}/SKILL.md`);
      const [answered, drafted, ...rest] = await revisionsOf(ledger, candidate);
      assertEquals([rest, drafted.before, answered.before], [[], null, drafted.after]);
      assertStringIncludes(answered.after, "The soil is wet");
    });
    const { path, text, questions } = await runDraft(
      host,
      listener,
      await planDraft(host, listener, leader),
    );
    assert(path.includes(leader) && text.includes("The soil is wet"));
    assertEquals(questions, []);
    await open((ledger) => assert(ledger.store.files.has(`drafts/${alias}/SKILL.md`)));
  },
);
