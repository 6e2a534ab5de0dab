/** A scripted model on a loopback port, which real clients talk to in place of their vendor. @module */
import { anthropicEvents, geminiEvents, openaiEvents, type Reply } from "./model_wire.ts";

function stream(events: Record<string, unknown>[]) {
  const text = events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  ).join("");
  return new Response(text, { headers: { "content-type": "text/event-stream" } });
}

export class ScriptedModel {
  /** Each request that offers tools takes the next of these. */
  script: Reply[] = [];
  /** Once the script has run out, it makes the reply to a request that offers tools. */
  improvise?: (request: string) => Reply | undefined;
  /** What every other request gets, and all of them once the script has run out. */
  answer = "Done.";
  /** The body of every request for a reply, oldest first. */
  requests: string[] = [];
  /** When each of them came, in milliseconds. */
  times: number[] = [];
  /** How long it takes to answer. */
  delayMs = 0;
  #server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => this.#respond(request),
  );
  url = `http://127.0.0.1:${this.#server.addr.port}`;

  async #respond(request: Request) {
    const path = request.url.split("?")[0];
    if (/count_?tokens$/i.test(path)) return Response.json({ input_tokens: 100, totalTokens: 100 });
    const api = /\/(messages|responses)$|:(stream)?generateContent$/i.exec(path);
    if (request.method !== "POST" || !api) return new Response(null, { status: 404 });
    const text = await request.text();
    this.requests.push(text);
    this.times.push(performance.now());
    if (this.delayMs > 0) await new Promise((resolve) => setTimeout(resolve, this.delayMs));
    const { tools, model } = JSON.parse(text);
    // Codex lists its tools among the input.
    const hasTools = tools?.length > 0 || api[1] === "responses";
    const reply = (hasTools && (this.script.shift() ?? this.improvise?.(text))) ||
      { text: this.answer };
    if (api[1] === "messages") return stream(anthropicEvents(reply, model));
    if (api[1] === "responses") return stream(openaiEvents(reply));
    return api[2] ? stream(geminiEvents(reply)) : Response.json(geminiEvents(reply)[0]);
  }

  stop() {
    return this.#server.shutdown();
  }
}
