/** Scores cutting on the public corpus: the sessions used for fitting, or the held-out third. @module */
import { evaluate } from "./cut/command.ts";
import { corpusSessions } from "./cut/labels.ts";
import { cutReport } from "./cut/score.ts";

await evaluate(
  {
    usage: "cuts CORPUS [--held-out] [--engine builtin|ollama] [--why]",
    folders: 1,
    flags: ["held-out", "why"],
  },
  async ({ host, engine, folders: [folder], has }) => {
    const sessions = await corpusSessions(host, folder, has("held-out"));
    console.log(await cutReport(sessions, engine, has("why")));
  },
);
