import { assert } from "@std/assert";
import { type Agent, CLIENTS, clientTest } from "../support/clients.ts";
import { RULE, twoSayings } from "../support/rules.ts";

for (const agent of Object.keys(CLIENTS) as Agent[]) {
  clientTest(`${agent}: sends an adopted rule, until it is removed`, async (box, clients) => {
    const id = await twoSayings(box);
    const isSent = async (text) => (await clients.session(agent, "Hello")).join().includes(text);
    for (const scope of [["--project", clients.project], ["--user"]]) {
      await box.ok("adopt", id, ...scope, "--agent", agent, "--apply");
      assert(await isSent(RULE), scope[0]);
      await box.ok("adopt", id, ...scope, "--remove", "--apply");
    }
    assert(!await isSent(RULE));

    box.write("shop/notes.md", "A private note.\n");
    await box.ok("name", id, "--title", "Leave @notes.md unread.");
    await box.ok("adopt", id, "--project", clients.project, "--agent", agent, "--apply");
    const sent = (await clients.session(agent, "Hello")).join();
    assert(sent.includes("notes.md unread.") && !sent.includes("A private note."));
  });
}
