/** Tells a run that matching can judge by its steps alone. @module */
import { isFocused, type Profile } from "../match/profile.ts";

/** Its own commands and named files were the work, with next to no coding around them. */
export function isWorkOfSteps(profile: Profile): boolean {
  return isFocused(profile) && profile.files <= 1 && profile.changes.length > 0;
}
