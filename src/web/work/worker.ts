/** The process that answers one slow request for the server: `web --worker`. @module */
import { descendantsOf } from "../../model/agent/process.ts";
import { UsageError } from "../../system/errors.ts";
import type { Host } from "../../system/host.ts";
import { Fields } from "../call.ts";
import { failureOf } from "../failure.ts";
import { LedgerReader } from "../ledger_reader.ts";
import { routeFor } from "../routes.ts";
import { lineOf, messagesIn, type Order, type Report } from "./messages.ts";

function send(report: Report): void {
  const line = lineOf(report);
  for (let at = 0; at < line.length;) at += Deno.stdout.writeSync(line.subarray(at));
}

/** With the server gone, nobody could cancel an agent that goes on spending. */
async function leave(): Promise<never> {
  for (const pid of await descendantsOf(Deno.pid)) {
    try {
      Deno.kill(pid, "SIGTERM");
    } catch {
      // It has already ended.
    }
  }
  Deno.exit(1);
}

export async function answerOrder(host: Host): Promise<void> {
  const orders = messagesIn<Order>(Deno.stdin.readable);
  const order: Order | undefined = (await orders.next().catch(() => null))?.value;
  const found = order?.path ? routeFor(order.method, order.path) : null;
  if (!order || !found || !("task" in found.route)) {
    throw new UsageError("Only the page's server gives --worker its work; leave the flag out.");
  }
  // The server holds the pipe open for as long as it lives.
  orders.next().then(leave, leave);
  const warn = (warning: string): void => send({ warning });
  try {
    const result = await found.route.task({
      host,
      reader: new LedgerReader(host, warn),
      id: found.id,
      fields: new Fields(order.fields),
      progress: (progress, share) => send({ progress, share }),
      warn,
    });
    send({ result: result ?? {} });
  } catch (error) {
    send({ failure: failureOf(error, host) });
  }
}
