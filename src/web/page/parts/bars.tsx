/** The small bar chart of when a candidate's occurrences happened. @module */
import { counted } from "../../../system/plural.ts";
import type { Span } from "../../run_chart.ts";
import { dayOf } from "../format.ts";

const PITCH = 5;
const HEIGHT = 22;
/** The least top of the scale, so that a single occurrence does not look like a peak. */
const LEAST_PEAK = 3;

interface Props {
  bars: number[];
  span: Span;
  /** How many of each bar's occurrences are in view, where only some are. */
  shown?: number[];
  /** A bar was clicked, and this many occurrences are newer than it. */
  onPick?(newer: number): void;
}

export function Bars({ bars, span, shown = bars, onPick }: Props) {
  const peak = Math.max(LEAST_PEAK, ...bars);
  const tell = (place: number): string => {
    const middle = span.from + (span.to - span.from) * (place + 0.5) / bars.length;
    return `${counted(bars[place], "time")} around ${dayOf(middle)}`;
  };
  const bar = (place: number, count: number, look: string) => {
    const height = count > 0 ? 4 + (HEIGHT - 4) * count / peak : 1.5;
    const shape = { x: place * PITCH, y: HEIGHT - height, width: PITCH - 1.5, height };
    return <rect class={look} {...shape} rx={0.75} />;
  };
  const told = bars.flatMap((count, place) => count > 0 ? tell(place) : []);
  return (
    <svg
      class="bars"
      viewBox={`0 0 ${bars.length * PITCH} ${HEIGHT}`}
      role="img"
      aria-label={told.join(", ") || "No occurrence has a date"}
    >
      {bars.map((count, place) =>
        count === 0 ? <g key={place}>{bar(place, 0, "")}</g> : (
          <g
            key={place}
            class={onPick && "picks-page"}
            onClick={() => onPick?.(bars.slice(place + 1).reduce((sum, more) => sum + more, 0))}
          >
            <title>{tell(place)}</title>
            {shown[place] < count && bar(place, count, "elsewhere")}
            {shown[place] > 0 && bar(place, shown[place], "some")}
          </g>
        )
      )}
    </svg>
  );
}
