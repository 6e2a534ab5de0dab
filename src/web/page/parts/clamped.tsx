/** Text cut to a few lines, with a button for the rest when there is any. @module */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icon.tsx";

/** The number of lines comes from the CSS variable `--lines`. */
export function Clamped({ children }: { children: ComponentChildren }) {
  const text = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [isCut, setCut] = useState(false);
  useLayoutEffect(() => {
    if (isOpen) return;
    const observer = new ResizeObserver(([{ target }]) =>
      setCut(target.scrollHeight > target.clientHeight + 2)
    );
    observer.observe(text.current!);
    return () => observer.disconnect();
  }, [isOpen, children]);
  return (
    <div class="clamp">
      <div ref={text} class={isOpen ? "" : "clamped"}>{children}</div>
      {isCut && (
        <button
          type="button"
          class="quiet"
          aria-label="The whole text"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="chevron" />
        </button>
      )}
    </div>
  );
}
