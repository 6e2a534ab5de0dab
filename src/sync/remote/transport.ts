/** The little that sync needs of a remote, however it is reached. @module */
import { UserError } from "../../system/errors.ts";
import { isBranchName } from "./address.ts";

export interface Branches {
  /** Each branch's commit, by name. */
  tips: Map<string, string>;
  /** The default branch. In an empty repository it has a name but no commit. */
  head?: string;
}

export interface Transport {
  list(): Promise<Branches>;
  /** Brings a branch into the scratch repository, and gives its commit. */
  fetch(branch: string, have: string | null): Promise<string>;
  /** Never forced. `edge` are the commits that the remote has and the outgoing ones build on. */
  push(commit: string, branch: string, edge: string[]): Promise<void>;
}

export class RemoteTimeout extends UserError {
  constructor(url: string, seconds: number) {
    super(
      `${url} did not finish within ${seconds} s; try again later, or raise the sync_timeout setting.`,
    );
  }
}

/** Every machine comes to the same branch, even when the remote's default one was never made. */
export function chooseBranch({ tips, head }: Branches, remembered?: string): string {
  const names = [remembered, head, "main", "master", ...[...tips.keys()].sort()]
    .filter((name): name is string => name !== undefined && isBranchName(name));
  return names.find((name) => tips.has(name)) ?? names[0];
}
