/** Shows the latest notice, with its Undo button. @module */
import { messageOf } from "../../../system/errors.ts";
import { useSharedValue } from "../shared_value.ts";
import { useKeys } from "../hooks.ts";
import { notice, notify } from "../notices.ts";
import { Message } from "./basics.tsx";
import { Icon } from "./icon.tsx";

export function NoticeBar() {
  const shown = useSharedValue(notice);
  const close = (): void => notice.set(null);
  const undo = shown?.undo && (() => {
    close();
    shown.undo!().catch((error) => notify({ text: messageOf(error), failed: true }));
  });
  useKeys({ u: undo, Escape: shown !== null && close });
  return (
    <div class="notices" role="status">
      {shown && (
        <div class={shown.failed ? "notice failed" : "notice"}>
          <span>
            {shown.failed ? <Message text={shown.text} /> : shown.text}
            {shown.more && (
              <small>
                <Message text={shown.more} />
              </small>
            )}
          </span>
          {shown.next && (
            <a class="button" href={shown.next.href} onClick={close}>{shown.next.label}</a>
          )}
          {undo && (
            <button type="button" onClick={undo}>
              Undo <kbd aria-hidden>u</kbd>
            </button>
          )}
          <button type="button" class="quiet" aria-label="Close the notice" onClick={close}>
            <Icon name="cross" />
          </button>
        </div>
      )}
    </div>
  );
}
