/** Light or dark: the system's choice, until the person makes one. @module */
import { recall, remember } from "./storage.ts";

export function applyTheme(theme = recall("theme")): void {
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
}

export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark";
  remember("theme", next === system ? "" : next);
  applyTheme(next);
}
