/** Decisions that two machines made unaware of each other, and a button to choose each. @module */
import type { OpposedDecisions } from "../../../ledger/merge/losses.ts";
import type { Done } from "../../api/candidate.ts";
import { sentence } from "../format.ts";
import { useAction } from "../hooks.ts";
import { act } from "../polling.ts";
import { Problem, Tag } from "./basics.tsx";
import { report } from "./decisions.tsx";

export function Opposed(
  { id, title, stands, lost, links }: OpposedDecisions & { links?: boolean },
) {
  const action = useAction();
  const named = ({ kind, machine }: OpposedDecisions["lost"][number]): string =>
    `${kind} on ${machine}`;
  const choose = (kind: string) => () =>
    action.run(async () => {
      const done = await act<Done>(`candidates/${id}/decide`, { kind });
      report(done, { text: `Settled on ${kind}: ${title}` });
    });
  const won = stands?.kind ?? "reopen";
  return (
    <div class="opposed">
      <p>
        <Tag tone="warn">opposed</Tag> {links && <a href={`/candidates/${id}`}>{title}</a>}
        {links && ". "}
        {stands ? `${sentence(named(stands))} stands over` : "A new run reopened it, despite"}{" "}
        {lost.map(named).join(" and ")}.
      </p>
      <div class="buttons">
        {[...new Set([won, ...lost.map(({ kind }) => kind)])].map((kind) => (
          <button key={kind} type="button" onClick={choose(kind)}>
            {kind === won ? `Confirm ${kind}` : `${sentence(kind)} instead`}
          </button>
        ))}
      </div>
      <Problem text={action.error} />
    </div>
  );
}
