/** Reads what our plugin for OpenCode sends. @module */
export { sessionEvent as readPayload } from "../reading/events.ts";
