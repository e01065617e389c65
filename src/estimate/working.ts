// How a row came by its amount, in words for the user.
import defer * as hedges from '../evidence/hedges';
import { isQuote } from '../evidence/quotes';
import { besideCurrency, formatMoney, formatRounded, formatSum, isMoney } from '../fields/money';
import { formatQuantity, quantityOf, shownQuantity } from '../fields/quantity';
import { evidenceOf, type FieldEvidence, nameOf, type TreeNode } from '../tree/node';
import { QUANTITY, TERM } from '../tree/patterns';
import {
  amountOf,
  formulaOf,
  type Line,
  lineBehind,
  measureOf,
  type Product,
  shownProduct,
} from './line';
import defer * as minimums from './minimums';
import { countedLine, formatTotal } from './total';
import type { Totals } from './totals';

export interface Working {
  readonly text: string;
  /** For beside the amount, where there is something to add to it. */
  readonly brief?: string;
  /** The row is left out of the total, or one of its values goes unused. */
  readonly warns: boolean;
}

const SHOWN_DIGITS = 6;

function productWorking(node: TreeNode, line: Product): string {
  const times = { count: Number(line.times.toPrecision(SHOWN_DIGITS)), unit: '' };
  const converted = line.converts && ` (${formatQuantity(times)} × the price)`;
  const isInherited = line.quantity && node.fields[QUANTITY.key] === undefined;
  const range = line.price.low !== undefined && ` = ${formatSum(amountOf(line))}`;
  return [shownProduct(line), converted, range, isInherited && ', with its group’s quantity']
    .filter(Boolean)
    .join('');
}

function baseWords(totals: Totals, { percentOf }: TreeNode): string {
  const names = percentOf?.flatMap((id) => totals.tree.get(id) ?? []).map(nameOf);
  return names ? names.join(', ') : 'the rows above';
}

function originOf(node: TreeNode, key: string): string {
  const source = evidenceOf(node, key)?.source;
  if (!source) return 'typed';
  return isQuote(source) ? 'quoted' : 'researched';
}

function unusedValue(totals: Totals, node: TreeNode, line: Line): Working | undefined {
  if (line.kind === 'product' && !line.term && node.fields[TERM.key] !== undefined) {
    return {
      text: besideCurrency(`${shownProduct(line)}. Its term is not used.`, totals.currency),
      warns: true,
    };
  }
  if (!isMoney(node.fields[totals.field])) return undefined;
  const behind = formulaOf(lineBehind(totals.tree, node, totals.field));
  if (behind) {
    const text = `The ${originOf(node, totals.field)} cost counts instead of ${behind}.`;
    return { text: besideCurrency(text, totals.currency), warns: true };
  }
  const quantity = quantityOf(measureOf(totals.tree, node, QUANTITY.key));
  if (line.kind !== 'typed' || !quantity || quantity.count === 1) return undefined;
  return { text: `The cost is for all ${formatQuantity(quantity)}.`, warns: false };
}

function sumOf(totals: Totals, node: TreeNode, line: Line): Working | undefined {
  const own = totals.ownOf(node);
  if (own.problem) return { text: `Not counted. ${own.problem}`, warns: true };
  const unused = unusedValue(totals, node, line);
  if (unused) return unused;
  if (line.kind === 'percent') {
    const base = formatTotal(own.base ?? []) || formatRounded(0, totals.currency);
    const brief = formulaOf(line);
    const text = `${brief} of ${base} (${baseWords(totals, node)}) = ${formatTotal(own.total)}`;
    return { text, brief, warns: false };
  }
  const isForeign = line.price.currency !== totals.currency;
  if (line.kind !== 'product' && !isForeign && line.price.low === undefined) return undefined;
  const stated = line.kind === 'product' ? productWorking(node, line) : formatMoney(line.price);
  const text = besideCurrency(stated, totals.currency);
  const counted = isForeign && countedLine(own.total, totals.currency);
  const brief =
    line.kind === 'product' ? besideCurrency(shownProduct(line), totals.currency) : text;
  return { text: counted ? `${text} = ${formatTotal([counted])}` : text, brief, warns: false };
}

/** The quantity may have fallen since the price was accepted. */
function withMinimum(
  sum: Working | undefined,
  line: Line,
  evidence?: FieldEvidence,
): Working | undefined {
  const missed = evidence && line.kind === 'product' && minimums.missedMinimum(line, evidence);
  if (!sum || !missed) return sum;
  const catchWords = `Its price has a minimum (“${missed.words}”), and the row has only ${shownQuantity(missed.given)}.`;
  return { ...sum, text: `${sum.text.replace(/\.$/, '')}. ${catchWords}`, warns: true };
}

/** `undefined` where the row's cost says it all. */
export function workingOf(totals: Totals, node: TreeNode): Working | undefined {
  const line = totals.lineOf(node);
  if (!line || (node.alternatives && totals.optionsOf(node).length > 0)) return undefined;
  const evidence = node.evidence && evidenceOf(node, 'key' in line ? line.key : totals.field);
  const sum = withMinimum(sumOf(totals, node, line), line, evidence);
  const hedge = evidence && hedges.hedgeOfPrice(evidence);
  if (!hedge) return sum;
  const { remark } = hedges.HEDGE_WORDS[hedge];
  const lead = hedge === 'lowest' ? 'from' : 'est.';
  return {
    text: sum ? `${sum.text.replace(/\.$/, '')}. ${remark}` : remark,
    brief: sum?.brief ? `${lead} ${sum.brief}` : lead,
    warns: sum?.warns ?? false,
  };
}
