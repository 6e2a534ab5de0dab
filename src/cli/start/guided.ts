/** The guided path at a terminal, from the first import to the offer of hooks and sync. @module */
import { chooseEngine } from "../../capture/choose_engine.ts";
import { findAgents } from "../../capture/import/find_agents.ts";
import { modelsOnOffer } from "../../guide/models.ts";
import { readVisits } from "../../guide/visits.ts";
import { counted } from "../../system/plural.ts";
import { readSettings } from "../../system/settings.ts";
import type { Context } from "../command.ts";
import { historyText, readHistory } from "./history.ts";
import { goThroughList } from "./list.ts";
import { settleProjects } from "./projects.ts";
import { Interrupted, Screen } from "./screen.ts";
import { offerHooks, offerSync } from "./set_up.ts";

const INTERRUPTED = 130;

async function lead(context: Context, paths: string[], screen: Screen): Promise<void> {
  const { host } = context;
  const settings = readSettings(host);
  const agents = await findAgents(host, () => {});
  const isFirst = readVisits(host).at === null;
  if (isFirst) {
    screen.say(
      "Finds what you repeat with your coding agent, and makes skills of it.",
      screen.paint("dim", "It asks before it sends anything, or edits any file of yours."),
      ...paths.length > 0
        ? []
        : agents.map(({ setup, folder, sessions }) =>
          `${setup.label}: ${counted(sessions, "session")} in ${screen.path(folder)}`
        ),
    );
  }
  const engine = settings.engine ? await chooseEngine(host, settings, screen.warn) : undefined;
  const [report, models] = await Promise.all([
    readHistory(context, paths, screen.warn, engine),
    modelsOnOffer(host),
  ]);
  const kept = isFirst && report
    ? [screen.paint("dim", `Your ledger is a git repository: ${screen.path(host.root)}/ledger`)]
    : [];
  if (report || isFirst) screen.say(historyText(report), ...kept);
  const visit = { host, screen, models };
  await settleProjects(visit);
  await goThroughList(visit);
  await screen.attempt(() => offerHooks(visit, agents.map(({ setup }) => setup)));
  if (report) await screen.attempt(() => offerSync(visit));
}

export async function guide(context: Context, paths: string[]): Promise<number> {
  const screen = new Screen(context.term, context.host);
  screen.begin("skill-ledger");
  try {
    await lead(context, paths, screen);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    screen.end("Stopped, with nothing lost. `skill-ledger start` goes on from here.");
    return INTERRUPTED;
  }
  screen.end("Run `skill-ledger start` again any time, to see what is new.");
  return 0;
}
