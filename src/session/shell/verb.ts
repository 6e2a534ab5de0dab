/** Names what a command does, without its inputs: "git commit", "npm run build". @module */
import type { ShellCommand } from "./parse.ts";
import { operandsOf, setOf } from "./words.ts";

type Words = Pick<ShellCommand, "program" | "args">;

/** Options that may come before a subcommand and take a value. */
const VALUED = new Map(Object.entries({
  git: "-C -c --git-dir --work-tree",
  gh: "-R --repo",
  kubectl: "-n --namespace --context --kubeconfig -f -l -o -c",
  helm: "-n --namespace --kube-context",
  docker: "-H --context -f --file -p --project-name --profile --env-file",
  "docker-compose": "-f --file -p",
  aws: "--profile --region --output --endpoint-url",
  npm: "--prefix -w --workspace",
  pnpm: "-C --dir -F --filter",
  yarn: "--cwd",
  npx: "-p --package",
  uv: "--with --python --project --directory",
  make: "-C -f -j",
  go: "-C",
}));

const ONE_LEVEL = setOf(
  "git npm pnpm yarn bun deno npx bunx uvx go cargo rustup make just task rake mise pip pip3 pipx " +
    "uv poetry pdm hatch conda bundle gem composer mix dotnet swift mvn gradle ./gradlew ./mvnw " +
    "docker podman docker-compose kubectl oc helm terraform tofu pulumi brew apt apt-get dnf yum " +
    "systemctl launchctl golangci-lint ruff pre-commit goreleaser vercel fly flyctl wrangler " +
    "firebase supabase prisma rails flutter tmux jj hg svn nix bazel turbo nx alembic twine",
);
const TWO_LEVELS = setOf("gh glab aws az gcloud");
/** Subcommands that say little without the next word. */
const GROUPS = new RegExp(
  "^(?:git (?:stash|remote|worktree|submodule|bisect|lfs|notes|reflog)|" +
    "(?:npm|pnpm|yarn|bun|mise|uv|poetry|pdm|hatch|bundle|pipx) (?:run|run-script|exec|dlx)|" +
    "deno task|go (?:mod|tool|work)|uv (?:pip|tool)|(?:npm|pnpm|yarn) (?:config|cache)|" +
    "(?:docker|podman) (?:compose|image|container|volume|network|system|buildx|builder|context)|" +
    "kubectl (?:rollout|config|auth)|helm repo|(?:terraform|tofu) (?:state|workspace))$",
);
const INTERPRETER = /^(?:python[\d.]*|node|ruby|perl|php|bash|sh|zsh|tsx|ts-node)$/;
const NAME = /^@?[A-Za-z][\w:/-]{0,60}$/;

export function operandsAfterOptions({ program, args }: Words): string[] {
  return operandsOf(args, VALUED.get(program));
}

function scriptOf(args: string[]): string[] {
  if (args[0] === "-m") return args.slice(0, 2);
  const first = args.find((arg) => !arg.startsWith("-")) ?? "";
  return /^[\w./~-]{1,200}\.[a-z]{1,4}$/.test(first) ? [first] : [];
}

export function subcommandsOf(command: Words): string[] {
  const { program, args } = command;
  if (INTERPRETER.test(program)) return scriptOf(args);
  if (!ONE_LEVEL.has(program) && !TWO_LEVELS.has(program)) return [];
  const operands = operandsAfterOptions(command);
  const [first = "", second = ""] = operands.map((word) => word.replace(/(?<=\w)@[\w.^~-]*$/, ""));
  // The tasks of mix have dots in their names.
  if (!NAME.test(program === "mix" ? first.replaceAll(".", ":") : first)) return [];
  const deeper = TWO_LEVELS.has(program) ? first !== "api" : GROUPS.test(`${program} ${first}`);
  return deeper && NAME.test(second) ? [first, second] : [first];
}

export function verbOf(command: Words): string {
  return [command.program, ...subcommandsOf(command)].join(" ");
}
