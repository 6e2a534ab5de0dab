/** The ledger's record of installs: which candidate a skill came from, and with what text. @module */
import { hashOf } from "../../text/hash.ts";
import type { Decision, Intent } from "../../ledger/records/decision.ts";
import type { Candidate, State } from "../../ledger/derive/state.ts";
import { unescapeArguments } from "./arguments.ts";
import type { Installed } from "./read_skills.ts";

export interface Install {
  kind: "install" | "uninstall";
  name: string;
  scope: "user" | "project";
  /** The hash of the SKILL.md that was written. */
  content: string;
  at: string;
  machine: string;
}

export function installIntent(
  candidate: Candidate,
  { kind, name, scope }: Pick<Install, "kind" | "name" | "scope">,
  text: string,
): Intent {
  return { kind, by: "person", candidate: candidate.id, name, scope, content: hashOf(text) };
}

/** Oldest first. */
export function installsOf({ decisions }: Candidate): Install[] {
  return decisions.filter((each): each is Decision & Install =>
    (each.kind === "install" || each.kind === "uninstall") && typeof each.name === "string"
  );
}

/** Whether the text is one that `adopt` wrote, on any machine. Anything else is a person's work. */
export function isAsAdopted(candidate: Candidate, text: string): boolean {
  const hashes = [text, unescapeArguments(text)].map((each) => hashOf(each));
  return installsOf(candidate).some(({ content }) => hashes.includes(content));
}

/** The candidate that a skill was made from. */
export function sourceOf(state: State, installed: Installed): Candidate | undefined {
  const id = installed.skill?.metadata.candidate;
  if (typeof id === "string") return state.candidates.get(state.groups.leader(id));
  const content = hashOf(unescapeArguments(installed.text));
  const made = state.decisions.findLast((each) => "content" in each && each.content === content);
  const source = made && "candidate" in made && made.candidate;
  return source ? state.candidates.get(state.groups.leader(source)) : undefined;
}
