/** Opens a URL in the user's browser. @module */
import type { Host } from "../system/host.ts";

/** Asks `BROWSER`, else the desktop, to show the URL. Gives whether that worked. */
export async function openBrowser({ env }: Host, url: string): Promise<boolean> {
  const program = env.BROWSER || (Deno.build.os === "darwin" ? "open" : "xdg-open");
  try {
    const quiet = { stdin: "null", stdout: "null", stderr: "null" } as const;
    return (await new Deno.Command(program, { args: [url], ...quiet }).spawn().status).success;
  } catch {
    return false;
  }
}
