/**
 * Which way a state-changing step goes, where its verb does not say: up or down, on or off, to a
 * server or from it. Two runs that answer one such question differently are two procedures.
 *
 * @module
 */
import { hashOf } from "../../text/hash.ts";
import { setOf } from "../../session/shell/words.ts";
import { type Action, isCommand } from "./action.ts";
import { fileName } from "./file_role.ts";
import { isGivenTo } from "./inputs.ts";
import { OPERATIONS, TAKES_A_NAME } from "./operation.ts";
import { REPORTS } from "./purpose.ts";
import { differBothWays } from "../../text/collections.ts";

type Answer = [question: string, answer: string];

const STATES = setOf(
  "setup teardown provision deprovision decommission present absent allow deny enabled disabled " +
    "started stopped opened closed public private active inactive encode decode",
);
const ON = /^(?:true|on|yes|enabled?)$/i;
const OFF = /^(?:false|off|no|disabled?)$/i;
/** For these, 0 means off. */
const AMOUNT =
  /replica|count|capacity|size|scale|instances|nodes|workers|weight|percent|traffic|bool|enable/;
/** Programs that take their operation in a cluster of short flags, or among many others. */
const MODES: readonly [RegExp, RegExp][] = [
  [/^(?:pacman|yay|paru)\b/, /^-([SRU])/],
  [/^(?:rpm|dpkg|nix-env)\b/, /^-([iUerP])[a-z]{0,3}$/],
  [/^ip6?tables\b/, /^-([AIDF])$/],
  [/^tar\b/, /^-?[a-z]{0,3}?([cx])[a-z]{0,3}$/],
];
const COPIES = /^(?:rsync|scp)\b| (?:cp|sync|rsync|copy|mv)$/;
const REMOTE = /^[\w@./-]{1,200}:/;
/** What these take are branches, titles and packages, which may bear any name. */
const TAKES_ANY_NAME = /^(?:git|gh|glab) | (?:add|install|uninstall|remove|update|upgrade)$/;
/** What a new thing is given describes it, and switches nothing. */
const MAKES = /[ _-](?:create|new|generate|send|post)(?![a-z])|^POST /;
const MOST_ANSWERS = 12;

/**
 * Short hashes of each question and its answer. Given what the person `said`, a plain word that
 * they did not supply is an answer too, since an input looks like a value, comes from them or is
 * given to other steps as well.
 */
export function directionsOf(actions: readonly Action[], said?: string): string[] {
  const changing = actions.filter((action) => action.purpose === "change" && isCommand(action));
  const hashed = (find: (action: Action) => Answer[]) =>
    changing.slice(0, 40).flatMap((action) =>
      find(action).slice(0, MOST_ANSWERS).map(([question, answer]) =>
        `${hashOf(action.verb, question).slice(0, 4)} ${hashOf(answer).slice(0, 3)}`
      )
    );
  const commands = actions.filter(isCommand);
  const isInput = (action: Action) => (word: string) =>
    said!.includes(word) || isGivenTo(commands.filter(({ verb }) => verb !== action.verb), word);
  const all = [
    ...hashed((
      action,
    ) => [...switches(action), ...operations(action), ...direction(action), ...shortFlags(action)]),
    ...said === undefined ? [] : hashed((action) => unsupplied(action, isInput(action))),
  ];
  return [...new Set(all)].slice(0, MOST_ANSWERS);
}

export function areOpposed(one: readonly string[], other: readonly string[]): boolean {
  return one.some((direction) => {
    const answers = (directions: readonly string[]) =>
      directions.filter((each) => each.startsWith(direction.slice(0, 4)));
    return differBothWays(answers(one), answers(other));
  });
}

/** Each value with its name: the option, the key of `key=value` or of JSON. */
function settingsOf({ values }: Action): Answer[] {
  return values.flatMap(({ option, text }): Answer[] => {
    if (text.startsWith("{")) {
      return [...text.matchAll(/"(\w{1,40})": ?"?(\w{1,20})["\s,}]/g)].map(([, ...pair]) =>
        pair as Answer
      );
    }
    const pairs = text.split(" ", 20).map((word) => /^([\w.-]{1,60})=(\S*)$/.exec(word));
    if (pairs.every((pair) => pair !== null)) return pairs.map(([, key, value]) => [key, value]);
    return [[option || "operand", text]];
  });
}

function switches(action: Action): Answer[] {
  if (MAKES.test(action.verb)) return [];
  const flags = action.options.filter((flag) => flag.startsWith("--"))
    .filter((flag) => !action.values.some(({ option }) => option === flag))
    .filter(() => !action.verb.startsWith("git "))
    .map((
      flag,
    ): Answer => [flag.replace(/^--(?:no-|un)/, "--"), String(!/^--(?:no-|un)/.test(flag))]);
  const set = settingsOf(action).flatMap(([name, value]): Answer[] => {
    if (ON.test(value) || OFF.test(value)) return [[name, String(ON.test(value))]];
    if (/^(?:state|status)$/.test(name) && /^\D{1,30}$/.test(value)) {
      return [[name, value.toLowerCase()]];
    }
    const isBit = /^[01]$/.test(value) && action.text.includes(` ${name}=`) && name[0] !== "-";
    const counts = /^\d+$/.test(value) && AMOUNT.test(`${action.verb} ${name}`.toLowerCase());
    return counts || isBit
      ? [[name.startsWith("-") ? name : "amount", String(Number(value) > 0)]]
      : [];
  });
  return [...set, ...flags];
}

function operations(action: Action): Answer[] {
  const { verb, options, values } = action;
  const mode = MODES.find(([program]) => program.test(verb))?.[1];
  const letters = mode
    ? [...options, values[0]?.text ?? ""].map((word) => mode.exec(word)?.[1])
    : [];
  const flags = options.map((flag) => flag.replace(/^--?/, "").split("-")[0]);
  const isNamed = TAKES_ANY_NAME.test(verb) || MAKES.test(verb);
  const words = isNamed ? [] : settingsOf(action).flatMap(([, value]) => leadingWords(value));
  const sets = /^kubectl (?:label|taint|annotate)$/.test(verb) && !words.includes("remove");
  if (sets) words.push("add");
  const known = [...MAKES.test(verb) ? [] : flags, ...words]
    .filter((word) => OPERATIONS.has(word) || STATES.has(word))
    .map((word) => REPORTS.has(word) ? "show" : word);
  return [...letters, ...known].flatMap((word): Answer[] => word ? [["operation", word]] : []);
}

/** A program with no subcommands is told what to do by its flags. */
function shortFlags({ verb, options, values }: Action): Answer[] {
  if (verb.includes(" ") || TAKES_A_NAME.has(verb)) return [];
  return [...options, ...values.map(({ text }) => text)].filter((word) => /^[+-][a-z]$/i.test(word))
    .map((flag) => ["flag", flag]);
}

/** A word by itself, the last part of a task's name, or the two ends of a script's. */
function leadingWords(value: string): string[] {
  // Kubernetes takes a label or a taint away by a dash after its name.
  if (/^[\w./:=-]{1,200}\w-$/.test(value)) return ["remove"];
  if (value.length > 200 || /\s/.test(value)) return [];
  const script = /^(.+)\.(?:ya?ml|[a-z]{1,2}ql|sh|ps1|py|js|ts|rb)$/.exec(fileName(value))?.[1];
  const words = script?.split(/[._-]/) ?? value.split(/[.:]/).slice(-1);
  return [words[0], words.at(-1)!].map((word) => word.toLowerCase());
}

function direction({ verb, values }: Action): Answer[] {
  if (!COPIES.test(verb)) return [];
  const paths = values.filter(({ option }) => !/^(?:--(?:ex|in)clude|-e|file)$/.test(option));
  const remote = paths.findIndex(({ text }) => REMOTE.test(text));
  if (remote < 0) return [];
  const isSource = paths.slice(remote + 1).some(({ option }) => option === "");
  return [["direction", isSource ? "from" : "to"]];
}

function unsupplied({ verb, values, step }: Action, isInput: (word: string) => boolean): Answer[] {
  if (step.kind !== "shell" || TAKES_ANY_NAME.test(verb) || MAKES.test(verb)) return [];
  const [program, ...subcommands] = verb.split(" ");
  if (TAKES_A_NAME.has(program)) return [];
  // After a subcommand that says what is done, the next word says to what.
  const objects = Number(OPERATIONS.has(subcommands.at(-1) ?? ""));
  // The playbook is the script that runs.
  const word = verb === "ansible-playbook" ? /([a-z_-]{2,30})\.ya?ml$/ : /^([a-z]{2,30})$/;
  return values.filter(({ option, text }) => option === "" && text.length < 200).slice(objects)
    .flatMap(({ text }) => word.exec(text)?.[1] ?? [])
    .filter((one) => verb === "ansible-playbook" || !isInput(one))
    .map((one) => ["word", one]);
}
