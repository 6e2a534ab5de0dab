/** The page's icons, as inline SVG. @module */

const PATHS = {
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  unknown: "M8 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  warning: "M8 2.5l6 10.5H2zM8 6.5v3M8 11.3v.1",
  said: "M2.5 3.5h11v7.5H7l-3 2.5V11H2.5z",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 2v12M8 5.5l3.5-2M8 9l5.3-3M8 12.5l5.9-3.4",
  keys: "M1.5 4h13v8.5h-13zM4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1M5 10h6",
  cut:
    "M6 6l7.5 6.5M6 10l7.5-6.5M4.2 2.7a2 2 0 100 4 2 2 0 000-4zM4.2 9.3a2 2 0 100 4 2 2 0 000-4z",
  chevron: "M4.5 6.5l3.5 3.5 3.5-3.5",
};

/** With `label`, it says something that the text beside it does not. */
export function Icon({ name, label }: { name: keyof typeof PATHS; label?: string }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" role="img" aria-hidden={!label}>
      {label && <title>{label}</title>}
      <path d={PATHS[name]} />
    </svg>
  );
}
