/** The small pieces that every view is made of. @module */
import { type ComponentChildren, h } from "preact";
import type { Row } from "../../../ledger/views/rows.ts";
import type { Loading } from "../hooks.ts";
import { ago } from "../format.ts";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";
type Children = { children?: ComponentChildren };

export function Tag({ tone = "plain", children }: { tone?: Tone } & Children) {
  return <span class={`tag ${tone}`}>{children}</span>;
}

export function StatusTag({ row }: { row: Pick<Row, "status" | "ready"> }) {
  if (row.status === "candidate") return row.ready ? <Tag tone="good">ready</Tag> : null;
  if (row.status === "promoted") return <Tag tone="info">promoted</Tag>;
  return <Tag>{row.status === "one-off" ? "parked" : row.status}</Tag>;
}

/** A sentence of the program's own, in which backticks mark a command. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, at) => at % 2 ? <code key={at}>{part}</code> : part)}</>;
}

export function Problem({ text }: { text?: string }) {
  return text
    ? (
      <p class="problem" role="alert">
        <Message text={text} />
      </p>
    )
    : null;
}

export function Ago({ time }: { time: string }) {
  return time
    ? <time dateTime={time} title={new Date(time).toLocaleString()}>{ago(time)}</time>
    : null;
}

/** With `main`, it is all that the view has. */
export function Empty({ title, main, children }: { title: string; main?: boolean } & Children) {
  return (
    <div class="empty">
      {main ? <h1>{title}</h1> : <h2>{title}</h2>}
      <p>{children}</p>
    </div>
  );
}

export function Loaded<T>(
  { from, children }: { from: Loading<T>; children(data: T): ComponentChildren },
) {
  if (from.error) return <Problem text={from.error} />;
  if (from.data !== undefined) return <>{children(from.data)}</>;
  return (
    <p class="loading" role="status">
      <span class="spinner" />Loading…
    </p>
  );
}

/** `level` is that of its heading, and `tag` stands beside the title. */
export function Panel(
  { title, level = 2, tag, children }:
    & { title: string; level?: number; tag?: ComponentChildren }
    & Children,
) {
  return (
    <section class="panel">
      {h(`h${level}`, null, title, tag && " ", tag)}
      {children}
    </section>
  );
}

export function Field({ label, children }: { label: string } & Children) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** For an input: `{...bound(text, setText)}`. */
export function bound(value: string, set: (value: string) => void) {
  return { value, onInput: (event: Event) => set((event.currentTarget as HTMLInputElement).value) };
}

export function Tabs(
  { label, tabs }: {
    label: string;
    tabs: { label: string; href: string; current: boolean; count?: number }[];
  },
) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ label, href, current, count }) => (
        <a key={label} href={href} aria-current={current}>
          {label} {count !== undefined && <span class="muted">{count.toLocaleString("en")}</span>}
        </a>
      ))}
    </nav>
  );
}
