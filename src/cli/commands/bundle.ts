/** The `bundle` command: exports the installed skills as a plugin or as zips. @module */
import { resolve } from "@std/path";
import { pluginBundle, writeBundle, zipBundle } from "../../skill/installed/bundle.ts";
import { SLASH_COMMANDS } from "../../agents/wiring/slash_commands.ts";
import { UsageError, UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Context } from "../command.ts";
import { withInstalledSkills } from "../installed_skills.ts";

export function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const format = args.text("format") ?? "plugin";
  if (!args.text("out")) throw new UsageError("Say where the bundle goes, with --out DIR.");
  if (format !== "plugin" && format !== "upload") {
    throw new UsageError(`There is no format "${format}"; use plugin or upload.`);
  }
  const out = resolve(host.cwd, args.text("out")!);
  return withInstalledSkills(context, ({ settings, host: { cwd } }, installed) => {
    const skills = installed.skills.filter(({ name, tier, home: { checkout } }) =>
      (tier === "hot" || (tier === "cold" && args.has("include-cold"))) &&
      name.includes(args.text("name-filter") ?? "") &&
      (!checkout || args.has("skills-dir") || `${cwd}/`.startsWith(`${checkout.folder}/`))
    );
    const names = [...new Set(skills.map(({ name }) => name))];
    if (names.length === 0) {
      throw new UserError("No skill fits; `skill-ledger lifecycle` lists them.");
    }
    const commands = Object.entries(args.has("with-commands") ? SLASH_COMMANDS : {})
      .map(([path, text]) => ({ path, bytes: new TextEncoder().encode(text), mode: 0o644 }));
    const files = format === "upload" ? zipBundle(skills, settings.scrub) : pluginBundle(skills, {
      name: args.text("plugin-name") ?? "my-skills",
      version: args.text("plugin-version") ?? "0.1.0",
      description: args.text("description") ?? `Skills: ${names.join(", ")}`,
      commands,
    }, { patterns: settings.scrub, zip: args.has("zip") });
    writeBundle(out, files);
    if (args.has("json")) term.json({ out, skills: names, files: files.map(({ path }) => path) });
    else term.print(`Wrote ${counted(names.length, "skill")} to ${out}: ${names.join(", ")}`);
  });
}
