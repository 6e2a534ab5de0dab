/** What part a command plays in a task, which decides how much it says about the task. @module */

/**
 * - `look`: reads this machine or the web, as all work does.
 * - `query`: asks one particular service something.
 * - `check`: tests, lints, formats or builds.
 * - `upkeep`: a change that all work makes, such as editing code, staging and committing.
 * - `change`: any other change. These tell one procedure from another.
 */
export type Purpose = "look" | "query" | "check" | "upkeep" | "change";

const wordsIn = (list: string) => new Set(list.split(/\s+/));

const SERVICES = wordsIn(`gh glab kubectl helm docker podman terraform aws gcloud az psql mysql
  sqlite3 redis-cli systemctl journalctl fly heroku vercel`);
const TOOLCHAINS = wordsIn(`npm pnpm yarn bun deno make just mise task cargo go gradle gradlew mvn
  dotnet swift mix rake zig cmake bazel nx turbo composer flutter`);
const CHECKERS = wordsIn(`pytest unittest tox nox jest vitest mocha rspec phpunit ctest gotestsum
  eslint biome ruff flake8 pylint mypy pyright tsc golangci-lint staticcheck shellcheck rubocop
  prettier black isort gofmt goimports rustfmt pre-commit`);
const CHECK = /^(?:tests?|lint|fmt|format|check|typecheck|vet|clippy|build|compile)(?![a-z])/;
const HOUSEWORK = wordsIn(`mkdir touch chmod rm rmdir mv cp ln tee sed awk cat kill pkill wait
  mktemp uuidgen json.tool open source . xargs python node ruby perl bash sh zsh`);
const EVERYDAY = new RegExp(
  "^(?:git (?:add|commit|push|pull|fetch|checkout|switch|branch|stash|restore|mv|rm)\\b" +
    "|(?:npm|pnpm|yarn|bun|pip|bundle|mise) (?:install|ci|i|trust)$|go mod (?:tidy|download)|uv sync)",
);
/** These only start the program that is being worked on, or set up and clear its build. */
const TRIES_PROJECT = new RegExp(
  "^(?:(?:go|cargo|dotnet|swift|deno) run|(?:go|cargo|dotnet|make) clean|(?:terraform|tofu) init" +
    "|(?:npm|pnpm|yarn|bun) (?:run )?(?:start|dev))$",
);
const CHECKS_BY_NAME =
  /(?:^|\/)(?:tests?|lint|fmt|check|validate|verify|audit|doctor|smoke|e2e|coverage|bench)(?:[:.][\w:-]{1,30})?$/;
export const REPORTS = wordsIn(
  "list ls show status describe info logs history get current help whoami",
);

export function purposeOf(verb: string, readOnly: boolean): Purpose {
  const [program, ...rest] = verb.split(" ");
  const task = rest.find((word) => word !== "run" && word !== "task") ?? "";
  const script = (rest[0] ?? program).split("/").at(-1)!;
  if (CHECKERS.has(program) || (rest[0] === "exec" && CHECKERS.has(rest[1]))) return "check";
  if (TOOLCHAINS.has(program) && CHECK.test(task)) return "check";
  if (readOnly) return SERVICES.has(program) ? "query" : "look";
  if ((rest.length === 0 || HOUSEWORK.has(program)) && CHECK.test(script)) return "check";
  return HOUSEWORK.has(verb) || EVERYDAY.test(verb) ? "upkeep" : "change";
}

/** For a command that is not known to be harmless: what its last word says that it is for. */
export function purposeByName(verb: string): Purpose {
  const words = verb.split(" ");
  if (TRIES_PROJECT.test(verb)) return "upkeep";
  if (words[0] === "git") return "change";
  if (CHECKS_BY_NAME.test(words.at(-1)!) || /lint$/.test(words[0])) return "check";
  return words.length > 1 && REPORTS.has(words.at(-1)!) ? "query" : "change";
}
