/** The page's own files. They hold no data, so they are served without the token. @module */
import ICON from "./page/icon.svg" with { type: "text" };
import HTML from "./page/index.html" with { type: "text" };
import BASE from "./page/styles/base.css" with { type: "text" };
import CONTROLS from "./page/styles/controls.css" with { type: "text" };
import DOCUMENTS from "./page/styles/documents.css" with { type: "text" };
import FRAME from "./page/styles/frame.css" with { type: "text" };
import LISTS from "./page/styles/lists.css" with { type: "text" };
import MESSAGES from "./page/styles/messages.css" with { type: "text" };
import RUN_CELLS from "./page/styles/run_cells.css" with { type: "text" };
import RUNS from "./page/styles/runs.css" with { type: "text" };
import START from "./page/styles/start.css" with { type: "text" };
import SCRIPT from "./page_script.js";

export interface Asset {
  type: string;
  text: string;
}

const FILES = new Map<string, Asset>([
  ["/page.js", { type: "text/javascript", text: SCRIPT }],
  ["/page.css", {
    type: "text/css",
    text: [BASE, CONTROLS, MESSAGES, FRAME, LISTS, RUNS, RUN_CELLS, DOCUMENTS, START].join("\n"),
  }],
  ["/icon.svg", { type: "image/svg+xml", text: ICON }],
]);
const VIEW = /^\/(?:$|(?:start|candidates|drafts|skills|history|rules)(?:\/|$))/;

export const PAGE: Asset = { type: "text/html", text: HTML };
export const IS_BUNDLED = SCRIPT !== "";

/** Every view's URL gets the one page, which reads the path itself. */
export function assetAt(path: string): Asset | undefined {
  return VIEW.test(path) ? PAGE : FILES.get(path);
}
