/** The `install` command: adds the hooks to an agent's settings, or removes them. @module */
import { basename, resolve } from "@std/path";
import { setupNamed, SETUPS } from "../../agents/setups.ts";
import { applyChanges } from "../../agents/wiring/apply.ts";
import { type Change, hooksFor, planInstall, type Request } from "../../agents/wiring/plan.ts";
import { readReceipt } from "../../agents/wiring/receipt.ts";
import { SLASH_COMMANDS } from "../../agents/wiring/slash_commands.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import { statOf } from "../../system/files.ts";
import type { Context } from "../command.ts";
import { diffLines, printDiff } from "../print/diff.ts";
import { offerModels } from "../offer_models.ts";

function whereOf({ args, host }: Context): Request["where"] {
  const given = ["user", "project", "settings"].filter((flag) => args.has(flag));
  if (given.length === 0 && args.has("remove")) {
    return [null, host.cwd, ...readReceipt(host).projects];
  }
  if (given.length !== 1) {
    throw new UsageError(
      "Say where the hooks go with one of --user, --project or --settings FILE.",
    );
  }
  if (args.has("settings")) return resolve(host.cwd, args.text("settings") ?? "");
  if (args.has("user")) return [null];
  const project = resolve(host.cwd, args.text("project") ?? "");
  if (!statOf(project)?.isDirectory) {
    throw new UserError(`There is no folder ${project}; give --project the project's folder.`);
  }
  return [project];
}

function requestOf(context: Context): Request {
  const { args } = context;
  const [remove, light, pin] = ["remove", "light", "pin"].map((flag) => args.has(flag));
  const named = [...new Set(args.list("agent").map((name) => setupNamed(name)))];
  const setups = named.length > 0 ? named : remove ? SETUPS : [setupNamed()];
  if (named.length > 1 && args.has("settings")) {
    throw new UsageError("A settings file belongs to one agent; give --agent one name.");
  }
  if (pin && remove) {
    throw new UsageError("To take only the pin hooks out, install again without --pin.");
  }
  if (pin && !setups.some((setup) => setup.pinEvents)) {
    throw new UsageError(
      "--pin works with Claude Code alone; for other agents run `skill-ledger pin --transcript FILE`.",
    );
  }
  return { setups, where: whereOf(context), remove, light, pin, commands: SLASH_COMMANDS };
}

function describe({ path, after, hooks }: Change, done: boolean): string {
  if (!hooks) {
    const [will, did] = after === null ? ["remove", "Removed"] : ["write", "Wrote"];
    return `${done ? did : `Would ${will}`} the slash command ${path}`;
  }
  if (hooks.wanted.length > 0) return `Wired ${hooks.wanted.length} hooks in ${path}`;
  return after === null
    ? `Removed ${path}, which held only the hooks`
    : `Removed the hooks from ${path}`;
}

function report(
  { args, host, term }: Context,
  request: Request,
  changes: Change[],
  backups: (string | null)[],
): void {
  const apply = args.has("apply");
  for (const [index, change] of changes.entries()) {
    if (!apply && change.hooks) printDiff(term, change.path, change.before, change.after);
    else term.print(describe(change, apply));
    if (backups[index]) term.print(`The earlier version is in ${backups[index]}`);
  }
  if (changes.length === 0) {
    term.print(
      `${
        request.remove ? "No hooks of skill-ledger are" : "The hooks are already"
      } there; nothing to change.`,
    );
  }
  if (request.remove) term.print(`Your data stays in ${host.root}.`);
  else for (const { afterInstall } of request.setups) if (apply) term.print(afterInstall);
  if (changes.length === 0) return;
  if (!apply) term.tell("Nothing was changed. Add --apply to write this.");
  else if (!request.remove) term.tell("For earlier sessions, run: skill-ledger import");
}

export async function run(context: Context): Promise<number> {
  const { args, host, term } = context;
  const request = requestOf(context);
  if (!request.remove && basename(Deno.execPath()) === "deno") {
    throw new UserError("Hooks need the compiled program; run scripts/install and use that.");
  }
  const { changes, warnings, failures } = planInstall(host, request);
  const applied = args.has("apply");
  const backups = applied ? applyChanges(host, request, changes) : [];
  for (const warning of warnings) term.warn(warning);
  for (const failure of failures) term.tell(`error: ${failure}`);
  if (args.has("json")) {
    const events = request.setups.flatMap((setup) => hooksFor(host, setup, request)).map((
      { event },
    ) => event);
    const files = changes.map(({ path, before, after }, index) => (
      { path, backup: backups[index] ?? null, diff: diffLines(path, before, after).join("\n") }
    ));
    const next = request.remove ? [] : request.setups.map(({ afterInstall }) => afterInstall);
    term.json({ applied, events: [...new Set(events)], files, next, data: host.root });
  } else if (changes.length > 0 || failures.length === 0) {
    report(context, request, changes, backups);
  }
  await offerModels(context);
  return failures.length > 0 ? 1 : 0;
}
