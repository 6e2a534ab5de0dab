/** The last step of the guided path: offers hooks and sync, each until it has had an answer. @module */
import type { AgentSetup } from "../../agents/setup.ts";
import { applyChanges } from "../../agents/wiring/apply.ts";
import { AFTER_SYNC } from "../../curate/find/automatic.ts";
import { hooksOnOffer } from "../../guide/set_up.ts";
import { isSettled, noteSettled } from "../../guide/visits.ts";
import { skippedWarning } from "../../sync/report.ts";
import { sync, syncStatus } from "../../sync/sync.ts";
import { UserError } from "../../system/errors.ts";
import { counted } from "../../system/plural.ts";
import type { Visit } from "./visit.ts";
import { changeLines } from "./wording.ts";

export async function offerHooks({ host, screen }: Visit, agents: AgentSetup[]): Promise<void> {
  const unasked = agents.filter(({ agent }) => !isSettled(host, `hooks ${agent}`));
  const offer = hooksOnOffer(host, unasked);
  if (!offer) return;
  const { request: { setups }, changes, warnings } = offer;
  const settings = changes.filter(({ hooks }) => hooks);
  const commands = changes.length - settings.length;
  const detail = [
    "Hooks keep the ledger current by themselves, on this machine alone.",
    ...settings.map(({ path, before }) =>
      before === null ? `Writes ${screen.path(path)}` : `Edits ${screen.path(path)}, after a backup`
    ),
    ...commands > 0
      ? [`Adds ${counted(commands, "slash command")}, such as /skill-ledger-start`]
      : [],
  ];
  const later = `skill-ledger install --user --agent ${setups.map(({ agent }) => agent).join(" ")}`;
  const ask = () =>
    screen.choose({
      question: `Record new sessions of ${setups.map(({ label }) => label).join(" and ")}?`,
      escape: "ask later",
      choices: [
        { value: "yes", label: "Yes, add the hooks", detail },
        { value: "show", label: "Show me the change first", detail },
        {
          value: "no",
          label: "No",
          detail: ["`start` reads new history whenever you run it. For hooks later:", later],
        },
      ],
    });
  let answer = await ask();
  for (; answer === "show"; answer = await ask()) screen.say(...changeLines(screen, settings));
  if (answer === "no") { for (const { agent } of setups) noteSettled(host, `hooks ${agent}`); }
  // Planned anew, since an agent may have written its settings while the question was open.
  const agreed = answer === "yes" && hooksOnOffer(host, setups);
  if (!agreed) return;
  applyChanges(host, agreed.request, agreed.changes);
  warnings.forEach(screen.warn);
  screen.done(
    "Added the hooks.",
    ...setups.map(({ afterInstall }) => afterInstall),
    screen.paint("dim", "To remove them: skill-ledger install --remove --apply"),
  );
}

export async function offerSync({ host, screen }: Visit): Promise<void> {
  if (isSettled(host, "sync") || (await syncStatus(host, screen.warn)).remote) return;
  const wanted = await screen.choose({
    question: "Count the work of your other machines too?",
    escape: "ask later",
    choices: [
      { value: false, label: "No, only this one", detail: ["For later: skill-ledger sync URL"] },
      {
        value: true,
        label: "Yes, through a git repository of mine…",
        detail: [
          "Pushes the whole ledger: prompts, commands, paths and short outputs,",
          "scrubbed of secrets, with your git name and address. Keep it private.",
        ],
      },
    ],
  });
  if (wanted === false) noteSettled(host, "sync");
  const url = wanted &&
    await screen.type("The URL of an empty private repository, or of your ledger:");
  if (!url) return;
  const { warn } = screen;
  const report = await sync(host, {
    url,
    followUps: AFTER_SYNC,
    warn,
    tell: (text) => screen.say(text),
  });
  report.skipped.map(skippedWarning).forEach(warn);
  if (report.stopped) throw new UserError(report.stopped);
  screen.done(
    `Synced: ${counted(report.sent.runs, "run")} out, ${report.received.runs} in.`,
    `On your other machines: skill-ledger sync ${report.remote}`,
  );
}
