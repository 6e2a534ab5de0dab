import { assertStringIncludes } from "@std/assert";
import { draftedRelease, releaseSkill } from "../support/adopted.ts";
import { clientTest } from "../support/clients.ts";

clientTest("Claude Code reads an adopted skill's $1 as it was drafted", async (box, clients) => {
  const { id, draft, adopt } = await draftedRelease(box);
  const command = "awk '{print $0, $1}' $ARGUMENTS";
  draft(releaseSkill(id, `\n${command}\n`));
  await adopt("--apply");
  const requests = await clients.session("claude-code", "/release one two");
  assertStringIncludes(requests.join(), command);
});
