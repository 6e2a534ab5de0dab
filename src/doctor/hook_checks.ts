/** Checks that the hooks are installed, can run, and have sent events. @module */
import { DEFAULT_AGENT } from "../agents/hooks.ts";
import { setupNamed, SETUPS } from "../agents/setups.ts";
import { shellQuote } from "../text/shell_quote.ts";
import type { Facts, WiredFile } from "./facts.ts";
import { type Finding, minutesBetween, note, ok, problem, when } from "./finding.ts";
import { judgePlugin, pluginFile } from "./plugin.ts";

/** A transcript is written a little after the session's last hook. */
const GRACE_MINUTES = 30;

function agentFlag(agent: string): string {
  return agent === DEFAULT_AGENT ? "" : ` --agent ${agent}`;
}

function reinstall({ agent, scope, path, hooks }: WiredFile): string {
  const where = scope === "user" ? "--user" : `--settings ${shellQuote(path)}`;
  const pin = hooks.some((hook) => hook.pin) ? " --pin" : "";
  return `skill-ledger install ${where}${agentFlag(agent)}${pin} --apply`;
}

function judgeFile(file: WiredFile, facts: Facts): Finding[] {
  const { path, hooks } = file;
  const setup = setupNamed(file.agent);
  const absent = setup.events.filter(({ name }) =>
    !hooks.some(({ event, pin }) => event === name && !pin)
  );
  const perTool = setup.events.filter((event) => event.perTool);
  const isLight = absent.length === perTool.length && absent.every((event) => event.perTool);
  const otherRoot = hooks.find(({ root }) => root && root !== facts.root)?.root;
  const findings = file.unrunnable.map((program) =>
    problem(`${path} runs ${program}, which is missing or not executable.`, reinstall(file))
  );
  if (absent.length > 0 && !isLight) {
    const names = absent.map(({ name }) => name).join(", ");
    findings.push(problem(`${path} has no hook for ${names}.`, reinstall(file)));
  }
  if (otherRoot) {
    const fix = `Use --root ${shellQuote(otherRoot)}, or run: ${reinstall(file)}`;
    findings.push(problem(`The hooks in ${path} record into ${otherRoot}, not this folder.`, fix));
  }
  if (file.untrusted) {
    findings.push(
      problem(
        `${setup.label} skips the hooks in ${path}, which are not trusted yet.`,
        `${setup.whenSilent}.`,
      ),
    );
  }
  if (findings.length === 0) {
    findings.push(
      ok(`${setup.label}: ${hooks.length} hooks${isLight ? " (light)" : ""} in ${path}`),
    );
  }
  if (file.isLoose) {
    const text = `${path} has comments or trailing commas, which ${setup.label} may refuse.`;
    findings.push(note(text, "If no events arrive, make it plain JSON."));
  }
  return findings;
}

export function judgeHooks(facts: Facts): Finding[] {
  const hooked = facts.files.filter(({ hooks }) => hooks.length > 0);
  const wired = [hooked, pluginFile(facts.files) ?? []].flat();
  const findings = [...hooked.flatMap((file) => judgeFile(file, facts)), ...judgePlugin(facts)];
  const isWired = (agent: string) => wired.some((file) => file.agent === agent);
  for (const { agent, path, error, switchedOff } of facts.files) {
    // Another agent's settings are no concern until it is wired.
    const report = isWired(agent) || wired.length === 0 ? problem : note;
    const fix = `Remove "${setupNamed(agent).offSwitch?.path}" from it.`;
    if (error) findings.push(report(error));
    if (switchedOff) findings.push(report(`${path} switches all hooks off.`, fix));
  }
  const unwired = SETUPS.filter(({ agent }) => facts.lastTranscript[agent] && !isWired(agent));
  const install = (agent: string) => `skill-ledger install --user${agentFlag(agent)} --apply`;
  if (wired.length === 0) {
    const text = "No hooks are wired here, so new sessions are not recorded.";
    return [...findings, problem(text, install(unwired[0]?.agent ?? DEFAULT_AGENT))];
  }
  return [
    ...findings,
    ...unwired.map(({ agent, label }) =>
      note(`${label} has sessions here, and no hooks.`, install(agent))
    ),
  ];
}

export function judgeEvents(facts: Facts): Finding[] {
  const { files, lastEvent, lastHeard, lastTranscript, now } = facts;
  // Only hooks for every project are expected to hear every session.
  const silent = files.flatMap((file) => {
    const { agent, scope, hooks, changed } = file;
    const listens = hooks.length > 0 || file === pluginFile(files);
    const [written, heard] = [lastTranscript[agent], lastHeard[agent]];
    const since = heard ?? changed;
    if (scope !== "user" || !listens || !written || !since) return [];
    if (minutesBetween(since, written) <= (heard ? GRACE_MINUTES : 0)) return [];
    const { label, whenSilent } = setupNamed(agent);
    return [problem(
      `Last event from ${label}: ${when(heard, now)}, yet a session ran at ${when(written, now)}.`,
      `${whenSilent}, and catch up with: skill-ledger import`,
    )];
  });
  if (silent.length > 0) return silent;
  const heard = `Last event: ${when(lastEvent, now)}`;
  return [lastEvent ? ok(heard) : note(heard, "Start a new session, then check again.")];
}
