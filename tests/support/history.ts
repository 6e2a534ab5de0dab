/** Puts sessions where Claude Code keeps them, in a home that skill-ledger has never run in. @module */
import { rotation } from "./finder.ts";
import type { Sandbox } from "./sandbox.ts";
import { edit, release, type Script, transcript } from "./transcript.ts";

export function leave(box: Sandbox, ...scripts: Script[]) {
  box.write("shop/package.json", "{}");
  for (const script of scripts) {
    const text = transcript({ cwd: `${box.home}/shop`, ...script });
    box.write(`.claude/projects/shop/${script.id}.jsonl`, text);
  }
}

export const RELEASES = ["1.0.0", "1.1.0", "2.0.0"].map((version, at) => (
  { ...release(`r${at}`, version), day: `2026-03-0${at + 1}` }
));

/** One job in words so unlike that only a model groups them. */
export const ROTATIONS = [0, 1, 2, 3].map(rotation);

export function keysSkill(command = "keyctl generate --label <label>", more = "") {
  return "---\nname: rotate-keys\ndescription: Rotate the signing keys. Use when keys expire.\n---\n\n" +
    `## Steps\n\n\`\`\`sh\n${command}\nkeyctl activate <label>\n\`\`\`\n${more}`;
}

/** Enough unrelated talk that a model's question about it takes several pages. */
export function wordySessions(): Script[] {
  return Array.from({ length: 6 }, (_, n) => ({
    id: `wordy-${n}`,
    events: Array.from({ length: 12 }, (_, at) => [
      `Topic ${n}-${at} ${`word${n}x${at} `.repeat(60)}`,
      edit(`src/f${n}_${at}.ts`),
    ]).flat(),
  }));
}
