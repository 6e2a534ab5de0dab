/** The slash commands that `install` copies, embedded by file name. @module */
import HANDOVER from "../../../commands/skill-ledger-handover.md" with { type: "text" };
import NEW from "../../../commands/skill-ledger-new.md" with { type: "text" };
import REVIEW from "../../../commands/skill-ledger-review.md" with { type: "text" };
import START from "../../../commands/skill-ledger-start.md" with { type: "text" };

export const SLASH_COMMANDS: Record<string, string> = {
  "skill-ledger-handover.md": HANDOVER,
  "skill-ledger-new.md": NEW,
  "skill-ledger-review.md": REVIEW,
  "skill-ledger-start.md": START,
};
