/** The files that everyday programs read and write, as their arguments name them. @module */
import { hasOption, operandsOf, valuesOf } from "../shell/words.ts";

interface Files {
  writes: string[];
  reads: string[];
}

/** For programs whose first operand is a script or pattern, unless `-e` or `-f` gives it. */
function afterScript(args: string[], valued: string): string[] {
  const operands = operandsOf(args, `-e -f ${valued}`).filter((operand) => operand !== "");
  return args.includes("-e") || args.includes("-f") ? operands : operands.slice(1);
}

function named(program: string, args: string[]): Partial<Files> {
  const editedIf = (inPlace: boolean, files: string[]) =>
    inPlace ? { writes: files } : { reads: files };
  switch (program) {
    case "cat":
    case "bat":
    case "less":
    case "wc":
    case "nl":
    case "diff":
    case "cmp":
      return { reads: operandsOf(args) };
    case "head":
    case "tail":
      return { reads: operandsOf(args, "-n -c") };
    case "grep":
    case "rg":
      return { reads: afterScript(args, "-A -B -C -m -g -t --glob --type --include --exclude") };
    case "jq":
      return { reads: args.includes("--arg") ? [] : operandsOf(args).slice(1) };
    case "sed":
    case "gsed":
    case "yq":
      return editedIf(hasOption(args, "-i --in-place --inplace"), afterScript(args, ""));
    case "perl":
      return args.some((arg) => /^-[0-9pnl]{0,6}i/.test(arg))
        ? { writes: afterScript(args, "") }
        : {};
    case "gofmt":
      return editedIf(hasOption(args, "-w"), operandsOf(args));
    case "tee":
    case "touch":
      return { writes: operandsOf(args, "-t -d -r") };
    case "cp":
    case "mv":
    case "ln": {
      const operands = operandsOf(args);
      return { reads: operands.slice(0, -1), writes: operands.slice(-1) };
    }
    case "sort":
    case "curl":
      return { writes: valuesOf(args, "-o --output") };
    case "wget":
      return { writes: valuesOf(args, "-O --output-document") };
    case "git":
      return { writes: valuesOf(args, "--output") };
    default:
      return {};
  }
}

export function filesOf(program: string, args: string[]): Files {
  const { writes = [], reads = [] } = named(program, args);
  const isFile = (path: string) => !/^(?:-?$|\{\}$|\/dev\/|[<>]\()/.test(path);
  return { writes: writes.filter(isFile), reads: reads.filter(isFile) };
}
