/** A whole import, for the command and for the page: finds what there is, then reads it. @module */
import { dataFolderAt, usualFolders } from "../../agents/skill-plus-plus/entries.ts";
import { historyFolders } from "../../agents/setups.ts";
import type { Host } from "../../system/host.ts";
import { type EntriesReport, importSkillPlusPlus } from "./skill_plus_plus.ts";
import { findSources, type Source } from "./sources.ts";
import { type ImportOptions, type ImportReport, importSources } from "./transcripts.ts";

export interface Importable {
  /** Where transcripts were looked for. */
  searched: string[];
  transcripts: Source[];
  /** Data folders of skill-plus-plus. */
  entryFolders: string[];
  isEmpty: boolean;
}

export interface FullReport extends ImportReport {
  skill_plus_plus: EntriesReport[];
}

/** Looks in `paths`, or with none in the agents' own folders. It writes nothing. */
export function findImportable(
  host: Host,
  paths: string[],
  warn: (text: string) => void,
): Importable {
  const searched = paths.length > 0 ? paths : historyFolders(host);
  const entryFolders = (paths.length > 0 ? paths : usualFolders(host))
    .flatMap((path) => dataFolderAt(path) ?? []);
  const transcripts = findSources(searched.filter((path) => !dataFolderAt(path)), warn)
    .map((source) => ({ ...source, named: source.named && paths.length > 0 }));
  const isEmpty = transcripts.length + entryFolders.length === 0;
  return { searched, transcripts, entryFolders, isEmpty };
}

export async function importEverything(
  host: Host,
  { transcripts, entryFolders }: Importable,
  options: ImportOptions,
): Promise<FullReport> {
  const entries: EntriesReport[] = [];
  for (const folder of entryFolders) entries.push(await importSkillPlusPlus(host, folder, options));
  return { ...await importSources(host, transcripts, options), skill_plus_plus: entries };
}
