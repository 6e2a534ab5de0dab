/** The `web` command: serves the review page, and opens it in a browser. @module */
import { UsageError } from "../../system/errors.ts";
import { openBrowser } from "../../web/browser.ts";
import { serve } from "../../web/server.ts";
import { answerOrder } from "../../web/work/worker.ts";
import type { Context } from "../command.ts";

const DEFAULT_PORT = 4747;

export async function run({ args, host, term }: Context): Promise<void> {
  if (args.has("worker")) return answerOrder(host);
  const port = args.number("port") ?? DEFAULT_PORT;
  if (!Number.isInteger(port) || port > 65535) {
    throw new UsageError("--port takes a whole number up to 65535; 0 picks a free port.");
  }
  const { url, finished } = await serve(host, port, term.warn);
  term.print(url);
  term.tell("The page is served to this machine alone. Press Ctrl-C to stop.");
  if (!args.has("no-browser")) {
    openBrowser(host, url).then((opened) => {
      if (!opened) term.tell("No browser could be started; open the URL yourself.");
    });
  }
  await finished;
}
