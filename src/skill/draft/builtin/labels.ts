/** Says in plain words what a step is for, where its command is one of git or of a forge. @module */
import type { DraftStep } from "./draft_step.ts";
import { BRANCHES_OFF, MAIN, resumes, runsWith } from "./uses.ts";

const TO_MAIN = new RegExp(`git (?:checkout|switch) ${MAIN}\\b`);
/** Each pattern is tried on the step's verb, a line break and its text. */
const LABELS: readonly [RegExp, string][] = [
  [/^git status\n/, "See what is changed, and on which branch"],
  [/^git branch\n.* --show-current/, "See which branch this is"],
  [/^git (?:log|diff|show)\n/, "See what has changed"],
  [/^git (?:fetch|pull)\n/, "Get the latest from the remote"],
  [BRANCHES_OFF, "Start a branch"],
  [new RegExp(`${TO_MAIN.source}$`), "Go to the main branch"],
  [/^git branch\n.* -m /, "Name the branch for this work"],
  [
    /^git \S+\n.* --continue\b|^git commit\n.*\bcommit --no-edit$/,
    "Whenever it stops at a conflict, resolve and stage the files, then go on",
  ],
  [/^git add\n.* (?:-A|\.)$/, "Make sure that all changes are this task's, and stage them"],
  [/^git add\n/, "Stage the changes"],
  [/^git commit\n.* --amend\b/, "Amend the last commit"],
  [/^git commit\n/, "Commit"],
  [/^git push\n.* (?:--delete|-d) /, "Delete it on the remote"],
  [
    new RegExp(`^git push\\n.* ${MAIN}(?: |$)`),
    "Push, if you are on that branch; on another, ask the user",
  ],
  [/^git push\n/, "Push"],
  [/^(?:gh pr|glab mr) create\n/, "Open the pull request"],
  [/^(?:gh pr|glab mr) merge\n/, "Merge the pull request, once its checks pass"],
  [/^(?:gh pr|glab mr) list\n/, "Find the pull request"],
  [/^(?:gh pr|glab mr) (?:view|diff)\n/, "Look at the pull request"],
  [/^(?:gh pr|glab mr) (?:comment|note)\n/, "Comment on the pull request"],
  [/^gh (?:pr checks\n.* --watch|run watch\n)/, "Wait for the checks, and fix any that fail"],
  [/^gh pr checks\n/, "See which checks pass and which fail"],
  [/^gh run list\n/, "Find the workflow's run"],
  [/^gh run view\n.* --log/, "Read the log, and find the cause of the failure"],
  [/^(?:gh|glab) issue view\n/, "Read the issue"],
  [/^GET \S+\/pulls\/\*\/comments\n/, "Read the review comments on the code"],
  [/^GET \S+\/pulls\/\*\/reviews\n/, "Read the reviews themselves"],
  [/^GET \S+\/issues\/\*\/comments\n/, "Read the discussion"],
  [/^GET graphql\n[^]*\breviewThreads\b/, "Read the review threads"],
  [
    /^POST \S+\/pulls\/\*\/comments\b/,
    "Reply to each review comment with what was done, or why nothing was",
  ],
  [/^POST graphql[^]*\bresolveReviewThread\b/, "Resolve each thread that is dealt with"],
];

export function labelOf(
  { verb, text, purpose, uses }: DraftStep,
  earlier: readonly DraftStep[] = [],
): string | undefined {
  if (verb === "git pull" && earlier.some((step) => /^(?:gh pr|glab mr) create$/.test(step.verb))) {
    return "Once the pull request is merged, switch to the main branch and update it";
  }
  const fromMain = uses.filter(({ turn }) => turn.steps.some((step) => TO_MAIN.test(step.text)));
  if (BRANCHES_OFF.test(text) && runsWith(fromMain) * 2 >= runsWith(uses)) {
    return "Start a branch from the main branch";
  }
  return LABELS.find(([pattern]) => pattern.test(`${verb}\n${text}`))?.[1] ??
    (purpose === "check" ? "Check the work, and fix what fails" : undefined);
}

/** What the changes to the code are for, going by what was read before them. */
export function changeLabel(earlier: readonly DraftStep[], all = earlier): string {
  const read = earlier.map((step) => labelOf(step)).join("\n");
  if (earlier.some(({ verb }) => /^git (?:merge|rebase|cherry-pick)$/.test(verb))) {
    const isConcluded = all.some(({ verb, uses }) =>
      verb === "git commit" || resumes(uses[0].action)
    );
    return "If there are conflicts, read both sides of each and keep what both meant" +
      (isConcluded ? "" : ", then stage the files and conclude the merge or rebase");
  }
  if (/^Read the review/m.test(read)) {
    return "Check each comment against the code, and fix what is valid";
  }
  return /^Read the log/m.test(read)
    ? "Fix that cause"
    : "Read the files concerned, and make the changes that are called for";
}

/** The step in a few words, for a description. Looking and staging go without saying. */
export function gistOf(step: DraftStep, earlier: readonly DraftStep[]): string | undefined {
  const { kind, text, verb, purpose } = step;
  if (kind === "edit") {
    return `update ${text.includes("<") ? `a file in ${text.replace(/[^/]*$/, "")}` : text}`;
  }
  if (kind === "write") {
    return text.includes("<") ? `add a file to ${text.replace(/[^/]*$/, "")}` : `write ${text}`;
  }
  if (kind === "code") {
    return changeLabel(earlier).startsWith("Read")
      ? "make the changes"
      : changeLabel(earlier).startsWith("If")
      ? "resolve conflicts"
      : "fix what is wrong";
  }
  if (purpose === "look" || /^git (?:add|fetch|pull|branch|checkout|switch)$/.test(verb)) {
    return undefined;
  }
  const label = purpose === "check"
    ? undefined
    : labelOf(step)?.split(/,| with | that | on the | themselves/)[0].toLowerCase();
  if (label) return /^(?:see|find|look|whenever)/.test(label) ? undefined : label;
  if (kind === "mcp") return `call ${verb.split(" ").at(-1)}`;
  if (purpose === "check") return "check the work";
  return purpose === "change" && kind !== "program" ? `use ${verb}` : undefined;
}
