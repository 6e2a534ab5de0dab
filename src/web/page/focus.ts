/** Hands the focus to a nearby control when the one that had it is removed or disabled. @module */

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']";
/** What comes and goes by itself. The focus returns from there to where it was before. */
const PASSING = "dialog, .notices";

/** The element that last had the focus. */
let holder: Element | undefined;
/** The last one outside what is passing, with its place among the controls of each ancestor. */
let anchor: { element: HTMLElement; places: [ancestor: Element, place: number][] } | undefined;

function isUsable(element: Element): boolean {
  return element.isConnected && !element.matches(":disabled") && element.checkVisibility();
}

function controlsIn(ancestor: Element): HTMLElement[] {
  return [...ancestor.querySelectorAll<HTMLElement>(CONTROLS)].filter(isUsable);
}

function note({ target }: FocusEvent): void {
  const element = holder = target as HTMLElement;
  if (element.closest(PASSING)) return;
  const places: [Element, number][] = [];
  for (let above = element.parentElement; above?.closest("main"); above = above.parentElement) {
    places.push([above, controlsIn(above).indexOf(element)]);
  }
  anchor = { element, places };
}

function nearby(): HTMLElement | null {
  if (anchor && isUsable(anchor.element)) return anchor.element;
  for (const [ancestor, place] of anchor?.places ?? []) {
    const controls = controlsIn(ancestor);
    if (controls.length > 0) return controls[place] ?? controls.at(-1)!;
  }
  return document.querySelector("main");
}

function mend(): void {
  const active = document.activeElement;
  if (!holder || isUsable(holder) || (active !== document.body && active !== holder)) return;
  const dialog = document.querySelector("dialog[open]");
  (dialog ? controlsIn(dialog)[0] : nearby())?.focus({ preventScroll: true });
}

export function keepFocus(): void {
  addEventListener("focusin", note);
  new MutationObserver(mend)
    .observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
