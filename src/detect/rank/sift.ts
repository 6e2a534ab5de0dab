/** An opinion on work that was seen once: is it likely to be wanted again? @module */
import type { Opinion } from "../engine.ts";
import { isFocused, stepsIn } from "../match/compare.ts";
import type { Profile } from "../match/profile.ts";

export function siftProfile(profile: Profile): Opinion {
  const steps = stepsIn(profile);
  if (isFocused(profile) && steps.length > 0) {
    const listed = steps.slice(0, 3).join(", ");
    if (profile.asked > 0 && steps.length > 1) {
      return { hint: "method", why: `it was asked for, and has steps of its own (${listed})` };
    }
    if (profile.recoveries + profile.corrections > 0) {
      return { hint: "method", why: `it took a fix or a correction to get right (${listed})` };
    }
  }
  if (profile.product) {
    return { hint: "method", why: `it was asked for, and makes a ${profile.product} file` };
  }
  if (steps.length === 0 && profile.recoveries + profile.corrections === 0) {
    return { hint: "one-off", why: "it has only steps that any task has" };
  }
  return { hint: null, why: "one run does not show whether it will be wanted again" };
}
