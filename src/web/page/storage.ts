/** The browser's storage, which a strict privacy setting may refuse. @module */

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(name, value);
  } catch {
    // It then lasts until the page is reloaded.
  }
}
