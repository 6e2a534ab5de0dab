/**
 * What ties a record to others, as 32-bit hashes. Deriving relates two records only where they share
 * a key, so records that share none with the rest derive the same alone. Two keys that collide only
 * make a part larger.
 *
 * @module
 */
import { stepsIn } from "../../detect/match/compare.ts";
import { termsOf } from "../../detect/match/index_terms.ts";
import { hashOf } from "../../text/hash.ts";
import type { Candidate } from "../derive/state.ts";
import { type Decision, ofKind } from "../records/decision.ts";
import type { RunHead } from "../records/run_head.ts";
import { halvesOf } from "../records/turn_head.ts";
import { profilesIn } from "../views/mined.ts";

export interface Keys {
  /** The ids of records and candidates, its own first. They say which candidate it is about. */
  ids: number[];
  /** Sessions, calls and turns. They say which work it holds or points at. */
  links: number[];
}

/** An id can be looked up by as many digits as are shown to people. */
export const ID_DIGITS = 8;
const TURN_DIGITS = 24;

export function keyOf(text: string): number {
  let key = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) key = Math.imul(key ^ text.charCodeAt(at), 0x01000193);
  return Math.imul(key ^ key >>> 16, 0x85ebca6b);
}

export function idKey(id: string): number {
  return keyOf(id.slice(0, ID_DIGITS));
}

export function keysOfRun({ id, candidate, session, calls, turnHeads }: RunHead): Keys {
  return {
    ids: [...new Set([id, candidate, hashOf("alone", id)])].map(idKey),
    links: [session, ...calls, ...turnHeads.flatMap((turn) => halvesOf(turn.id))].map(keyOf),
  };
}

/** Takes a run's ids, and gives that of the candidate which it was filed under. */
export function filedKeyIn(ids: Int32Array): number {
  return ids[ids.length - 2];
}

/** The same, for the candidate that it is once it is taken out of that one. */
export function aloneKeyIn(ids: Int32Array): number {
  return ids[ids.length - 1];
}

/** Whether it may be about any record, so that every part needs it. */
export function isGlobal(decision: Decision): boolean {
  return ofKind([decision], "forget", "undo", "alias", "pass").length > 0;
}

/** The candidates and runs that a decision names. */
export function idsIn(decision: Decision): string[] {
  const one = [decision];
  return [
    ..."candidate" in decision && decision.candidate ? [decision.candidate] : [],
    ...ofKind(one, "merge").flatMap(({ candidates }) => candidates),
    ...ofKind(one, "split").flatMap(({ into, runs = [] }) => [...into, ...runs]),
  ];
}

export function keysOfDecision(decision: Decision): Keys {
  const one = [decision];
  const turns = [
    ...ofKind(one, "occurrences", "rule").flatMap(({ add = [], remove = [] }) => [add, remove]),
    ...ofKind(one, "rule").map(({ best }) => best ? [best] : []),
  ].flat().flatMap((text) => text.split(" "));
  return {
    ids: [decision.id, ...idsIn(decision)].map(idKey),
    links: [
      ...turns.flatMap((turn) => halvesOf(turn.slice(0, TURN_DIGITS))),
      ...ofKind(one, "procedure").flatMap(({ parts }) => parts).flatMap(({ calls }) => calls),
    ].map(keyOf),
  };
}

/** The lists that matching indexes a run by, each as its length, its scope and then its terms. */
export function termsOfRun({ profile }: RunHead): number[] {
  return termsOf(profile)
    .flatMap(({ scope, terms }) => [terms.length, keyOf(scope), ...terms.map(keyOf)]);
}

/** What habits are counted from: for each occurrence, how many steps, its session, and the steps. */
export function termsOfCandidate(candidate: Candidate): number[] {
  const terms: number[] = [];
  profilesIn(candidate).forEach((profile, at) => {
    const steps = profile ? stepsIn(profile) : [];
    terms.push(steps.length, keyOf(candidate.members[at].run.session), ...steps.map(keyOf));
  });
  return terms;
}
