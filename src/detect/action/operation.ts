/** Finds the word that says what a command does, where its program's name does not. @module */
import type { ShellCommand } from "../../session/shell/parse.ts";
import { setOf } from "../../session/shell/words.ts";
import type { Action } from "./types.ts";

/** A script's first argument is often an input, such as `staging`, but these never are. */
export const OPERATIONS = setOf(
  "up down start stop restart reload create delete destroy remove add drop backup restore migrate " +
    "rollback flush flushall flushdb reset seed enable disable grant revoke install uninstall " +
    "upgrade downgrade update deploy promote import export lock unlock pause resume push pull " +
    "encrypt decrypt rotate renew purge attach detach apply undo set unset dumpdata loaddata fix " +
    "on off open close reopen approve reject accept cancel retry send charge refund archive " +
    "unarchive publish unpublish upload download sync clear clean wipe prune load dump move copy " +
    "rename merge split ban unban block unblock suspend activate deactivate invite register " +
    "unregister subscribe unsubscribe mount unmount drain scale kill terminate reboot shutdown " +
    "generate rebuild reindex refresh revert demote expire sign del insert truncate " +
    "list ls show status describe info logs history get test lint check validate verify",
);
/** Scripts whose first argument is always a subcommand. */
const DISPATCHES = /(?:^|[ /])(?:manage\.py|artisan|cli\.\w{1,3}|\w{0,20}ctl\.\w{1,3})$/;
/** Programs whose first argument is a host, a file or a database. */
export const TAKES_A_NAME = setOf(
  "ssh scp rsync sftp psql mysql sqlite3 mongosh pg_dump pg_restore mysqldump createdb dropdb " +
    "zip unzip gzip gunzip convert magick pandoc ffmpeg wget chown useradd userdel",
);
/** Commands that hand the rest of their line to another program. */
const RELAYS = /^(?:ssh|redis-cli)$| (?:exec|run)$/;
const SQL_CLIENT = /^(?:psql|mysql|mariadb|sqlite3|duckdb)$/;
const SQL_CHANGE =
  /(?:^|[;\n])\s{0,40}(insert|update|delete|drop|truncate|alter|create|grant|revoke)\s/i;

/** `inputs` are words that are known to be no subcommand. */
export function withOperation(
  verb: string,
  { program, args }: ShellCommand,
  inputs: readonly string[],
): Pick<Action, "verb" | "guess"> {
  if (SQL_CLIENT.test(program)) {
    const statement = args.map((arg) => SQL_CHANGE.exec(arg)?.[1]).find(Boolean);
    return { verb: statement ? `${verb} ${statement.toLowerCase()}` : verb };
  }
  const named = verb.split(" ");
  const rest = args.slice(named.length > 1 ? args.indexOf(named.at(-1)!) + 1 : 0);
  // What these take are branches, files and packages, which may bear any name.
  if (/^(?:git|gh|glab) | (?:add|install|uninstall|remove|update|upgrade)$/.test(verb)) {
    return { verb };
  }
  const isOperation = (word: string) =>
    /^[a-z_-]{2,30}$/.test(word) && OPERATIONS.has(word.split(/[_-]/)[0]) && !named.includes(word);
  // Of a program that we don't know, a bare first word is taken to be a subcommand.
  const unknown = verb === program && !/\.\w+$/.test(program) && !TAKES_A_NAME.has(program);
  const [first = ""] = rest;
  const isBare = /^[a-z][a-z:_-]{1,30}$/.test(first);
  const guess = unknown && isBare && !isOperation(first) ? first : undefined;
  if ((unknown || DISPATCHES.test(verb)) && isBare && !inputs.includes(first)) {
    named.push(rest.shift()!);
  }
  const words = RELAYS.test(verb)
    ? rest.flatMap((arg) => arg.toLowerCase().split(" "))
    : rest.slice(0, 2).filter((_, at) => !rest[at - 1]?.startsWith("-"));
  return { verb: [...named, ...words.filter(isOperation).slice(0, 1)].join(" "), guess };
}
