/** The cells of the table of runs: what the runs share is dimmed, what differs marked. @module */
import { diffWordsWithSpace } from "diff";
import { useState } from "preact/hooks";
import type { AlignedStep, Unshared } from "../../alignment.ts";
import type { SharedStep } from "../../api/candidate.ts";
import { Clamped } from "../parts/clamped.tsx";
import { Icon } from "../parts/icon.tsx";
import { visible } from "../format.ts";

/** The shared step of which one run's step is a form. */
interface Within {
  step: SharedStep;
  values: Record<string, string>;
  parameters: string[];
}

interface Piece {
  text: string;
  parameter?: string;
  differs?: boolean;
}

const HUES = 4;
/** A longer value is only coloured, since a chip that size would be too prominent. */
const LONGEST_CHIP = 24;
const MOST_WORD_EDITS = 60;
/** Of a long run's failures and prompts between two shared steps, this many show at first. */
const MOST_UNSHARED = 2;
/** With every step shown, a longer stretch is folded, or it would push all other runs' steps down. */
const MOST_IN_A_STRETCH = 8;

/** An input's name or value, in that input's colour. */
export function Input(
  { name, text, parameters }: { name: string; text: string; parameters: string[] },
) {
  const look = `hue-${parameters.indexOf(name) % HUES} ${text.length > LONGEST_CHIP ? "long" : ""}`;
  return <var class={look} title={name}>{visible(text)}</var>;
}

/** How much of what lies between the shared steps is shown. */
export type Depth = "shared" | "notable" | "all";

function isDestructive(item: Unshared): boolean {
  return "text" in item && item.destructive !== null;
}

/** A destructive step is never out of sight. */
export function isShownAt(depth: Depth, item: Unshared): boolean {
  if (depth === "all" || isDestructive(item)) return true;
  return depth === "notable" && ("prompt" in item || item.outcome === "failed");
}

function templatePieces(text: string, parameters: string[]): Piece[] {
  return text.split(/(<[\w-]{1,60}>)/).map((text) => {
    const parameter = parameters.find((name) => `<${name}>` === text);
    return { text, parameter };
  });
}

/** The run's text against what the template says for that run. */
function runPieces(text: string, { step, values, parameters }: Within): Piece[] {
  const expected = templatePieces(step.text, parameters)
    .map((piece) => piece.parameter ? { ...piece, text: values[piece.parameter] ?? "" } : piece);
  const owners = expected.flatMap(({ text, parameter }) => new Array(text.length).fill(parameter));
  const whole = expected.map((piece) => piece.text).join("");
  const changes = diffWordsWithSpace(whole, text, { maxEditLength: MOST_WORD_EDITS });
  if (!changes) return [{ text, differs: true }];
  const pieces: Piece[] = [];
  let at = 0;
  for (const { value, added, removed } of changes) {
    if (added) pieces.push({ text: value, differs: true });
    else if (removed) at += value.length;
    else {
      for (const unit of value.split("")) {
        const [parameter, last] = [owners[at++], pieces.at(-1)];
        if (last && !last.differs && last.parameter === parameter) last.text += unit;
        else pieces.push({ text: unit, parameter });
      }
    }
  }
  return pieces;
}

type Named = Pick<AlignedStep, "kind" | "tool" | "text">;

function Code(
  { step, pieces, parameters }: { step: Named; pieces: Piece[]; parameters: string[] },
) {
  return (
    <Clamped>
      {step.kind !== "shell" && (
        <span class="tool">{`${step.tool.replace(/^mcp__/, "").replaceAll("__", " ")} `}</span>
      )}
      <code>
        {pieces.map(({ text, parameter, differs }, at) =>
          parameter
            ? <Input key={at} name={parameter} text={text} parameters={parameters} />
            : <span key={at} class={differs ? "differs" : undefined}>{visible(text)}</span>
        )}
      </code>
    </Clamped>
  );
}

export function StepText({ step, parameters }: { step: SharedStep; parameters: string[] }) {
  return (
    <Code
      step={step}
      pieces={templatePieces(step.text, parameters)}
      parameters={parameters}
    />
  );
}

function OutcomeIcon({ step: { outcome, refused, destructive } }: { step: AlignedStep }) {
  if (outcome === "failed") return <Icon name="cross" label={refused ? "Refused" : "Failed"} />;
  if (destructive) return <Icon name="warning" label="Destructive" />;
  return outcome === "ok"
    ? <Icon name="check" label="Succeeded" />
    : <Icon name="unknown" label="Outcome unknown" />;
}

export function StepLine({ step, within }: { step: AlignedStep; within?: Within }) {
  const { text, outcome, destructive, refused, alone, moved } = step;
  const error = refused
    ? "Refused, so it did not run"
    : step.error?.replace(/^Exit code \d+\n+/, "").trim();
  const tone = outcome === "failed" ? "failed" : destructive ? "destructive" : "";
  return (
    <div class={`run-step ${tone} ${alone ? "alone" : ""}`}>
      <OutcomeIcon step={step} />
      <div>
        <Code
          step={step}
          pieces={within ? runPieces(text, within) : [{ text }]}
          parameters={within?.parameters ?? []}
        />
        {alone && <span class="unseen">Only in this run</span>}
        {moved && <small>At another point in this run</small>}
        {destructive && !within?.step.destructive && <small class="warn">It {destructive}</small>}
        {error && (
          <div class="error">
            <Clamped>{visible(error)}</Clamped>
          </div>
        )}
      </div>
    </div>
  );
}

export function UnsharedItems({ items, depth }: { items: Unshared[]; depth: Depth }) {
  const [isOpen, setOpen] = useState(false);
  const most = depth === "all" ? MOST_IN_A_STRETCH : MOST_UNSHARED;
  const staysInSight = (item: Unshared): boolean =>
    isDestructive(item) || (depth === "all" && ("prompt" in item || item.alone));
  const shown = isOpen || (depth !== "shared" && items.length <= most + 1)
    ? items
    : items.filter((item) => isShownAt(depth, item))
      .filter((item, at) => at < most || staysInSight(item));
  const hidden = items.filter((item) => !shown.includes(item));
  const failed = hidden.filter((item) => "outcome" in item && item.outcome === "failed").length;
  const more = `${hidden.length} more${failed > 0 ? `, ${failed} failed` : ""}`;
  return (
    <>
      {shown.map((item, at) =>
        "prompt" in item
          ? (
            <div key={at} class="run-step said">
              <Icon name="said" label="You said" />
              <Clamped>{visible(item.prompt)}</Clamped>
            </div>
          )
          : <StepLine key={at} step={item} />
      )}
      {(isOpen || hidden.length > 0) && (
        <button
          type="button"
          class="link"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? "Fewer" : more}
        </button>
      )}
    </>
  );
}
