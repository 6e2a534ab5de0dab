/** What every step of the guided path is given. @module */
import type { ModelOffer } from "../../guide/models.ts";
import type { Host } from "../../system/host.ts";
import type { Screen } from "./screen.ts";

export interface Visit {
  host: Host;
  screen: Screen;
  /** The preferred one first. */
  models: ModelOffer[];
}
