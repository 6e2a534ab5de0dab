/** The failures of a model that a caller can do something about. @module */
import { NoVerdict } from "../detect/engine.ts";

/** The input is longer than the model can read. A shorter one may work. */
export class TooLong extends NoVerdict {}

/** The answer stops before its end. Asking for less at a time may work. */
export class CutOff extends NoVerdict {}

/** The model answered, but not in the JSON that was asked for. */
export class NotJson extends NoVerdict {
  /** `reply` is the whole answer, scrubbed. */
  constructor(message: string, readonly reply: string) {
    super(message);
  }
}
