/** Sends a merge's losses to whoever should hear of them. @module */
import type { Host } from "../../system/host.ts";
import { type Losses, lossWarnings } from "./losses.ts";

export interface LossHost extends Host {
  /** Takes the losses in place of `warn`: a sync for its report, the worker to keep them. */
  onLosses?(losses: Losses): void;
}

export function tellLosses(host: LossHost, losses: Losses): void {
  if (host.onLosses) return host.onLosses(losses);
  for (const text of lossWarnings(losses, `${host.root}/ledger`)) host.warn?.(text);
}
