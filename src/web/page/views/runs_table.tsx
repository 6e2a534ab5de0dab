/** The runs side by side: the procedure on the left, and a column for each run. @module */
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../system/plural.ts";
import type { RunColumn } from "../../alignment.ts";
import type { CandidatePage, SharedStep } from "../../api/candidate.ts";
import { Tag } from "../parts/basics.tsx";
import { Clamped } from "../parts/clamped.tsx";
import { Icon } from "../parts/icon.tsx";
import { clockOf, dayOf, visible } from "../format.ts";
import { type Depth, Input, isShownAt, StepLine, StepText, UnsharedItems } from "./runs_cells.tsx";

interface Props {
  view: CandidatePage;
  depth: Depth;
  picked: string[];
  onPick(picked: string[]): void;
  onCut(after: number): void;
}

const FEWEST_IN_A_HALF = 2;
const FIRST_INPUTS = 3;

function ColumnHead({ column, view, picked, onPick }: Props & { column: RunColumn }) {
  const { id, at, agent, steps, failures, why } = column;
  const when = `${dayOf(at)} ${clockOf(at)}`;
  return (
    <th scope="col">
      <div class="run-column">
        <span title={why && `It joined because: ${why}`}>
          {dayOf(at)} <span class="muted">{clockOf(at)}</span>
        </span>
        {view.occurrences > 1 && (
          <input
            type="checkbox"
            aria-label={`Pick the run of ${when} to split it off`}
            title="Pick to split off"
            checked={picked.includes(id)}
            onChange={() =>
              onPick(picked.includes(id) ? picked.filter((one) => one !== id) : [...picked, id])}
          />
        )}
      </div>
      <small>
        {agent} · {counted(steps, "step")}
        {failures > 0 && (
          <>
            {" · "}
            <span class="bad">{failures} failed</span>
          </>
        )}
      </small>
    </th>
  );
}

function StepHead({ step, number, view, onCut }: Props & { step: SharedStep; number: number }) {
  const { optional, runs, destructive } = step;
  const canCut = Math.min(number, view.steps.length - number) >= FEWEST_IN_A_HALF;
  return (
    <th scope="row">
      <div class="step">
        <span class="number">{number}</span>
        <div>
          <StepText step={step} parameters={view.parameters} />
          {(optional || destructive) && (
            <div class="marks">
              {optional && <small>in {runs} of {view.occurrences}</small>}
              {destructive && (
                <Tag tone="warn">
                  <Icon name="warning" /> {destructive}
                </Tag>
              )}
            </div>
          )}
        </div>
        {canCut && view.status !== "split" && (
          <button
            type="button"
            class="quiet"
            title="Split after this step"
            aria-label={`Split after step ${number}`}
            onClick={() => onCut(number)}
          >
            <Icon name="cut" />
          </button>
        )}
      </div>
    </th>
  );
}

function Between({ view: { lanes, steps }, depth: wanted, row }: Props & { row: number }) {
  // With no shared step, these are all that there is to see.
  const depth = steps.length === 0 ? "all" : wanted;
  if (!lanes.some(({ asides }) => asides[row].some((item) => isShownAt(depth, item)))) {
    return null;
  }
  return (
    <tr class="between">
      <th scope="row">
        <small>
          {row === 0 ? "at the start" : row < steps.length ? "in between" : "afterwards"}
        </small>
      </th>
      {lanes.map(({ asides }, place) => (
        <td key={place}>
          <UnsharedItems items={asides[row]} depth={depth} />
        </td>
      ))}
    </tr>
  );
}

/** The values also stand in the steps, so a long list of inputs need not push those down. */
function InputRows({ view: { lanes, parameters } }: Pick<Props, "view">) {
  const [isOpen, setOpen] = useState(false);
  const folds = parameters.length > FIRST_INPUTS + 1;
  const shown = folds && !isOpen ? parameters.slice(0, FIRST_INPUTS) : parameters;
  return (
    <>
      {shown.map((name) => (
        <tr key={name} class="input">
          <th scope="row">
            <Input name={name} text={name} parameters={parameters} />
          </th>
          {lanes.map(({ values }, place) => (
            <td key={place}>
              {Object.hasOwn(values, name) && (
                <Clamped>
                  <Input name={name} text={values[name]} parameters={parameters} />
                </Clamped>
              )}
            </td>
          ))}
        </tr>
      ))}
      {folds && (
        <tr class="input">
          <th scope="row">
            <button
              type="button"
              class="link"
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              {isOpen ? "Fewer inputs" : `${parameters.length - FIRST_INPUTS} more inputs`}
            </button>
          </th>
          {lanes.map((_, place) => <td key={place} />)}
        </tr>
      )}
    </>
  );
}

export function RunsTable(props: Props) {
  const { lanes, steps, parameters } = props.view;
  return (
    <div class="runs" tabIndex={0} role="region" aria-label="The runs side by side">
      <table style={{ "--run-columns": lanes.length }}>
        <thead>
          <tr>
            <th scope="col">
              Procedure
              <small>
                {counted(steps.length, lanes.length > 1 ? "shared step" : "step")}
                {parameters.length > 0 && ` · ${counted(parameters.length, "input")}`}
              </small>
            </th>
            {lanes.map((column, place) => <ColumnHead key={place} column={column} {...props} />)}
          </tr>
        </thead>
        <tbody>
          <tr class="asked">
            <th scope="row">You asked</th>
            {lanes.map(({ asked }, place) => (
              <td key={place}>
                {asked ? <Clamped>{visible(asked)}</Clamped> : <span class="muted">No prompt</span>}
              </td>
            ))}
          </tr>
          <InputRows view={props.view} />
        </tbody>
        <tbody>
          {steps.map((step, row) => (
            <Fragment key={row}>
              <Between row={row} {...props} />
              <tr class={step.destructive ? "destructive" : ""}>
                <StepHead step={step} number={row + 1} {...props} />
                {lanes.map(({ cells, values }, place) => {
                  const cell = cells[row];
                  return cell
                    ? (
                      <td key={place}>
                        <StepLine step={cell} within={{ step, values, parameters }} />
                      </td>
                    )
                    : (
                      <td key={place} class="absent">
                        <span class="unseen">Not in this run</span>
                      </td>
                    );
                })}
              </tr>
            </Fragment>
          ))}
          <Between row={steps.length} {...props} />
        </tbody>
      </table>
    </div>
  );
}
