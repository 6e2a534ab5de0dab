/** Turns a shell line into the plain list of commands that it runs. Nothing is ever run. @module */
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { memoised } from "../../text/memo.ts";
import { WINDOWS_PATH } from "./powershell.ts";
import { setOf, unwrap } from "./words.ts";

export interface ShellCommand {
  /** Past any wrapper, such as `sudo`, `env` or `xargs`. A script keeps its path. */
  program: string;
  /** Without their quotes. Variables and substitutions stay as written. */
  args: string[];
  /** The command as written, without a heredoc's body. */
  text: string;
  /** Files that it redirects to, devices aside. */
  writes: string[];
  /** Files that it redirects from. */
  reads: string[];
  /** It gets its input from a pipe. */
  piped: boolean;
  /** The line can succeed although this command fails, as in `make | tail` or `make; ls`. */
  masked?: boolean;
  /** It runs inside a loop, a branch, an `||` or a script given to a shell, and not as it stands. */
  enclosed?: boolean;
}

/** What a command inherits from the constructs around it. */
interface Context extends Pick<ShellCommand, "writes" | "reads" | "piped"> {
  masked: boolean;
  enclosed?: boolean;
  source: string;
  depth: number;
}

/** The program of a line that is too long or too deep to read. Nothing is known of its effects. */
export const UNREADABLE = "(unreadable)";

const MAX_DEPTH = 200;
/** Twice what is ever captured. The parser takes quadratic time on some unclosed brackets. */
const MAX_LENGTH = 8_000;
const SHELLS = setOf("bash sh zsh dash ksh");
const CONTROL = setOf("While For ArithmeticFor Select If Case Function Subshell BraceGroup");
const ENCLOSED = { enclosed: true };
const DEVICE = /^\/dev\/(?:null|std(?:in|out|err)|tty|fd\/\d+|zero|u?random)$|^[<>]\(/;

function withRedirects(context: Context, redirects: readonly Redirection[]): Context {
  const writes = [...context.writes];
  const reads = [...context.reads];
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !redirect.target) continue;
    const { operator, target: { value } } = redirect;
    if (DEVICE.test(value) || (operator.endsWith("&") && /^(?:\d+|-)$/.test(value))) continue;
    (operator.includes(">") ? writes : reads).push(value);
  }
  return { ...context, writes, reads };
}

/** The script that `bash -c`, `eval` or `bash <<EOF` is given. */
function inlineScript(program: string, args: string[], node: Command): string | undefined {
  if (program === "eval") return args.join(" ");
  if (!SHELLS.has(program)) return undefined;
  const flag = args.findIndex((arg) => /^-[a-z]{0,6}c$/.test(arg));
  if (flag >= 0) return args[flag + 1];
  if (args.some((arg) => !arg.startsWith("-"))) return undefined;
  return node.redirects.find((redirect) => redirect.type === "HereDoc")?.body.text;
}

function addCommand(node: Command, outer: Context, found: ShellCommand[]): void {
  const substitution = { ...outer, writes: [], reads: [], piped: false, masked: true };
  forEachChild(node, (child) => walk(child, substitution, found));
  const context = withRedirects(outer, node.redirects);
  const { writes, reads, piped, masked } = context;
  if (!node.name && writes.length === 0) return;
  const words = [...node.name ? [node.name] : [], ...node.args]
    .map((word) => word.type === "Word" && !WINDOWS_PATH.test(word.text) ? word.value : word.text);
  const [program, ...args] = unwrap(node.name ? words : [":", ...words]);
  const script = inlineScript(program, args, node);
  const before = found.length;
  if (script) {
    // Each level is parsed anew, so these count for more than other nesting.
    walk(
      parse(script),
      { ...context, enclosed: true, source: script, depth: context.depth + 20 },
      found,
    );
  }
  if (found.length > before) return;
  const text = context.source.slice(node.pos, node.end);
  found.push({
    program,
    args,
    text,
    writes,
    reads,
    piped,
    masked,
    ...context.enclosed && { enclosed: true },
  });
}

function walk(node: SyntaxNode, outer: Context, found: ShellCommand[]): void {
  if (outer.depth > MAX_DEPTH) throw new RangeError("The line is nested too deeply");
  const context = { ...outer, depth: outer.depth + 1 };
  const visit = (child: SyntaxNode, change?: Partial<Context>) =>
    walk(child, change ? { ...context, ...change } : context, found);
  const maskedIf = (hidden: boolean) => ({ masked: context.masked || hidden });
  switch (node.type) {
    case "Command":
      return addCommand(node, context, found);
    case "Redirected":
      node.redirects.forEach((redirect) => visit(redirect));
      return visit(node.command, withRedirects(context, node.redirects));
    case "Pipeline": {
      const strict = /^set -\w{0,4}o pipefail/.test(context.source);
      return node.commands.forEach((command, index) =>
        visit(command, {
          piped: context.piped || index > 0,
          ...maskedIf(!strict && index < node.commands.length - 1),
        })
      );
    }
    case "AndOr": {
      const lastFallback = node.operators.lastIndexOf("||");
      return node.commands.forEach((command, index) =>
        visit(command, { ...maskedIf(index <= lastFallback), ...lastFallback >= 0 && ENCLOSED })
      );
    }
    case "Script":
    case "CompoundList": {
      const source = (node.type === "Script" && node.source) || context.source;
      return node.commands.forEach((statement, index) =>
        visit(statement, {
          source,
          ...maskedIf(index < node.commands.length - 1 || !!statement.background),
        })
      );
    }
    default:
      forEachChild(node, (child) => visit(child, CONTROL.has(node.type) ? ENCLOSED : undefined));
  }
}

/**
 * Every command of a line in the order that they start, so a substitution comes before the command
 * that holds it. Broken syntax gives what can be read. The result is shared: do not change it.
 */
export const parseShell: (line: string) => ShellCommand[] = memoised((line) => {
  const plain = { writes: [], reads: [], piped: false, masked: false };
  const found: ShellCommand[] = [];
  try {
    if (line.length > MAX_LENGTH) throw new RangeError("The line is too long");
    walk(parse(line), { ...plain, source: line, depth: 0 }, found);
  } catch {
    found.push({ ...plain, program: UNREADABLE, args: [], text: line });
  }
  return found;
});
