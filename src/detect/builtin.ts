/** The `builtin` engine, which cuts, matches, names and sifts with no model. @module */
import { cutSession } from "./cut/cut.ts";
import type { Engine } from "./engine.ts";
import { ProfileIndex } from "./match/index.ts";
import { profileOf } from "./match/profile.ts";
import { siftProfile } from "./rank/sift.ts";
import { titleOf } from "./title/title.ts";

export const BUILTIN: Engine = {
  name: "builtin",
  cut: (session) => Promise.resolve(cutSession(session)),
  title: (work) => Promise.resolve(titleOf(work)),
  prepare: () => Promise.resolve(),
  matcher: (known) => new ProfileIndex(known),
  sift: (run) => Promise.resolve(siftProfile(profileOf(run))),
};
