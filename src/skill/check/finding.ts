/** One place where a draft may be untrue to the records. @module */

export interface Finding {
  kind:
    | "name"
    | "command"
    | "past-value"
    | "path"
    | "unwarned"
    | "missing-step"
    | "quotation"
    | "count"
    | "one-occasion";
  /** One sentence, as markdown. */
  text: string;
}
