// "raise Plumbing by 10%", "take 500 off Plumbing".

import { amountOf, formulaOf, lineOf } from '../../estimate/line';
import { costKeyOf } from '../../estimate/totals';
import { isMoney, type Money } from '../../fields/money';
import { formatQuantity } from '../../fields/quantity';
import { amountText, type FieldValue, formatValue, isBlank, readValue } from '../../fields/values';
import { tidy } from '../../text/arithmetic';
import { fieldOf, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { nameOfField, totalFieldOf } from '../field-finder';
import { quoted } from '../replies/reply';
import { quantityHeld, quantitySaid, refuseIfQuantity } from './measures';
import type { Edit } from './preview';
import { fieldNamed, textFor } from './setting';
import { Refusal, type Turn } from './turn';

const PERCENTAGE = /^(\d+(?:\.\d+)?) ?(?:%|per ?cent)$/i;

/** The value to change. A cost that is worked out changes by its unit price, or is typed over. */
function targetOf(
  turn: Turn,
  node: TreeNode,
  field: FieldDefinition,
  isShare: boolean,
): { field: FieldDefinition; old?: FieldValue } {
  const own = { field, old: fieldOf(node, field.key) };
  const line = field.key === costKeyOf(turn.setting) && lineOf(turn.stage.tree, node, field.key);
  if (!line || line.kind === 'typed') return own;
  if (line.kind === 'percent') {
    const example = `“set ${node.name} to 12%”`;
    throw new Refusal(
      `Nothing changed. ${quoted(node)} is ${formulaOf(line)} of other rows, so say its new percentage or amount, as in ${example}.`,
    );
  }
  const price = { field: line.key === field.key ? field : UNIT_PRICE, old: line.price };
  if (isShare) return price;
  if (line.kind === 'misfit') return own;
  const question = `${quoted(node)} is worked out as ${formulaOf(line)}. What should change by ${turn.request.value}?`;
  const basis = turn.basis(question, 'The unit price', 'The whole cost, typed over that');
  return basis === 'one' ? price : { field, old: amountOf(line) };
}

/** Both ends of a range move along. */
function changed(money: Money, by: (amount: number) => number): Money {
  const { amount, low, high } = money;
  return {
    ...money,
    amount: by(amount),
    ...(low !== undefined && { low: by(low) }),
    ...(high !== undefined && { high: by(high) }),
  };
}

function recount(turn: Turn, node: TreeNode): Edit {
  const { value = '', isDown } = turn.request;
  const [held, step] = [quantityHeld(turn.stage.tree, node), quantitySaid(turn.stage.tree, value)];
  if (!held || !step) throw new Refusal(`Nothing changed. ${quoted(node)} has no quantity yet.`);
  const count = tidy(held.count + (isDown ? -step.count : step.count));
  if (count < 0) turn.doubt('That leaves less than nothing.');
  const field = nameOfField(QUANTITY, turn.setting);
  return { action: 'update', node: node.id, field, value: formatQuantity({ ...held, count }) };
}

export function adjust(turn: Turn): Edit[] {
  const { field: label, value = '', isDown } = turn.request;
  const said = label ? fieldNamed(turn, label) : totalFieldOf(turn.setting);
  if (turn.request.unit === 'held') return turn.subjects().map((node) => recount(turn, node));
  const [, percent] = PERCENTAGE.exec(value) ?? [];
  const words = percent ? undefined : textFor(turn, said, value);
  return turn.subjects().map((node) => {
    if (!label) refuseIfQuantity(turn.stage.tree, [node], value);
    const { field, old } = targetOf(turn, node, said, percent !== undefined);
    const currency = isMoney(old) ? old.currency : turn.setting.currency;
    const reading = words
      ? readValue(words, field, { currency, today: turn.stage.today })
      : undefined;
    const step = reading && 'value' in reading ? reading.value : undefined;
    const base: Money = isMoney(old) ? old : { amount: 0, currency };
    const isAlike = isMoney(step) && step.currency === currency && step.low === undefined;
    const fits = isAlike && (!step.per || step.per === base.per);
    if (!fits && !(percent && base.amount)) {
      const has = isBlank(old) ? 'no amount of its own' : formatValue(old);
      throw new Refusal(`Nothing changed. ${quoted(node)} has ${has}, so say the new amount.`);
    }
    if (isBlank(old) && node.children.length > 0)
      turn.doubt(`${quoted(node)} has no amount of its own yet.`);
    // A unit price may be a fraction of a cent.
    const decimals = field === UNIT_PRICE || base.per ? 6 : 2;
    const money = changed(base, (amount) => {
      const change = fits ? step.amount : (amount * Number(percent)) / 100;
      return Number((amount + (isDown ? -change : change)).toFixed(decimals));
    });
    if (money.amount < 0) turn.doubt('That leaves less than nothing.');
    return {
      action: 'update',
      node: node.id,
      field: nameOfField(field, turn.setting),
      value: amountText(money),
    };
  });
}
