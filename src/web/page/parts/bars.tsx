/** The small bar chart of when a candidate's runs happened. @module */
import { counted } from "../../../system/plural.ts";
import type { Span } from "../../run_chart.ts";
import { dayOf } from "../format.ts";

const PITCH = 5;
const HEIGHT = 22;
/** The least top of the scale, so that a single run does not look like a peak. */
const LEAST_PEAK = 3;

/** A small chart of when a candidate recurred. */
export function Bars({ bars, span }: { bars: number[]; span: Span }) {
  const peak = Math.max(LEAST_PEAK, ...bars);
  const middleOf = (place: number): number =>
    span.from + (span.to - span.from) * (place + 0.5) / bars.length;
  const told = bars.flatMap((count, place) =>
    count > 0 ? `${counted(count, "run")} around ${dayOf(middleOf(place))}` : []
  );
  return (
    <svg class="bars" viewBox={`0 0 ${bars.length * PITCH} ${HEIGHT}`} role="img">
      <title>{told.join(", ") || "No run has a date"}</title>
      {bars.map((count, place) => {
        const height = count > 0 ? 4 + (HEIGHT - 4) * count / peak : 1.5;
        return (
          <rect
            key={place}
            class={count > 0 ? "some" : ""}
            x={place * PITCH}
            y={HEIGHT - height}
            width={PITCH - 1.5}
            height={height}
            rx={0.75}
          />
        );
      })}
    </svg>
  );
}
