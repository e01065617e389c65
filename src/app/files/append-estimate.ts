// What changes for a file's amounts when they come under another project's currency and rates.
import { exchangeOf, formatRate, shownRate } from '../../estimate/rates';
import { formatTotal } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { CHECK } from '../../formats/plan-file';
import { type ExchangeRate, nameOf, type ProjectInfo } from '../../tree/node';
import { projectOf, rootOf, type Tree } from '../../tree/tree';

export interface AppendedEstimate {
  /** The file's rates for the currencies that the plan has none for. */
  readonly rates: Record<string, ExchangeRate>;
  /** Its rates for the others, where they are not the plan's. */
  readonly otherRates: Record<string, ExchangeRate>;
  readonly warnings: string[];
  /** Of `otherRates`, for when they are not taken. */
  readonly passedOver: string[];
}

function countedCurrencies(file: Tree, totals: Totals): Set<string> {
  const codes = new Set<string>();
  for (const node of file.nodes()) {
    const line = totals.lineOf(node);
    if (line && line.kind !== 'percent') codes.add(line.price.currency);
  }
  return codes;
}

/** In `base`, with its source only where that stated this very pair. */
function rateIn(file: ProjectInfo, code: string, base: string): ExchangeRate | undefined {
  const price = exchangeOf({ ...file, currency: base }).get(code);
  const stated = file.rates?.[code];
  if (price === undefined) return undefined;
  if (stated?.in === base) return stated;
  return { price, in: base, date: (stated ?? file.rates?.[base])?.date ?? '' };
}

/** The file's top node is not appended. */
export function placeWarnings(file: Tree, totals: Totals): string[] {
  const root = rootOf(file);
  const own = root.children.length > 0 && formatTotal(totals.ownOf(root).total);
  return own
    ? [`The file’s top row, “${nameOf(root)}”, is not appended, nor is its own ${own}.`]
    : [];
}

export function ratesFor(file: Tree, totals: Totals, plan: Tree): AppendedEstimate {
  const { currency } = projectOf(plan);
  const known = exchangeOf(projectOf(plan));
  const rates: Record<string, ExchangeRate> = {};
  const otherRates: Record<string, ExchangeRate> = {};
  const warnings: string[] = [];
  const passedOver: string[] = [];
  for (const code of countedCurrencies(file, totals)) {
    if (code === currency) continue;
    const own = known.get(code);
    const rate = rateIn(projectOf(file), code, currency);
    const theirs = rate && formatRate(code, rate.price, currency);
    if (own === undefined && rate) {
      rates[code] = rate;
      warnings.push(`The plan has no rate for ${code}, and takes the file’s: ${theirs}.`);
    } else if (own === undefined) {
      warnings.push(`Amounts in ${code} are not counted until the plan has a rate for it.`);
    } else if (rate && shownRate(rate.price) !== shownRate(own)) {
      otherRates[code] = rate;
      passedOver.push(
        `${CHECK}: the file has ${theirs}. The plan’s own rate of ${shownRate(own)} counts instead.`,
      );
    }
  }
  return { rates, otherRates, warnings, passedOver };
}
