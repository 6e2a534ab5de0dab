/**
 * Finding and drafting with the running agent as the model. Each call does the job from its
 * beginning, with the answers so far, until it is done or meets a question that has none.
 *
 * @module
 */
import { Answers } from "../curate/find/model/answers.ts";
import { type PassOutcome, runPass } from "../curate/find/model/pass.ts";
import { type GivenAnswer, relayModel, Unanswered } from "../model/agent/relay.ts";
import type { Model } from "../model/model.ts";
import { makeScrub } from "../session/scrub/scrub.ts";
import type { Declined, Written } from "../skill/draft/save.ts";
import { planDraft, runDraft } from "../skill/draft/write.ts";
import type { Host } from "../system/host.ts";
import { readSettings } from "../system/settings.ts";

export interface Relaying {
  answer?: GivenAnswer;
  warn(text: string): void;
}

export type Relayed<T> = { outcome: T } | { question: Unanswered };

async function relay<T>(
  host: Host,
  { answer, warn }: Relaying,
  job: (model: Model) => Promise<T>,
): Promise<Relayed<T>> {
  const model = relayModel(makeScrub(readSettings(host).scrub), answer);
  try {
    return { outcome: await job(model) };
  } catch (error) {
    if (error instanceof Unanswered) return { question: error };
    throw error;
  } finally {
    if (answer && !model.isUsed()) {
      warn(
        `The answer was not used: question ${answer.key} is answered, or the ledger has changed.`,
      );
    }
  }
}

export function relayPass(
  host: Host,
  relaying: Relaying,
  project?: string,
): Promise<Relayed<PassOutcome>> {
  const options = { kind: "agent", project, warn: relaying.warn, progress() {} } as const;
  return relay(host, relaying, (model) => runPass(host, { ...options, model }));
}

export function relayDraft(
  host: Host,
  relaying: Relaying,
  id: string,
  force: boolean,
): Promise<Relayed<Written | Declined>> {
  return relay(host, relaying, async (asked) => {
    const answers = new Answers(asked, host.root, "relay");
    const model: Model = { ...asked, ask: (question) => answers.ask(question) };
    let isOver = true;
    try {
      const plan = await planDraft(host, relaying, id, { writer: "agent", model, force });
      return await runDraft(host, relaying, plan);
    } catch (error) {
      isOver = !(error instanceof Unanswered);
      throw error;
    } finally {
      // A reply that was no skill must not be found again.
      if (isOver) answers.discard();
    }
  });
}
