/** Reads a command's words: its options, its operands, and the wrappers in front of it. @module */

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}

/** The arguments that are no options. `valued` lists the options that take the next word. */
export function operandsOf(args: readonly string[], valued = ""): string[] {
  const takesValue = valued.split(" ");
  const operands: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg === "--") return operands.concat(args.slice(index + 1));
    if (!arg.startsWith("-")) operands.push(arg);
    else if (takesValue.includes(arg)) index++;
  }
  return operands;
}

/** Whether any of these options is given, be it in a cluster (`-rf`) or with a value. */
export function hasOption(args: readonly string[], options: string): boolean {
  return options.split(" ").some((option) =>
    args.some((arg) =>
      arg === option || arg.startsWith(`${option}=`) ||
      (option.length === 2 && /^-[A-Za-z]+/.exec(arg)?.[0].includes(option[1]))
    )
  );
}

/** The values of these options, from `-o x`, `-so x`, `-ox`, `--output x` or `--output=x`. */
export function valuesOf(args: readonly string[], options: string): string[] {
  return args.flatMap((arg, index) =>
    options.split(" ").flatMap((option) => {
      const short = option.length === 2;
      if (arg.startsWith(`${option}=`)) return [arg.slice(option.length + 1)];
      if (short && arg.length > 2 && arg.startsWith(option)) return [arg.slice(2)];
      const named = arg === option ||
        (short && /^-[A-Za-z]+$/.test(arg) && arg.endsWith(option[1]));
      return named ? args.slice(index + 1, index + 2) : [];
    })
  );
}

/** Programs that run the rest of their arguments, each with its options that take a value. */
const WRAPPERS = new Map(Object.entries({
  sudo: "-u -g -h -p -C -D --user --group",
  doas: "-u",
  env: "-u -C --unset --chdir",
  time: "-f -o",
  nice: "-n",
  timeout: "-s -k --signal --kill-after",
  gtimeout: "-s -k",
  xargs: "-I -n -P -L -d -E -s -a -J",
  watch: "-n",
  stdbuf: "-i -o -e",
  exec: "-a",
  nohup: "",
  setsid: "",
  command: "",
  builtin: "",
  caffeinate: "",
  rtk: "",
}));

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\//;

/** The command that really runs, as its program followed by its arguments. */
export function unwrap(words: readonly string[]): string[] {
  let start = 0;
  for (;;) {
    const program = words[start].replace(SYSTEM_FOLDER, "");
    const valued = WRAPPERS.get(program)?.split(" ");
    const looksUp = program === "command" && /^-[vV]$/.test(words[start + 1] ?? "");
    let next = start + 1;
    while (valued && /^(?:-|\w+=)/.test(words[next] ?? "")) {
      next += valued.includes(words[next]) ? 2 : 1;
    }
    if (program.endsWith("timeout") || (program === "rtk" && words[next] === "proxy")) next++;
    if (!valued || looksUp || next >= words.length) return [program, ...words.slice(start + 1)];
    start = next;
  }
}
