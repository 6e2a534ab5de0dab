/** Keeps the current view in the address bar, so that links, reload and Back work. @module */
import { SharedValue, useSharedValue } from "./shared_value.ts";
import { type Query, withQuery } from "./requests.ts";

const address = new SharedValue(location.pathname + location.search);
addEventListener("popstate", () => address.set(location.pathname + location.search));

export function go(href: string, { replace = false } = {}): void {
  const isNewView = href.split("?")[0] !== location.pathname;
  history[replace || href === address.value ? "replaceState" : "pushState"](null, "", href);
  address.set(href);
  if (!isNewView || replace) return;
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

export function useAddress(): { path: string; query: Record<string, string | undefined> } {
  const { pathname, searchParams } = new URL(useSharedValue(address), location.origin);
  return { path: pathname, query: Object.fromEntries(searchParams) };
}

/** This view's address, with some of its query changed. */
export function here(changes: Query): string {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  return withQuery(location.pathname, { ...query, ...changes });
}

/** Follows the page's own links without loading it again. */
export function followLink(event: MouseEvent): void {
  const href = (event.target as Element).closest("a")?.getAttribute("href");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!href?.startsWith("/") || !isPlain) return;
  event.preventDefault();
  go(href);
}
