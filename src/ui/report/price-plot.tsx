import type { VNode } from 'preact';
import './price-plot.css';

export interface PlottedPrice {
  readonly amount: number;
  /** Its tooltip. */
  readonly label: string;
  readonly tone?: 'accent' | 'neutral' | 'danger';
}

interface PricePlotProps {
  /** All in one currency. */
  prices: readonly PlottedPrice[];
  band?: { readonly low: number; readonly high: number; readonly label: string };
  line?: { readonly amount: number; readonly label: string };
  format: (amount: number) => string;
}

const MARGIN_PERCENT = 6;
const LANES = 3;

/** Prices as dots on one axis, against a range and a line such as a budget. */
export function PricePlot({ prices, band, line, format }: PricePlotProps): VNode {
  const amounts = [
    ...prices.map(({ amount }) => amount),
    band?.low,
    band?.high,
    line?.amount,
  ].filter((amount) => amount !== undefined);
  const [lowest, highest] = [Math.min(...amounts), Math.max(...amounts)];
  const percent = (amount: number): number =>
    highest === lowest
      ? 50
      : MARGIN_PERCENT + ((amount - lowest) / (highest - lowest)) * (100 - 2 * MARGIN_PERCENT);
  const sorted = prices.toSorted((a, b) => a.amount - b.amount);
  return (
    <figure class="price-plot">
      <div
        class="price-plot-area"
        role="img"
        aria-label={`Prices: ${sorted.map(({ label }) => label).join('; ')}`}
      >
        {band && (
          <span
            class="price-plot-band"
            style={{ left: `${percent(band.low)}%`, right: `${100 - percent(band.high)}%` }}
          />
        )}
        {line && <span class="price-plot-line" style={{ left: `${percent(line.amount)}%` }} />}
        {sorted.map(({ amount, label, tone = 'neutral' }, index) => (
          <span
            key={index}
            class={`price-plot-dot tone-${tone}`}
            style={{ left: `${percent(amount)}%`, '--lane': index % LANES }}
            data-tooltip={label}
          />
        ))}
      </div>
      <figcaption>
        <span>{format(lowest)}</span>
        <span class="price-plot-legend">
          {band && <span class="price-plot-band-key">{band.label}</span>}
          {line && <span class="price-plot-line-key">{line.label}</span>}
        </span>
        <span>{format(highest)}</span>
      </figcaption>
    </figure>
  );
}
