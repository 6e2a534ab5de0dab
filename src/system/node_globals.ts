/** Sets the Node globals that npm packages expect and Deno 1.41 lacks. @module */
import { Buffer } from "node:buffer";
import process from "node:process";

const globals = globalThis as Record<string, unknown>;
globals.Buffer ??= Buffer;
globals.process ??= process;
globals.global ??= globalThis;
