/** Reads what our extension of pi sends. @module */
export { sessionEvent as readPayload } from "../reading/events.ts";
