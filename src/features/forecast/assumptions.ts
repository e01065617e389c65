// What the forecast takes for granted where the plan is silent. None of it is calibrated.
import type { DefaultSpread, ProjectInfo } from '../../tree/node';

/** How well a value is known, from the best. */
export const KNOWN = ['quoted', 'confirmed', 'sourced', 'stale', 'typed'] as const;
export type Known = (typeof KNOWN)[number];

export interface Assumptions {
  /** The rank correlation of any two values: 0 is independent, and 1 is fully together. */
  readonly correlation: number;
  /** Without them, a value that has no range of its own is fixed. */
  readonly defaultSpreads: boolean;
  readonly spreads: Readonly<Record<Known, DefaultSpread>>;
}

const USUAL_ASSUMPTIONS: Assumptions = {
  correlation: 0.3,
  defaultSpreads: true,
  spreads: {
    quoted: { below: 2, above: 5 },
    confirmed: { below: 5, above: 10 },
    sourced: { below: 10, above: 15 },
    stale: { below: 15, above: 25 },
    typed: { below: 20, above: 40 },
  },
};

export function assumptionsOf({ forecast = {} }: ProjectInfo): Assumptions {
  const spreads = { ...USUAL_ASSUMPTIONS.spreads, ...forecast.spreads };
  return { ...USUAL_ASSUMPTIONS, ...forecast, spreads };
}
