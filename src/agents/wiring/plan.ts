/** Works out the file changes of `install` or `install --remove`, making none. @module */
import { join } from "@std/path";
import { hashOf } from "../../text/hash.ts";
import { UserError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import type { AgentSetup, Scope } from "../setup.ts";
import { hookCommand } from "./command.ts";
import { readSettingsFile, type SettingsFile } from "./file.ts";
import { readWiring, type WantedHook, wantedHooks, wire } from "./hooks.ts";
import { pluginText } from "./plugin.ts";
import { readReceipt, type Receipt } from "./receipt.ts";
import { readText } from "../../system/text_file.ts";

export interface Request {
  setups: readonly AgentSetup[];
  /** One settings file and nothing else, or the usual places of these scopes. */
  where: string | Scope[];
  remove: boolean;
  light: boolean;
  pin: boolean;
  /** The slash commands' texts, by file name. */
  commands: Readonly<Record<string, string>>;
}

/** A `null` text is a file that does not exist. */
export interface Change {
  path: string;
  before: string | null;
  after: string | null;
  /** Missing for a slash command. */
  hooks?: { setup: AgentSetup; file: SettingsFile; wanted: WantedHook[] };
}

export interface Plan {
  changes: Change[];
  warnings: string[];
  /** Settings files that a removal could not read, each with its cause. */
  failures: string[];
}

export function hooksFor(
  host: Host,
  setup: AgentSetup,
  { remove, light, pin }: Request,
): WantedHook[] {
  const pinCommand = pin ? hookCommand(host, setup.agent, true) : undefined;
  if (remove) return [];
  const inBackground = setup.hasBackgroundHooks?.(host);
  return wantedHooks(setup, hookCommand(host, setup.agent), light, { pinCommand, inBackground });
}

class Planner {
  readonly plan: Plan = { changes: [], warnings: [], failures: [] };
  readonly #receipt: Receipt;
  /** Paths already planned. One can come up twice, since the home folder may be a project too. */
  readonly #seen = new Set<string>();

  constructor(private readonly host: Host, private readonly request: Request) {
    this.#receipt = readReceipt(host);
  }

  #isNew(path: string): boolean {
    return !this.#seen.has(path) && !!this.#seen.add(path);
  }

  addHooks(setup: AgentSetup, path: string): void {
    if (!this.#isNew(path)) return;
    const { remove } = this.request;
    const file = readSettingsFile(path);
    const wanted = hooksFor(this.host, setup, this.request);
    const before = file.bytes && file.text;
    const change = (after: string | null): void =>
      void this.plan.changes.push({ path, before, after, hooks: { setup, file, wanted } });
    if (setup.plugin) {
      const after = pluginText(before, path, setup, wanted[0]?.entry);
      return after === before ? undefined : change(after);
    }
    const text = wire(file.text, path, wanted);
    const isSpent = remove && text.trim() === "{}" && this.#receipt.made.includes(path);
    if (text !== file.text) change(isSpent ? null : text);
    if (remove) return;
    const { isLoose, switchedOff } = readWiring(text, path, setup);
    if (switchedOff) {
      this.plan.warnings.push(
        `"${setup.offSwitch?.path}" in ${path} keeps every hook from running.`,
      );
    }
    if (isLoose) {
      this.plan.warnings.push(
        `The comments or trailing commas in ${path} are kept; ${setup.label} may refuse them.`,
      );
    }
  }

  /** A file is ours while it has this version's text, or the text that an earlier one wrote. */
  addCommands(folder: string): void {
    if (!this.#isNew(folder)) return;
    const { commands, remove } = this.request;
    const current = new Map(
      Object.entries(commands).map(([name, text]) => [join(folder, name), text]),
    );
    const earlier = Object.keys(this.#receipt.commands).filter((path) =>
      path.startsWith(`${folder}/`)
    );
    for (const path of new Set([...current.keys(), ...earlier])) {
      const before = readText(path);
      const after = remove ? null : current.get(path) ?? null;
      if (before === after) continue;
      if (
        before === null || before === current.get(path) ||
        hashOf(before) === this.#receipt.commands[path]
      ) {
        this.plan.changes.push({ path, before, after });
      } else this.plan.warnings.push(`${path} has been edited, so it stays as it is.`);
    }
  }

  addScope(setup: AgentSetup, scope: Scope): void {
    const files = setup.settingsFiles(this.host, scope);
    for (const path of this.request.remove ? files : files.slice(0, 1)) {
      try {
        this.addHooks(setup, path);
      } catch (error) {
        // One agent's broken settings must not keep the hooks in all the others.
        if (!this.request.remove || !(error instanceof UserError)) throw error;
        this.plan.failures.push(error.message);
      }
    }
    const folder = setup.commandsFolder?.(this.host, scope);
    if (folder) this.addCommands(folder);
  }
}

export function planInstall(host: Host, request: Request): Plan {
  const planner = new Planner(host, request);
  const { setups, where } = request;
  if (typeof where === "string") planner.addHooks(setups[0], where);
  else for (const setup of setups) for (const scope of where) planner.addScope(setup, scope);
  return planner.plan;
}
