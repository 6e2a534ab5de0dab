/** Shows the projects that may be one repository, with the command that joins them. @module */
import type { Project } from "../../ledger/derive/projects.ts";
import type { State } from "../../ledger/derive/state.ts";
import { short } from "../../ledger/format/paths.ts";
import { placesOfProjects } from "../../project/place_names.ts";
import { proposeJoins } from "../../project/proposals.ts";
import type { Host } from "../../system/host.ts";
import { oneLine } from "../../text/shorten.ts";

const MOST_NAMES = 3;

function some(names: string[], none: string): string {
  const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
  return (names.slice(0, MOST_NAMES).map((name) => oneLine(name, 120)).join(", ") || none) + more;
}

/** Empty when there is nothing to propose. `most` limits the number of proposals. */
export function proposalsText(host: Host, state: State, most = Infinity): string {
  const placesOf = placesOfProjects(host, state);
  const describe = (project: Project, why = ""): string[] => {
    const { remotes, folders } = placesOf(project);
    return [
      `  ${short(project.id)}  ${oneLine(project.name, 80)}${why && `: ${why}`}`,
      `    remote: ${some(remotes, "none seen on this machine")}`,
      `    folder: ${some(folders, "none seen on this machine")}`,
    ];
  };
  const proposals = proposeJoins(state);
  const blocks = proposals.slice(0, most).map(({ into, others }) => {
    const ids = [into, ...others.map(({ project }) => project)].map(({ id }) => short(id));
    return [
      "These may be one repository:",
      ...describe(into),
      ...others.flatMap(({ project, why }) => describe(project, why)),
      `To join them: skill-ledger projects join ${ids.join(" ")}`,
    ].join("\n");
  });
  if (proposals.length > most) blocks.push("For more: skill-ledger projects");
  return blocks.join("\n\n");
}
