/** The program's version. `.claude-plugin/plugin.json` must have the same. @module */

export const VERSION = "0.1.0";
