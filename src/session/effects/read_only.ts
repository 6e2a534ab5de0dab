/** Whether a command only looks. A command that is not known here is taken to change things. @module */
import { hasOption, operandsOf, setOf, valuesOf } from "../shell/words.ts";
import { cmdletLooks } from "../shell/powershell.ts";
import { operandsAfterOptions, verbOf } from "../shell/verb.ts";

const LOOKERS = setOf(
  "grep egrep fgrep zgrep rg ag ack cat zcat bat head tail less more ls ll la eza tree wc file stat " +
    "du df ps top pgrep lsof netstat ss which whereis type command pwd env printenv date cal man " +
    "echo printf jq column uniq diff cmp comm cut tr nl tac rev paste fold expand seq od xxd " +
    "hexdump strings base64 basename dirname realpath readlink md5 md5sum shasum sha1sum sha256sum " +
    "cksum whoami id groups hostname uname uptime free nproc sw_vers dig nslookup host ping cd " +
    "pushd popd true false : test [ sleep wait read export set unset local declare exit return " +
    "break continue shift expr bc history jobs journalctl otool nm ldd cloc tokei xargs pbpaste " +
    // These write only the files that `filesOf` lists.
    "sort tee yq",
);

const LOOKING_VERBS = new RegExp(
  "^(?:" + [
    "git(?: (?:log|show|status|diff|blame|annotate|grep|shortlog|describe|rev-parse|rev-list|" +
    "ls-files|ls-tree|ls-remote|cat-file|show-ref|show-branch|for-each-ref|merge-base|merge-tree|" +
    "name-rev|diff-tree|diff-index|diff-files|range-diff|cherry|check-ignore|check-attr|" +
    "count-objects|fsck|verify-commit|verify-tag|whatchanged|var|help|version|remote|" +
    "reflog(?! (?:expire|delete))(?: \\S+)?|\\S+ (?:list|show|get-url|status|log)))?",
    "(?:gh|glab) (?:status|version|search \\S+|\\S+ (?:view|list|ls|status|diff|checks|watch|get))",
    "(?:kubectl|oc) (?:get|describe|logs|top|explain|version|diff|events|api-resources|cluster-info|" +
    "config (?:view|get-\\S+|current-context)|rollout (?:status|history)|auth can-i)",
    "(?:docker|podman|docker-compose)(?: \\S+)? (?:ps|ls|images|logs|inspect|version|info|stats|top|" +
    "history|df|config|diff)",
    "helm (?:list|ls|status|get|history|show|search|template|version|repo list)",
    "(?:terraform|tofu) (?:plan|show|output|version|(?:state|workspace) (?:list|show))",
    "(?:npm|pnpm|yarn) (?:ls|list|view|info|show|outdated|why|explain|whoami|search|root|config (?:get|list))",
    "(?:pip3?|uv pip|poetry|conda|gem|brew|apt|dnf|yum) (?:show|list|freeze|info|search|outdated)",
    "go (?:doc|list|version|mod (?:graph|why))|cargo (?:tree|metadata|search)",
    "mise (?:ls|list|tasks|which|where|current|doctor)|tmux (?:ls|list-\\S+|capture-pane)",
    "systemctl (?:status|show|cat|is-\\S+|list-\\S+)",
    "aws \\S+ (?:ls|tail|(?:describe|list|get)-\\S+)",
  ].join("|") + ")$",
);

/** The HTTP method of a `gh api`, `curl` or `wget` call. Sending fields implies POST. */
export function methodOf(program: string, args: string[]): string {
  const named = valuesOf(args, "-X --method --request").at(-1);
  if (named) return named.toUpperCase();
  if (program === "curl" && hasOption(args, "-G --get")) return "GET";
  const sends = program === "curl"
    ? hasOption(args, "-d -F -T") || args.some((arg) => /^--(?:data|form|json|upload)/.test(arg))
    : args.some((arg) => /^(?:-[fF]|--(?:raw-)?field|--input|--post-|--body-)/.test(arg));
  return sends ? "POST" : "GET";
}

function requestLooks(program: string, args: string[]): boolean {
  if (args.includes("graphql")) {
    const query = args.find((arg) => /^(?:-[fF]|--[a-z-]+=)?query=/.test(arg)) ?? "";
    return /query=\s*(?:query\b|\{)/.test(query) && !/\bmutation\b/.test(query);
  }
  return /^(?:GET|HEAD|OPTIONS)$/.test(methodOf(program, args));
}

const LISTING = "--list --contains --no-contains --merged --no-merged --points-at";

/** Git commands that list or change, by their arguments. `undefined` for any other. */
function gitLooks([name, ...operands]: string[], all: string[]): boolean | undefined {
  const args = all.slice(all.indexOf(name) + 1);
  const names = operandsOf(args, "--sort --format");
  switch (name) {
    case "branch":
      return !hasOption(
        args,
        "-d -D -m -M -c -C -u --delete --move --set-upstream-to --unset-upstream",
      ) &&
        (names.length === 0 || hasOption(args, `-l -a -r ${LISTING}`));
    case "tag":
      return !hasOption(args, "-d --delete") &&
        (names.length === 0 || hasOption(args, `-l -n -v ${LISTING}`));
    case "config":
      if (args.some((arg) => /^(?:--get|--list$|-l$|get$|list$)/.test(arg))) return true;
      return operandsOf(args, "-f --file").length === 1 &&
        !args.some((arg) => /^(?:--unset|--remove-section|--edit$|edit$)/.test(arg));
    case "symbolic-ref":
      return operands.length === 1 && !hasOption(args, "-d --delete");
    case "clean":
      return hasOption(args, "-n --dry-run");
    case "apply":
      return hasOption(args, "--check --stat");
  }
}

const LOOKING_SQL = /^\s*(?:select|show|explain|describe|\\d|\\l|\.tables|\.schema)/i;
const CHANGING_SQL = /\b(?:insert|update|delete|drop|alter|create|truncate|into|grant)\b/i;
export const SQL_CLIENTS = setOf("psql mysql mariadb sqlite3 duckdb");

/** Inline code, such as `python3 -c`, that calls nothing but what parses and prints. */
function inlineCodeLooks(code: string): boolean {
  const imported = [...code.matchAll(/\b(?:import|from) ([\w, ]{1,100})/g)]
    .flatMap(([, names]) => names.split(/[, ]+/));
  return /\bsys\.stdin\b|\bjson\.load/.test(code) &&
    imported.every((name) => /^(?:json|sys|re|collections|datetime|import|Counter|)$/.test(name)) &&
    !/\b(?:exec|eval|__import__)\(|\.write|\.dump\(|["'][wax]b?\+?["']\)/.test(code);
}

/** Redirects and the commands of `find -exec` are not looked at here. */
export function onlyLooks(program: string, args: string[]): boolean {
  // A saved plan to destroy changes nothing itself, but it is what the next `apply` does.
  if (/^(?:terraform|tofu)$/.test(program) && args.includes("-destroy")) return false;
  if (LOOKERS.has(program) || cmdletLooks(program)) return true;
  if (args.length === 1 && /^(?:--version|version)$/.test(args[0]) && program !== "make") {
    return true;
  }
  if (args.length <= 4 && args.at(-1) === "--help") return true;
  if (SQL_CLIENTS.has(program)) {
    return args.some((arg) => LOOKING_SQL.test(arg)) && !args.some((arg) => CHANGING_SQL.test(arg));
  }
  const command = { program, args };
  switch (program) {
    case "find":
      return !args.some((arg) => /^-(?:delete|fprint\w?|fls)$/.test(arg));
    case "fd":
      return true;
    case "sed":
    case "gsed":
      return !hasOption(args, "-i --in-place");
    case "awk":
    case "gawk":
      return !args.some((arg) => /^inplace$|\bsystem ?\(|\bprintf?\b[^;}]{0,200}[>|] ?"/.test(arg));
    case "curl":
      return requestLooks(program, args) && !hasOption(args, "-O --remote-name");
    case "wget":
      return requestLooks(program, args) &&
        args.some((arg) => /^(?:-\w{0,4}O-|-|--spider)$/.test(arg));
    case "tar":
      return /^(?:-?[a-z]{0,4}t[a-z]{0,4}|--list)$/.test(args[0] ?? "");
    case "unzip":
      return hasOption(args, "-l -p");
    case "gofmt":
      return !hasOption(args, "-w");
    case "python":
    case "python3":
      return args[0] === "-c"
        ? inlineCodeLooks(args[1] ?? "")
        : args[1] === "json.tool" && operandsOf(args.slice(2), "--indent").length < 2;
    case "az":
    case "gcloud":
      return operandsOf(args).slice(0, 4).some((word) => /^(?:list|show|describe)$/.test(word));
    case "git": {
      const verdict = gitLooks(operandsAfterOptions(command), args);
      if (verdict !== undefined) return verdict;
    }
  }
  const verb = verbOf(command);
  if (verb === "gh api" || verb === "glab api") return requestLooks(program, args);
  return verb === "go env" ? !hasOption(args, "-w -u") : LOOKING_VERBS.test(verb);
}
