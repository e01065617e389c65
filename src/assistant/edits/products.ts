// On a row of 150 × $4, "3" may be the unit price, the quantity or the whole cost.

import { amountOf, formulaOf, lineOf, type Product } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { recurs } from '../../estimate/units';
import { formatMoney, isMoney, type Money } from '../../fields/money';
import { amountText, readValue } from '../../fields/values';
import { idsOf, type TreeNode } from '../../tree/node';
import { QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { nodeAt } from '../../tree/tree';
import { nameOfField, totalFieldOf } from '../field-finder';
import { named, quoted } from '../replies/reply';
import type { Picks } from '../requests/request';
import { foldInPlace } from '../wording/words';
import { type Edit, previewEdits } from './preview';
import type { Turn } from './turn';
import { readFor } from './values';

type Basis = Picks['basis'];

const PARTS: Readonly<Record<Basis, string>> = {
  one: 'Unit price',
  count: 'Quantity',
  all: 'Whole cost',
};
/** "Price" and "quote" are said of one unit as often as of the row. */
const THE_COST = /\b(?:cost|cout|kosten|custo)/;
const BARE_NUMBER = /^\d[\d,.]*$/;
const MOST_SHOWN = 3;

function productIn({ stage, setting }: Turn, node: TreeNode): Product | undefined {
  const line = lineOf(stage.tree, node, costKeyOf(setting));
  return line?.kind === 'product' ? line : undefined;
}

function namesTheCost({ request, setting }: Turn): boolean {
  const { field = '', isImplied } = request;
  const words = foldInPlace(field);
  return !isImplied && (THE_COST.test(words) || words === foldInPlace(totalFieldOf(setting).label));
}

function moneyIn({ setting }: Turn, text: string): Money | undefined {
  const reading = readFor(text, totalFieldOf(setting), setting);
  const money = 'values' in reading ? reading.values[costKeyOf(setting)] : undefined;
  return isMoney(money) ? money : undefined;
}

/** A rate, a product and a percentage say what they are, and nothing is nothing in any part. */
function isOneAmount(turn: Turn, text: string): boolean {
  const money = moneyIn(turn, text);
  return money !== undefined && !money.per && money.amount !== 0;
}

/** It keeps the unit of the old price, and its currency unless another is named. */
function asPriceOf({ price }: Product, text: string, { setting }: Turn): string {
  const reading = readValue(text, UNIT_PRICE, { ...setting, currency: price.currency });
  const money: Money | undefined =
    'value' in reading && isMoney(reading.value) ? reading.value : undefined;
  return money ? amountText({ ...money, ...(price.per && { per: price.per }) }) : text;
}

function editOf(turn: Turn, node: TreeNode, text: string, basis: Basis): Edit {
  const { setting } = turn;
  const line = productIn(turn, node);
  const cost = nameOfField(totalFieldOf(setting), setting);
  const edit = { action: 'update', node: node.id } as const;
  if (!line || basis === 'all') return { ...edit, field: cost, value: text };
  if (basis === 'count') {
    const value = `${text} ${line.quantity?.unit ?? ''}`.trim();
    return { ...edit, field: nameOfField(QUANTITY, setting), value };
  }
  const field = line.key === UNIT_PRICE.key ? nameOfField(UNIT_PRICE, setting) : cost;
  return { ...edit, field, value: asPriceOf(line, text, turn) };
}

/** "150 × $3 = $450". */
function outcomeOf({ stage, setting }: Turn, edit: Edit): string {
  const { draft } = previewEdits([edit], stage.tree);
  const line = lineOf(draft, nodeAt(draft, edit.node ?? ''), costKeyOf(setting));
  if (line?.kind === 'product') return `${formulaOf(line)} = ${formatMoney(amountOf(line))}`;
  return line?.kind === 'typed' ? formatMoney(line.price) : (edit.value ?? '');
}

/** On a row that has a unit price, a rate is the new unit price. `edit` sets it as the cost. */
export function settingARate(turn: Turn, nodes: readonly TreeNode[], edit: Edit): Edit[] {
  const per = moneyIn(turn, edit.value ?? '')?.per;
  const hasPrice = ({ fields }: TreeNode): boolean => isMoney(fields[UNIT_PRICE.key]);
  const priced = nodes.filter(hasPrice);
  const others = nodes.filter((node) => !hasPrice(node));
  if (!per || priced.length === 0) return [edit];
  if (turn.request.picked?.basis === 'all') turn.doubt('A rate is multiplied by the quantity.');
  const isUntimed = (node: TreeNode): boolean => {
    const line = productIn(turn, node);
    return line !== undefined && !line.term && line.quantity?.unit === '' && !line.price.per;
  };
  const untimed = recurs(per) && priced.find(isUntimed);
  if (untimed) turn.doubt(`I am not sure that the quantity of ${quoted(untimed)} is a time.`);
  const asPrice = { ...edit, nodes: idsOf(priced), field: nameOfField(UNIT_PRICE, turn.setting) };
  return others.length > 0 ? [asPrice, { ...edit, nodes: idsOf(others) }] : [asPrice];
}

/** The edits for an amount that might be any part of a product, or nothing if it cannot be. */
export function settingAPart(
  turn: Turn,
  nodes: readonly TreeNode[],
  text: string,
): Edit[] | undefined {
  if (namesTheCost(turn) || !isOneAmount(turn, text)) return undefined;
  const products = nodes.filter((node) => productIn(turn, node));
  const [first, second] = products;
  if (!first) return undefined;
  const { field, isImplied } = turn.request;
  const mayCount =
    BARE_NUMBER.test(text) &&
    (!field || isImplied) &&
    nodes.every((node) => productIn(turn, node)?.quantity);
  const bases: Basis[] = mayCount ? ['one', 'count', 'all'] : ['one', 'all'];
  const options = bases.map((answer) => {
    const edits = products.slice(0, MOST_SHOWN).map((node) => editOf(turn, node, text, answer));
    const outcomes = edits.map((edit) => outcomeOf(turn, edit));
    return { answer, label: `${PARTS[answer]}: ${outcomes.join('; ')}` };
  });
  const facts = second
    ? `${named(products)} are worked out from a unit price`
    : `${quoted(first)} is worked out as ${formulaOf(productIn(turn, first))}`;
  const basis = turn.ask('basis', `${facts}. Which part should be ${text}?`, options);
  return nodes.map((node) => editOf(turn, node, text, basis));
}
