/** Matches runs whose embeddings are close, if their steps are also alike enough. @module */
import type { Engine, Match, Matcher, RunToMatch } from "../../../detect/engine.ts";
import { compare, stepsIn } from "../../../detect/match/compare.ts";
import type { Profile } from "../../../detect/match/profile.ts";
import { ownWords } from "../../../session/prompt.ts";
import { cap, oneLine } from "../../../text/shorten.ts";
import type { Embedder, Embedding } from "./embedder.ts";
import { dot } from "./vector_cache.ts";

/** At two characters to a token, this fits a window of 1024; the server trims for smaller ones. */
const LONGEST_TEXT = 2000;
const REPLY_START = 300;
/** As many as the builtin rules need to match two runs on their wording. */
const STAND_INS = ["one", "same", "request"];

export function embeddingMatching(
  embedder: Embedder,
  floor: number,
): Pick<Engine, "prepare" | "matcher"> {
  // Another subject moves an embedding far. Runs that the builtin rules join have other evidence,
  // so they may lie twice as far apart.
  const backedFloor = 1 - 2 * (1 - floor);
  // By profile and not by id, since a fuller view of a task keeps its id.
  const texts = new WeakMap<Profile, string>();

  function vectorsOf(runs: readonly RunToMatch[]): Promise<Embedding[]> {
    return embedder.embed(runs.map((run) => {
      if (!texts.has(run.profile)) texts.set(run.profile, textOf(run));
      return texts.get(run.profile)!;
    }));
  }

  function matcher(known: readonly RunToMatch[]): Matcher {
    const members = new Map<string, { run: RunToMatch; shape: Profile }>();
    const add = (run: RunToMatch): void =>
      void members.set(run.id, { run, shape: shapeOf(run.profile) });
    known.forEach(add);

    async function find(run: RunToMatch): Promise<Match[]> {
      const shape = shapeOf(run.profile);
      const allowed = [...members.values()].flatMap((member) => {
        if (member.run.id === run.id) return [];
        const evidence = compare(run.profile, member.run.profile)?.why;
        return evidence || compare(shape, member.shape) ? [{ known: member.run, evidence }] : [];
      });
      const [own, ...others] = await vectorsOf([run, ...allowed.map(({ known }) => known)]);
      return allowed.flatMap(({ known: { id }, evidence }, index) => {
        const other = others[index];
        const score = own && other?.length === own.length ? dot(own, other) : 0;
        const why = `alike in meaning (cosine ${score.toFixed(2)}), and ` +
          (evidence ?? "the same kind of work");
        return score > 0 && score >= (evidence ? backedFloor : floor) ? [{ id, score, why }] : [];
      }).sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
    }
    return { add, find };
  }

  return { prepare: async (runs) => void await vectorsOf(runs), matcher };
}

/**
 * A profile with its wording replaced by words that all runs share. Comparing two of these asks
 * whether the builtin rules would join the runs had the requests been the same; the embeddings
 * then say whether they were. A bare reply stays too short to match on.
 */
function shapeOf(profile: Profile): Profile {
  const length = profile.request.length + profile.later.length;
  return { ...profile, request: STAND_INS.slice(0, length), later: [] };
}

/** What was done, then what was said. Numbers are masked, since they differ from run to run. */
function textOf(run: RunToMatch): string {
  const said = run.load().turns
    .flatMap(({ prompt, reply }) => [oneLine(ownWords(prompt), 600), oneLine(reply, REPLY_START)])
    .filter((text) => text !== "").join("\n").replace(/\d+/g, "0");
  return cap(
    `Steps: ${[...stepsIn(run.profile), ...run.profile.loop].join(", ")}\n${said}`,
    LONGEST_TEXT,
  );
}
