/** Who is behind a decision, and how a commit says so. @module */
import type { CommitObject } from "isomorphic-git";
import { shellQuote } from "../text/shell_quote.ts";
import { oneLine } from "../text/shorten.ts";
import { statOf } from "../system/files.ts";
import type { Host } from "../system/host.ts";
import { type GitConfig, isOn, readGitConfig } from "./git/config.ts";
import type { Person } from "./git/repo.ts";
import { signCommit } from "./git/sign.ts";

const MACHINE_TRAILER = "Machine";
const CANDIDATE_TRAILER = "Candidate";
const MOST_TRAILERS = 50;

/** The ledgers whose commits could not be signed. One command tries, and warns, only once. */
const unsigned = new Set<string>();

function plain(text = ""): string {
  return oneLine(text.replace(/[<>]/g, ""), 100);
}

/** The person that git would name. Git is asked only once something is to be written. */
export class Identity implements Person {
  readonly machine: string;
  readonly #repo: string;
  #read?: { inRepo: boolean; config: GitConfig };

  constructor(
    private readonly host: Host,
    machine: string,
  ) {
    this.machine = plain(machine) || "unnamed";
    this.#repo = `${host.root}/ledger`;
  }

  /** An `[includeIf]` applies only once the repository exists. */
  get #config(): GitConfig {
    const inRepo = this.#read?.inRepo || statOf(`${this.#repo}/.git`) !== null;
    if (this.#read?.inRepo !== inRepo) {
      this.#read = { inRepo, config: readGitConfig(this.host, this.#repo) };
    }
    return this.#read.config;
  }

  #given(role: "author" | "committer", key: "name" | "email"): string {
    return plain(
      this.host.env[`GIT_${role}_${key}`.toUpperCase()] || this.#config.get(`${role}.${key}`) ||
        this.#config.get(`user.${key}`),
    );
  }

  get name(): string {
    return this.#given("author", "name") || plain(this.host.env.USER) || "skill-ledger";
  }

  get email(): string {
    return this.#given("author", "email") || plain(this.host.env.EMAIL) || "skill-ledger@localhost";
  }

  get committer(): Person {
    return {
      name: this.#given("committer", "name") || this.name,
      email: this.#given("committer", "email") || this.email,
    };
  }

  get wantsSigning(): boolean {
    return isOn(this.#config, "commit.gpgsign");
  }

  get signer(): Person["signer"] {
    if (unsigned.has(this.#repo) || !this.wantsSigning) return undefined;
    return (commit) => this.#sign(commit);
  }

  /** A key that is locked or missing must not stop the recording of work. */
  async #sign(commit: CommitObject): Promise<string | undefined> {
    const result = await signCommit(this.host, this.#repo, commit);
    if ("oid" in result) return result.oid;
    unsigned.add(this.#repo);
    this.host.warn?.(
      `The ledger's new commits are unsigned, although commit.gpgsign is on (${result.failure}); ` +
        `mend that, or run \`git -C ${shellQuote(this.#repo)} config commit.gpgsign false\`.`,
    );
  }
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
