/**
 * Finds the flags and arguments that change a step's safety or meaning, such as `--force`.
 *
 * @module
 */

/** A flag with one of these words anywhere in its name. */
const GRAVE_WORD = new RegExp(
  "(?:^|-)(?:force|delete|remove|skip|allow|disable|unsafe|dangerously|insecure|prune|drop|purge" +
    "|reset|wipe|truncate|destroy|replace|recreate|overwrite|refresh|bypass|dry-?run|rollback)(?:-|$)",
);
const GRAVE_NAME = new RegExp(
  "^(?:no-(?:verify|hooks|gpg-sign|ff|backup|preserve-root|check-certificate|git-checks)" +
    "|ignore-scripts|simulate|pretend|noop|what-?if|fake|apply|execute|live|hard|soft|amend|cascade" +
    "|admin|auto-approve|mirror|squash|rebase|prod|production|abort|global|privileged|volumes|clean" +
    "|draft|prerelease|approve|request-changes|accept-data-loss|reverse|undo|permanent(?:ly)?)$",
);
/** These mean something only to some programs. */
const BY_VERB: readonly [RegExp, Record<string, string>][] = [
  [/^git push$/, { f: "--force", d: "--delete", n: "--dry-run" }],
  [/^git commit$/, { n: "--no-verify" }],
  [/^git tag$/, { f: "--force", d: "--delete" }],
  [/^git branch$/, { f: "--force", d: "--delete", D: "--delete" }],
  [/^git rm$/, { f: "--force", "--cached": "--cached" }],
  [/^git clean$/, { f: "--force", n: "--dry-run" }],
  [/^git worktree remove$|^(?:docker|podman) rmi?$/, { f: "--force" }],
  [/^(?:rsync|make)\b/, { n: "--dry-run" }],
  [/^(?:npm|pnpm|yarn|bun) (?:install|i|add)$/, { g: "--global" }],
  [/compose down$/, { v: "--volumes" }],
  [/^ansible/, { C: "--dry-run", "--check": "--dry-run" }],
  [/ (?:delete|prune|destroy|drop|remove|rm)$/, { a: "--all", A: "--all", "--all": "--all" }],
];
/** Programs whose long flags have one dash. */
const ONE_DASH = /^(?:terraform|tofu|terragrunt|packer|flyway)\b/;

/** What one argument of a command says of safety or meaning, in its long form. */
export function flagModifiers(verb: string, argument: string): string[] {
  if (verb === "git push" && /^[+:]\w/.test(argument)) {
    return [argument[0] === "+" ? "--force" : "--delete"];
  }
  if (/^[A-Z_]{1,40}=/.test(argument)) return variableModifiers(argument);
  // Dropping the names of branches that are gone loses nothing.
  if (verb === "git fetch") return [];
  if (!argument.startsWith("-") || /=(?:false|none)$/.test(argument)) return [];
  const flag = argument.split("=")[0];
  const name = flag.replace(ONE_DASH.test(verb) ? /^--?/ : /^--/, "");
  if (isGrave(name)) return [longForm(name)];
  const own = BY_VERB.find(([pattern]) => pattern.test(verb))?.[1] ?? {};
  return (/^-[a-zA-Z]{1,4}$/.test(flag) ? [...flag] : [flag]).flatMap((one) => own[one] ?? []);
}

/** The same for one argument of an MCP call, where many tools take the operation as an argument. */
export function argumentModifier({ option, text }: { option: string; text: string }): string[] {
  const name = option.replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase();
  if (text === "true" && isGrave(name)) return [longForm(name)];
  const operates = /^(?:action|operation|method|merge-method|event)$/.test(name);
  return operates && /^[\w-]{1,30}$/.test(text) ? [`--${name}=${text.toLowerCase()}`] : [];
}

/** The same for variables that a command is given, as in `DRY_RUN=1 ./deploy.sh`. */
export function variableModifiers(command: string): string[] {
  const given = /^(?:[A-Z_]{1,40}=\S{0,200}(?: |$)){1,8}/.exec(command)?.[0].trim().split(" ") ??
    [];
  return given.flatMap((variable) => {
    if (/^(?:HUSKY|LEFTHOOK)=0$/.test(variable)) return ["--no-verify"];
    const name = variable.split("=")[0].toLowerCase().replaceAll("_", "-");
    return isGrave(name) && !/=(?:0|false|no)?$|COLOR/.test(variable) ? [longForm(name)] : [];
  });
}

function isGrave(name: string): boolean {
  return !name.startsWith("-") && (GRAVE_WORD.test(name) || GRAVE_NAME.test(name));
}

function longForm(name: string): string {
  return name === "dryrun" ? "--dry-run" : `--${name}`;
}
