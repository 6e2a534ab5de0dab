/** The review page. scripts/build bundles it from here. @module */
import { render } from "preact";
import { App } from "./app.tsx";
import { startPolling } from "./polling.ts";
import { takeToken } from "./requests.ts";
import { applyTheme } from "./theme.ts";

takeToken();
applyTheme();
startPolling();
addEventListener("hashchange", () => takeToken() && location.reload());
render(<App />, document.getElementById("app")!);
