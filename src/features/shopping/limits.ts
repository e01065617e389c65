/** The bounds of the learning phase, counted in our own calls. */
export interface Limits {
  readonly searches: number;
  readonly visits: number;
  readonly seconds: number;
  readonly tokensPerPage: number;
  /** The shortest and longest pause between two visits to one site. */
  readonly pauseSeconds: readonly [number, number];
  /** After this many invalid or repeated actions, the planner is not asked again. */
  readonly wastedTurns: number;
}

export const LIMITS: Limits = {
  searches: 2,
  visits: 8,
  seconds: 120,
  tokensPerPage: 4000,
  pauseSeconds: [4, 6],
  wastedTurns: 2,
};

export const TEMPERATURES = { planner: 0.5, scorer: 0.3, extractor: 0.5 } as const;

export const PRICE_FIELD = { key: 'cost', label: 'Price', type: 'money' } as const;

/** Prices move, so older intelligence is not reused. */
export const FRESH_DAYS = 30;
