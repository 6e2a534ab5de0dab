/** Turns what an agent printed into its answer, or into an error that quotes it. @module */
import { NoVerdict } from "../../detect/engine.ts";
import { keepEnds } from "../../session/scrub/excerpt.ts";
import type { Scrub } from "../../session/types.ts";
import { counted } from "../../system/plural.ts";
import { cleanText } from "../../text/shorten.ts";
import { CutOff, NotJson, TooLong } from "../errors.ts";
import type { Question } from "../model.ts";
import { jsonIn } from "../reply.ts";
import type { Finished } from "./process.ts";

const LOGIN_NOTICE =
  /not (?:logged|signed) in|(?:please|must|need to) (?:run \S{0,20} ?)?\/?(?:log ?in|sign in|authenticate)|invalid api key|authentication (?:required|failed|error)|login required|set an auth method|credit balance is too low/i;
const TOO_LONG_NOTICE =
  /prompt is too long|exceeds the (?:context window|maximum number of tokens)/i;
/** A longer answer that speaks of logging in is about a procedure that does. */
const LONGEST_NOTICE = 600;
const QUOTED_LENGTH = 1500;
const RUN_BY_HAND = "run it by hand to see why";

interface Output {
  reply: string;
  isError?: boolean;
  ranOut?: boolean;
}

/**
 * With `--output-format json`, Claude Code and Gemini CLI wrap their reply. An object with only
 * the fields that were asked for is the answer itself, whatever they are called.
 */
function unwrapped(stdout: string, asked: object = {}): Output {
  try {
    const printed = JSON.parse(stdout);
    const { result, response, is_error, error, stop_reason } = printed;
    const reply = result ?? response ?? error?.message;
    if (typeof reply === "string" && !Object.keys(printed).every((key) => key in asked)) {
      return { reply, isError: is_error === true || !!error, ranOut: stop_reason === "max_tokens" };
    }
  } catch {
    // Plain text is the usual reply.
  }
  return { reply: stdout };
}

/** `seconds` is the time that the agent was given. */
export function answerIn<T>(
  { code, stdout, stderr, overflowed }: Finished,
  { schema, accept }: Question<T>,
  scrub: Scrub,
  seconds: number,
): T {
  const { reply: raw, isError, ranOut } = unwrapped(stdout, schema?.properties);
  const failed = code !== 0 || isError;
  const json = schema && jsonIn(cleanText(raw), schema, scrub, accept);
  if (json && "answer" in json && !failed && !overflowed) return json.answer;

  const reply = scrub(cleanText(raw)).trim();
  const message = (failure: string): string => {
    const words = [reply, stderr.trim()].filter(Boolean)
      .map((text) => keepEnds(text, QUOTED_LENGTH, scrub)).join("\n");
    return `The agent ${failure}.${words && ` It said:\n${words}`}`;
  };
  const fail = (failure: string, Kind = NoVerdict): never => {
    throw new Kind(message(failure));
  };
  if (code === null) {
    fail(
      `timed out after ${counted(seconds, "second")}; raise --timeout or the agent_timeout setting`,
    );
  }
  const said = reply || stderr;
  // A skill, or the JSON that was asked for, may itself speak of logging in.
  const isAnswer = /^---$/m.test(said) ||
    schema?.required.some((name) => reply.includes(`"${name}"`));
  if (said.length < LONGEST_NOTICE && !isAnswer && LOGIN_NOTICE.test(said)) {
    fail("is not logged in; log in to it and try again");
  }
  if (failed && TOO_LONG_NOTICE.test(said.slice(-LONGEST_NOTICE))) {
    fail("could not read the whole prompt; ask about less, or give it a larger model", TooLong);
  }
  if (code !== 0) fail(`exited with code ${code}; ${RUN_BY_HAND}`);
  if (isError) fail(`reported an error; ${RUN_BY_HAND}`);
  if (overflowed) fail("printed far more than an answer; have it print its reply alone");
  if (!reply) fail(`printed nothing; ${RUN_BY_HAND}`);
  const fault = json && "fault" in json ? json : undefined;
  if (ranOut || fault?.cutOff) {
    fail("did not finish its answer; try again, or ask about less at a time", CutOff);
  }
  if (!fault) return reply as T;
  throw new NotJson(
    message(
      `did not answer in the JSON that was asked for (${fault.fault}); try again, or set another agent`,
    ),
    reply,
  );
}
