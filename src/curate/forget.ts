/** Deletes work from the ledger, the buffers and the cache, and keeps it from coming back. @module */
import { type Forgetting, planForget, type Target } from "../ledger/forget.ts";
import { withLedger } from "../ledger/open.ts";
import { savedRemote } from "../sync/remote/address.ts";
import { messageOf } from "../system/errors.ts";
import { removeIfThere } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { listWaiting, readEvents } from "../capture/buffer/waiting.ts";
import { forgetCheckouts } from "../project/known_checkouts.ts";
import { forgetBuffers } from "../capture/buffer/forget.ts";
import { withSkillPlusPlusMarks } from "../capture/fold/skill_plus_plus_runs.ts";
import { readHold } from "../capture/buffer/held.ts";
import { type CurrentRule, findRule } from "./rules/current.ts";
import { withSyncLock } from "../sync/sync.ts";

export interface ForgetOptions {
  /** Also deletes the ledger's history. */
  purge: boolean;
  apply: boolean;
  tell(text: string): void;
  warn(text: string): void;
}

export interface ForgetReport extends Forgetting {
  rules: { id: string; text: string }[];
  applied: boolean;
  purge: boolean;
  /** The sessions whose waiting events lose something. */
  buffers: string[];
  remote: string | null;
}

function waitingSessions(host: Host): string[] {
  return listWaiting(host).map(({ key, live, taken }) =>
    readHold(host, key)?.session ?? readEvents(live ? [live] : taken)[0]?.session ?? key
  );
}

export function forget(host: Host, target: Target, options: ForgetOptions): Promise<ForgetReport> {
  const { purge, apply, tell, warn } = options;
  return withSyncLock(host, tell, async () => {
    const waiting = target.sessions.length > 0 ? waitingSessions(host) : [];
    const { state, ...found } = await withLedger(host, warn, async (ledger) => {
      const [rules, candidates]: [CurrentRule[], string[]] = [[], []];
      for (const id of target.candidates) {
        const rule = await findRule(ledger, id);
        if (rule) rules.push(rule);
        else candidates.push(id);
      }
      const { change, plan, forgetting } = await planForget(ledger, { ...target, candidates }, {
        purge,
        waiting,
        rules,
      });
      if (apply) {
        await ledger.discard(forgetting.drafts);
        await ledger.commit(withSkillPlusPlusMarks(change, ledger.state, plan.state));
      }
      const saved = await savedRemote(ledger.store.repo, host).catch((error) => {
        warn(`The ledger's remote may hold a copy too. ${messageOf(error)}`);
        return null;
      });
      return {
        ...forgetting,
        rules: rules.map(({ id, text }) => ({ id, text })),
        remote: saved?.remote.url ?? null,
        state: plan.state,
      };
    });
    if (apply) forgetCheckouts(host, state);
    // A sync that was killed leaves what it fetched.
    if (apply) removeIfThere(`${host.root}/incoming`);
    return { applied: apply, purge, ...found, buffers: await forgetBuffers(host, state, apply) };
  });
}
