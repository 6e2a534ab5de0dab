/** Who is behind a decision, and how a commit says so. @module */
import { oneLine } from "../text/shorten.ts";
import type { Host } from "../system/host.ts";
import type { Person } from "./git/repo.ts";
import { readText } from "../system/text_file.ts";

export interface Identity extends Person {
  machine: string;
}

const MACHINE_TRAILER = "Machine";
const CANDIDATE_TRAILER = "Candidate";
const MOST_TRAILERS = 50;

/** isomorphic-git reads only a repository's own config, and there may be no git to ask. */
function gitUser(host: Host, key: "name" | "email"): string | undefined {
  const xdg = host.env.XDG_CONFIG_HOME ?? `${host.home}/.config`;
  const files = [`${host.root}/ledger/.git/config`, `${host.home}/.gitconfig`, `${xdg}/git/config`];
  for (const file of files) {
    const section = /^[ \t]*\[user\]([^[]*)/im.exec(readText(file) ?? "")?.[1];
    const value = new RegExp(`^[ \\t]*${key}[ \\t]*=([^#;\\n]*)`, "im").exec(section ?? "")?.[1];
    if (value?.trim()) return value.replaceAll('"', "");
  }
}

export function identityOf(host: Host, machineName: string): Identity {
  const plain = (text = ""): string => oneLine(text.replace(/[<>]/g, ""), 100);
  const { env } = host;
  const machine = plain(machineName) || "unnamed";
  const name = plain(env.GIT_AUTHOR_NAME || gitUser(host, "name") || env.USER) || "skill-ledger";
  const email = plain(env.GIT_AUTHOR_EMAIL || gitUser(host, "email")) || "skill-ledger@localhost";
  return { name, email, machine };
}

export interface Message {
  subject: string;
  body?: string;
  /** The candidates that the commit is about. */
  candidates?: string[];
}

/** The trailers are always the last paragraph, so nothing in a note can pass for one. */
export function messageText({ subject, body, candidates = [] }: Message, machine: string): string {
  const trailers = [
    ...candidates.slice(0, MOST_TRAILERS).map((id) => `${CANDIDATE_TRAILER}: ${id}`),
    `${MACHINE_TRAILER}: ${machine}`,
  ];
  // Git stops looking for trailers at a line of three dashes.
  const note = body?.replaceAll("\0", "").trim().replace(/^---/gm, " ---");
  return [oneLine(subject, 120), note, trailers.join("\n")].filter(Boolean).join("\n\n") + "\n";
}

/** `machine` is missing in a commit that this program did not make. */
export function readMessage(text: string): Required<Message> & { machine?: string } {
  const [subject, ...rest] = text.trim().split("\n\n");
  const values = (name: string): string[] =>
    (rest.at(-1) ?? "").split("\n").filter((line) => line.startsWith(`${name}: `))
      .map((line) => line.slice(name.length + 2));
  const machine = values(MACHINE_TRAILER).at(0);
  const body = (machine ? rest.slice(0, -1) : rest).join("\n\n");
  return { subject, body, candidates: values(CANDIDATE_TRAILER), machine };
}
