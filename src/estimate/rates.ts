import { isMoney } from '../fields/money';
import defer * as currencies from '../text/currencies';
import type { ExchangeRate, ProjectInfo, TreeNode } from '../tree/node';

/**
 * What one unit of each currency costs in the project's own. Rates that were given in an earlier
 * currency of the project go on holding, through any currency that they share with it.
 */
export function exchangeOf({ currency, rates = {} }: ProjectInfo): ReadonlyMap<string, number> {
  const worth = new Map([[currency, 1]]);
  for (const [known, value] of worth) {
    for (const [code, rate] of Object.entries(rates)) {
      if (rate.in === known && !worth.has(code)) worth.set(code, rate.price * value);
      if (code === known && !worth.has(rate.in)) worth.set(rate.in, value / rate.price);
    }
  }
  return worth;
}

/** Replaces whatever was known of the pair, either way round. Without a rate, only removes it. */
export function withRate(
  project: ProjectInfo,
  code: string,
  rate: Omit<ExchangeRate, 'in'> | undefined,
): ProjectInfo {
  const { rates = {}, ...rest } = project;
  const kept = Object.entries(rates).filter(
    ([other, { in: base }]) => other !== code && !(other === project.currency && base === code),
  );
  // A rate from an earlier currency of the project may be that currency's only link to this one.
  const old = rates[code];
  if (rate && old && old.in !== project.currency && !Object.hasOwn(rates, old.in)) {
    kept.push([old.in, { ...old, price: 1 / old.price, in: code }]);
  }
  if (rate) kept.push([code, { ...rate, in: project.currency }]);
  return kept.length > 0 ? { ...rest, rates: Object.fromEntries(kept) } : rest;
}

const SHOWN_DIGITS = 6;

export const shownRate = (price: number): number => Number(price.toPrecision(SHOWN_DIGITS));

export const formatRate = (code: string, price: number, currency: string): string =>
  `1 ${code} = ${shownRate(price)} ${currency}`;

/** Of every amount, in any field. */
export function currenciesIn(nodes: Iterable<TreeNode>): Set<string> {
  const codes = new Set<string>();
  for (const { fields } of nodes) {
    for (const key in fields) {
      const value = fields[key];
      if (isMoney(value)) codes.add(value.currency);
    }
  }
  return codes;
}

export function currencyProblem(code: string): string | undefined {
  if (currencies.isCurrencyCode(code)) return undefined;
  return `“${code}” is not a currency. Give its three-letter code, such as EUR.`;
}

export function rateProblem(
  project: ProjectInfo,
  code: string,
  price: unknown,
): string | undefined {
  if (code === project.currency) return `${code} is the project’s own currency, and needs no rate.`;
  const isRate = typeof price === 'number' && Number.isFinite(price) && price > 0;
  return (
    currencyProblem(code) ?? (isRate ? undefined : `The rate for ${code} must be a number above 0.`)
  );
}
