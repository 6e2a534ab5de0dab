/** What is promoted or drafted, and how far each has come. @module */
import { counted } from "../../../system/plural.ts";
import type { DraftRow } from "../../api/drafts.ts";
import { useData, useKeys, useTitle } from "../hooks.ts";
import { Empty, Loaded, Tag } from "../parts/basics.tsx";
import { LIST_KEYS } from "../parts/list_keys.ts";

export function Stage({ row: { name, questions, installed, gone, status } }: { row: DraftRow }) {
  if (name === null) return <Tag>no draft yet</Tag>;
  if (questions > 0) return <Tag tone="warn">{counted(questions, "open question")}</Tag>;
  if (gone) return <Tag tone="warn">gone</Tag>;
  if (installed) return <Tag tone="info">installed</Tag>;
  return status === "dismissed" ? <Tag>dismissed</Tag> : <Tag tone="good">ready to install</Tag>;
}

export function Drafts() {
  useTitle("Drafts");
  useKeys(LIST_KEYS);
  const loading = useData<DraftRow[]>("drafts");
  return (
    <div class="page">
      <div class="heading">
        <h1>Drafts</h1>
        <p class="muted">A draft stays in the ledger until you install it</p>
      </div>
      <Loaded from={loading}>
        {(rows) =>
          rows.length === 0
            ? (
              <Empty title="No drafts yet">
                Promote a <a href="/">candidate</a>, and it waits here for its draft.
              </Empty>
            )
            : (
              <ul class="rows">
                {rows.toSorted((a, b) =>
                  Number(a.installed) - Number(b.installed) || b.occurrences - a.occurrences
                ).map((row) => (
                  <li key={row.id} class="row plain" data-row={row.id}>
                    <div class="what">
                      <div class="title">
                        <a class="lead" href={`/drafts/${row.id}`}>{row.title}</a>
                      </div>
                      <p>
                        {[row.name, row.project, counted(row.occurrences, "occurrence")].filter(
                          Boolean,
                        )
                          .join(" · ")}
                      </p>
                    </div>
                    <Stage row={row} />
                  </li>
                ))}
              </ul>
            )}
      </Loaded>
    </div>
  );
}
