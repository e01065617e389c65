// What the parts that show amounts share.

import type { Citing, PackedPlan } from '../../../app/pack-part';
import { eachOf, type Steps } from '../../../common/steps';
import { counted } from '../../../common/text';
import { countedRows } from '../../../estimate/counted';
import { headlineOf } from '../../../estimate/headline';
import { formatRate } from '../../../estimate/rates';
import { Adder, addsUp, countedLine, formatTotal, type TotalLine } from '../../../estimate/total';
import type { Totals } from '../../../estimate/totals';
import { workingOf } from '../../../estimate/working';
import { formatRounded } from '../../../fields/money';
import { shownValueIn } from '../../../fields/values';
import { type Content, html } from '../../../formats/html/markup';
import { tidy } from '../../../text/arithmetic';
import { longDay } from '../../../text/calendar';
import type { TreeNode } from '../../../tree/node';
import { projectOf } from '../../../tree/tree';

export const hasAmounts = ({ totals }: PackedPlan): boolean => headlineOf(totals) !== undefined;

/** How a row came by its own amount, or '' where the figure says it all. */
export function basisOf(totals: Totals, node: TreeNode): string {
  const line = totals.lineOf(node);
  const hasWorking =
    line &&
    (!totals.isPlain(node) || node.evidence || totals.tree.get(node.parent ?? '')?.alternatives);
  const working = hasWorking ? workingOf(totals, node)?.text : undefined;
  const hasTax = line?.kind === 'typed' && line.price.tax !== undefined;
  const price = hasTax ? shownValueIn(line.price, totals.currency) : '';
  if (!working) return price;
  return working.includes(price) ? working : `${price}. ${working}`;
}

/** Prices per hour or per metre, which do not add up. The budget lists them all. */
const MOST_RATES_NAMED = 4;

/** "The total leaves out 2 rows that cannot count yet, with €300 + $40/hr.", or ''. */
export function* leftOutWords({ totals, tree }: PackedPlan): Steps<string> {
  const { leftOut = 0, unrated = [] } = headlineOf(totals) ?? {};
  const stated = new Adder();
  const rates: TotalLine[] = [];
  let hasShares = false;
  yield* eachOf(leftOut > 0 ? countedRows(totals, tree.rootId) : [], ({ own }) => {
    if (!own.problem) {
      hasShares ||= own.total.some((line) => line !== countedLine(own.total, totals.currency));
      return;
    }
    stated.add(own.total);
    rates.push(...own.total.filter((line) => !addsUp(line)));
  });
  const named = [stated.total, ...rates.slice(0, MOST_RATES_NAMED).map((line) => [line])];
  const others = rates.length - MOST_RATES_NAMED;
  const amounts = [...named.map(formatTotal), others > 0 && counted(others, 'more unit price')]
    .filter(Boolean)
    .join(' + ');
  const sentences = [
    leftOut > 0 &&
      `The total leaves out ${counted(leftOut, 'row')} that cannot count yet${amounts && `, with ${amounts}`}.`,
    hasShares && 'What percentage rows add to those amounts is left out too.',
    unrated.length > 0 && `There is no exchange rate for ${unrated.join(' or ')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

const TAX_WORDS = {
  included: 'with tax',
  excluded: 'without tax',
  unsaid: 'not marked either way',
};

/** Empty unless the total adds up prices that differ in whether they hold tax. */
export function* mixedTaxWords({ totals, amounts }: PackedPlan): Steps<string> {
  const sums = new Map<string, number>();
  yield* eachOf(amounts, ([node, amount]) => {
    const line = totals.lineOf(node);
    if (!line || line.kind === 'percent' || amount === 0) return;
    const basis = TAX_WORDS[line.price.tax ?? 'unsaid'];
    sums.set(basis, (sums.get(basis) ?? 0) + amount);
  });
  if (sums.size < 2) return '';
  const parts = [...sums].map(
    ([basis, sum]) => `${formatRounded(tidy(sum), totals.currency)} ${basis}`,
  );
  return `The total adds prices as they were given, though they differ on tax: ${parts.join('; ')}.`;
}

/** A sentence for each exchange rate, with its day and its source. */
export function rateWords({ tree }: PackedPlan, cite: Citing): Content[] {
  return Object.entries(projectOf(tree).rates ?? {}).map(([code, rate]) => {
    const words = formatRate(code, rate.price, rate.in);
    const origin = rate.source ? cite.pages([rate.source], `the rate ${words}`) : ', typed in';
    return html`Exchange rate: ${words}, as of ${longDay(rate.date)}${origin}.`;
  });
}
