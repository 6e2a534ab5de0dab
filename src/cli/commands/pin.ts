/** `pin`: prints what must survive a compaction of a session, and with `--handover` a narrative. @module */
import { latestTranscript, sessionIn } from "../../pin/full_session.ts";
import { blockOf } from "../../memory/block.ts";
import { pinsOf } from "../../memory/extract.ts";
import { narrativeOf, storyOf } from "../../memory/narrative.ts";
import { makeScrub } from "../../session/scrub/scrub.ts";
import { chooseModel } from "../../model/choose.ts";
import type { ModelKind } from "../../model/model.ts";
import { narrate, narrativeRequest } from "../../pin/handover.ts";
import { UsageError } from "../../system/errors.ts";
import { readSettings } from "../../system/settings.ts";
import type { Context } from "../command.ts";
import { engineFor } from "../engine_flag.ts";

async function writerFor(context: Context): Promise<ModelKind | "builtin"> {
  const writer = context.args.text("with") ?? (await engineFor(context)).engine.name;
  if (writer === "builtin" || writer === "ollama" || writer === "agent") return writer;
  throw new UsageError(`"${writer}" cannot write a narrative; use builtin, ollama or agent.`);
}

export async function run(context: Context): Promise<void> {
  const { args, host, term } = context;
  const stray = ["with", "model", "apply"].find((flag) => args.has(flag));
  if (stray && !args.has("handover")) {
    throw new UsageError(`--${stray} is about the narrative; add --handover.`);
  }
  const writer = args.has("handover") ? await writerFor(context) : null;
  const localModel = args.text("model");
  const settings = readSettings(host, localModel ? { local_model: localModel } : {});
  const options = { scrub: makeScrub(settings.scrub), warn: term.warn };
  const transcript = args.text("transcript") ?? await latestTranscript(host, options);
  const { id: session, turns } = await sessionIn(transcript, options);
  const block = blockOf(pinsOf(turns), args.has("all") ? Infinity : undefined);
  const report = (text: string, more = {}): void =>
    args.has("json") ? term.json({ session, transcript, ...block, ...more }) : term.print(text);
  if (!writer) return report(block.markdown);

  const story = storyOf(turns);
  const model = writer === "builtin" ? null : chooseModel(host, settings, writer);
  if (model && !args.has("apply")) {
    const request = await narrativeRequest(model, story);
    const text = `${block.markdown}\n\n## Would send to ${request.model}\n\n${request.prompt}`;
    report(text.trimEnd(), { writer, applied: false, ...request });
    return term.tell("No model was asked. Add --apply to ask it, or use --with builtin.");
  }
  const narrative = model ? await narrate(model, story) : narrativeOf(story);
  report(`${block.markdown}\n\n## Narrative\n\n${narrative}`, { writer, applied: true, narrative });
}
