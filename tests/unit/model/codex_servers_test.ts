import { assert } from "@std/assert";
import { agentCommand } from "../../../src/model/agent/command.ts";
import { sandboxTest } from "../../support/sandbox.ts";

sandboxTest("the Codex preset switches off every server, however the file names it", (box) => {
  box.write(
    ".codex/config.toml",
    `note = """\n[mcp_servers.quoted]\n"""\n[mcp_servers]\ninline = { command = "a" }\n` +
      `[mcp_servers.'my.tools']\ncommand = "b"\n[mcp_servers.'my.tools'.env]\nA = "1"\n`,
  );
  const { argv } = agentCommand(box.host, "codex");
  assert(
    argv.includes('mcp_servers={"inline"={enabled=false},"my.tools"={enabled=false}}'),
    `${argv}`,
  );
});
