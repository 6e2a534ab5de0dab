/** The set-up that every real client is run in: a project, and a scripted model as its proxy. @module */
import { assertEquals } from "@std/assert";
import { ScriptedModel } from "./model.ts";
import type { Reply } from "./model_wire.ts";
import { type Sandbox, sandboxTest } from "./sandbox.ts";

export class ClientHome {
  model = new ScriptedModel();
  /** A git repository in which the sessions run. */
  project: string;

  /** `bin` is the folder of the clients' commands. */
  constructor(readonly box: Sandbox, readonly bin: string) {
    this.project = `${box.home}/shop`;
    for (const folder of ["shop", "tmp"]) Deno.mkdirSync(`${box.home}/${folder}`);
    Object.assign(box.env, {
      PATH: `${bin}:/usr/bin:/bin`,
      TMPDIR: `${box.home}/tmp`,
      HTTPS_PROXY: this.model.url,
      HTTP_PROXY: this.model.url,
      NO_PROXY: "127.0.0.1,localhost",
    });
  }

  /** Runs one of the clients' programs in the project, and gives its stdout. */
  async run([program, ...args]: string[], stdin?: string) {
    const options = { cwd: this.project, env: { PWD: this.project }, stdin };
    const { code, stdout, stderr } = await this.box.exec(`${this.bin}/${program}`, args, options);
    assertEquals(code, 0, `${program}: ${stdout}${stderr}`);
    return stdout;
  }

  /** Runs a client that must use up the script, and gives the requests that it made. */
  async play(script: Reply[], line: string[], stdin?: string) {
    const before = this.model.requests.length;
    this.model.script = [...script];
    const stdout = await this.run(line, stdin);
    assertEquals(this.model.script, [], stdout);
    return this.model.requests.slice(before);
  }
}

/** Makes the function that declares a test with a sandbox, clients and a model of its own. */
export function testsWith<T extends ClientHome>(isInstalled: boolean, make: (box: Sandbox) => T) {
  return (name: string, body: (box: Sandbox, clients: T) => unknown) => {
    if (!isInstalled) return Deno.test({ name, ignore: true, fn() {} });
    sandboxTest(name, async (box) => {
      const clients = make(box);
      try {
        await box.git("-C", clients.project, "init", "-q");
        await box.git("-C", clients.project, "commit", "-q", "--allow-empty", "-m", "Start");
        await body(box, clients);
      } finally {
        await clients.model.stop();
      }
    });
  };
}
