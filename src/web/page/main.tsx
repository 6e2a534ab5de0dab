/** The review page. scripts/build bundles it from here. @module */
import { render } from "preact";
import { App } from "./app.tsx";
import { keepFocus } from "./focus.ts";
import { startPolling } from "./polling.ts";
import { takeToken } from "./requests.ts";
import { applyTheme } from "./theme.ts";

applyTheme();
await takeToken();
startPolling();
keepFocus();
addEventListener("hashchange", async () => await takeToken() && location.reload());
render(<App />, document.getElementById("app")!);
