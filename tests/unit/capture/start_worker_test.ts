import { assertEquals } from "@std/assert";
import { workerEnvironment } from "../../../src/capture/hook/start_worker.ts";
import { sandboxTest } from "../../support/sandbox.ts";

const FOR_SYNC = ("SSH_AUTH_SOCK GIT_SSH GIT_SSH_COMMAND GH_TOKEN GITHUB_TOKEN GITLAB_TOKEN " +
  "DBUS_SESSION_BUS_ADDRESS XDG_RUNTIME_DIR HTTPS_PROXY http_proxy ALL_PROXY no_proxy").split(" ");

sandboxTest("the worker gets what a sync needs only when it syncs", (box) => {
  const names = [...FOR_SYNC, "ANTHROPIC_API_KEY", "NPM_TOKEN"];
  for (const name of names) box.env[name] = "set";
  const passed = () => names.filter((name) => name in workerEnvironment(box.host));
  assertEquals(passed(), []);
  box.write("data/config.json", '{"auto_sync": 5}');
  assertEquals(passed(), FOR_SYNC);
  box.write("data/config.json", "{");
  assertEquals(passed(), []);
});
