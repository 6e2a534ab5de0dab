/** Scores cutting and matching on a folder of transcripts with a `truth.json`. @module */
import { evaluate } from "./cut/command.ts";
import { folderSessions } from "./cut/labels.ts";
import { cutReport } from "./cut/score.ts";
import { report } from "./match.ts";

await evaluate(
  { usage: "DIR [--engine builtin|ollama] [--why]", folders: 1, flags: ["why"] },
  async ({ host, engine, folders: [folder], has }) => {
    console.log(await cutReport(await folderSessions(host, folder), engine, has("why")));
    console.log(await report(folder, engine));
  },
);
