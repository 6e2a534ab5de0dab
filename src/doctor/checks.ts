/** The checks of `doctor`. To add one, add its facts in facts.ts and a row to `CHECKS`. @module */
import { isPersonalKind } from "../session/scrub/scrub.ts";
import { counted } from "../system/plural.ts";
import { shellQuote } from "../text/shell_quote.ts";
import { judgeAgents } from "./agents.ts";
import type { Facts } from "./facts.ts";
import { type Finding, minutesBetween, note, ok, problem, when } from "./finding.ts";
import { judgeEvents, judgeHooks } from "./hook_checks.ts";

interface Check {
  name: string;
  judge(facts: Facts): Finding[];
}

const FAULT_DAYS = 7;
const FOLD_NOW = "skill-ledger fold-pending --now";

function judgeBuild({ version, runtime: { deno, target } }: Facts): Finding[] {
  const text = `skill-ledger ${version} on Deno ${deno}, ${target}`;
  if (!deno.startsWith("1.")) return [ok(text)];
  const why = "That Deno gets no security fixes; a build that can download today's uses it.";
  return [note(`${text}. ${why}`)];
}

function judgeRoot({ root, rootError }: Facts): Finding[] {
  if (!rootError) return [ok(root)];
  const fix = "Make it a folder that you can write, or set SKILL_LEDGER_ROOT.";
  return [problem(`Cannot write to ${root}: ${rootError}`, fix)];
}

function judgeUnreadable({ rootError, unreadable = [] }: Facts): Finding[] {
  if (rootError) return [];
  const fix = "Make it readable, or move it away; the checks below could not look at it.";
  return unreadable.map((error) => problem(`Cannot read part of the data folder: ${error}`, fix));
}

function judgeSettings({ settingsError, unknownSettings }: Facts): Finding[] {
  if (settingsError) return [problem(settingsError, `Once it is fixed: ${FOLD_NOW}`)];
  return unknownSettings.map((name) =>
    problem(
      `config.json has "${name}", which is not a setting and has no effect.`,
      "Correct or remove it; `skill-ledger config` lists the names.",
    )
  );
}

function judgeFallbackVariables({ borrowed }: Facts): Finding[] {
  const named = (used: boolean) =>
    Object.keys(borrowed).filter((name) => borrowed[name] === used).join(", ");
  return [
    ...(named(true)
      ? [ok(`Used where skill-ledger has no value of its own: ${named(true)}.`)]
      : []),
    ...(named(false)
      ? [note(`Not used, since they fit only skill-plus-plus: ${named(false)}.`)]
      : []),
  ];
}

function judgeFolds({ lastFold, open, due, now }: Facts): Finding[] {
  const last = ok(`Last fold: ${when(lastFold, now)}. Open sessions: ${open}.`);
  return due > 0 ? [last, note(`Ended sessions not yet folded: ${due}.`, FOLD_NOW)] : [last];
}

function judgeHeld({ held }: Facts): Finding[] {
  if (held.length === 0) return [ok("No session is held.")];
  return [...new Set(held.map(({ reason }) => reason))].map((reason) => {
    const ids = held.filter((hold) => hold.reason === reason).map(({ session }) => session);
    const named = ids.slice(0, 3).join(", ") + (ids.length > 3 ? ", …" : "");
    return problem(`${ids.length} held (${named}): ${reason}`, `Once that is fixed: ${FOLD_NOW}`);
  });
}

function judgeEngine({ engine, ollama }: Facts): Finding[] {
  if (!ollama) return [];
  const isReady = !ollama.problem;
  if (!engine) {
    const pick = isReady ? "ollama, if its models pass their test" : "builtin";
    return [ok(`Not chosen yet; the first use picks ${pick}.`)];
  }
  if (engine === "builtin") {
    const offer = `builtin. Ollama is available at ${ollama.url}, with its models.`;
    return [
      isReady
        ? note(
          offer,
          "If they pass `skill-ledger doctor --models`: skill-ledger config engine ollama",
        )
        : ok("builtin"),
    ];
  }
  if (isReady) {
    return [ok(`ollama at ${ollama.url}, with ${ollama.local_model} and ${ollama.embed_model}`)];
  }
  return [problem(ollama.problem!, "Or do without it: skill-ledger config engine builtin")];
}

function judgeLedger({ ledger }: Facts): Finding[] {
  if (ledger.problems.length > 0) return ledger.problems.map((text) => problem(text));
  if (!ledger.exists) return [note("There is no ledger yet.", "skill-ledger import")];
  return [ok(`Sound. Runs: ${ledger.runs}.`)];
}

function judgeOldHistories({ oldHistories }: Facts): Finding[] {
  return oldHistories.map((folder) =>
    note(
      `${folder} is a history that was moved aside. It holds even what was forgotten since.`,
      `Once all is well: rm -rf ${shellQuote(folder)}`,
    )
  );
}

function judgeSigning({ ledger, root }: Facts): Finding[] {
  if (!ledger.unsigned) return [];
  const fix = "Unlock git's signing key, or run: " +
    `git -C ${shellQuote(`${root}/ledger`)} config commit.gpgsign false`;
  return [note("The last commit is unsigned, although commit.gpgsign is on.", fix)];
}

function judgePrivacy({ ledger: { unscrubbed } }: Facts): Finding[] {
  if (!unscrubbed) return [];
  const { files, messages, kinds, inHistory } = unscrubbed;
  const purge = "skill-ledger scrub --purge --apply";
  if (kinds.length === 0) {
    const old = "The files are scrubbed, but git's history keeps their old text.";
    return [inHistory ? note(old, purge) : ok("Today's rules find nothing to redact.")];
  }
  const places = [
    ...files > 0 ? [counted(files, "file")] : [],
    ...messages > 0 ? [counted(messages, "commit message")] : [],
  ];
  const named = kinds.map((kind) => kind === "user" ? "user name in a path" : kind);
  const text = `Today's rules would redact text in ${places.join(" and ")}: ${named.join(", ")}.`;
  const fix = files > 0 ? "skill-ledger scrub (then add --apply, and --purge for history)" : purge;
  return [kinds.every(isPersonalKind) ? note(text, fix) : problem(text, fix)];
}

function judgeFaults({ faults, log, now }: Facts): Finding[] {
  const last = faults.at(-1);
  if (!last || minutesBetween(last.at, now) > FAULT_DAYS * 24 * 60) {
    return [ok(`None in the last ${FAULT_DAYS} days.`)];
  }
  return [note(`Last fault, ${when(last.at, now)}: ${last.text}`, `If it recurs, read ${log}`)];
}

export const CHECKS: readonly Check[] = [
  { name: "data", judge: judgeRoot },
  { name: "data", judge: judgeUnreadable },
  { name: "settings", judge: judgeSettings },
  { name: "settings", judge: judgeFallbackVariables },
  { name: "agents", judge: judgeAgents },
  { name: "hooks", judge: judgeHooks },
  { name: "hooks", judge: ({ limits }) => limits },
  { name: "events", judge: judgeEvents },
  { name: "folds", judge: judgeFolds },
  { name: "held", judge: judgeHeld },
  { name: "engine", judge: judgeEngine },
  { name: "ledger", judge: judgeLedger },
  { name: "ledger", judge: judgeOldHistories },
  { name: "ledger", judge: judgeSigning },
  { name: "privacy", judge: judgePrivacy },
  { name: "faults", judge: judgeFaults },
  { name: "build", judge: judgeBuild },
];

export function judge(facts: Facts): (Finding & { check: string })[] {
  return CHECKS.flatMap(({ name, judge }) => judge(facts).map((one) => ({ check: name, ...one })));
}
