import { capitalised } from '../../common/text';
import { hasLine, measureOf } from '../../estimate/line';
import { hasPercentage } from '../../estimate/percentages';
import { costKeyOf } from '../../estimate/totals';
import { isMoney } from '../../fields/money';
import { quantityOf } from '../../fields/quantity';
import { amountText, formatValue, kindOf } from '../../fields/values';
import { fieldOf, type NodeId, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { branchOf } from '../../tree/walk';
import { findField, nameOfField, noSuchField, spokenName, totalFieldOf } from '../field-finder';
import { quoted } from '../replies/reply';
import { plain, unquote } from '../wording/words';
import { quantitySaid, refuseIfQuantity } from './measures';
import type { Edit } from './preview';
import { settingAPart, settingARate } from './products';
import { askDayOrAmount } from './short-dates';
import { Refusal, type Turn } from './turn';
import { type Detail, NEAR_YEARS, readDetails, spokenValue } from './values';

/** These speak of a value, and are none: "set the vendor to blank". */
const ABOUT_A_VALUE =
  /^(?:blank|empty|nothing|none|null|unassigned|no[ -]?one|nobody|(?:the )?same|cheap(?:er|est)|default|previous)$/i;
/** One slash before a number. "80/90/120" is a range, and "$45/1,000 bricks" a rate. */
const DIVIDES = /^[^=/]*\d[^=/]*\/[^/\p{L}]*\d[^/\p{L}]*$/u;
const MAY_BE_A_SHARE = /^\d\d?(?:\.\d+)?$/;

export function fieldNamed(turn: Turn, words = ''): FieldDefinition {
  const field = findField(words, turn.setting);
  if (field) return field;
  const { fit, nodes } = turn.stage.finder.find(words);
  const row = fit === 'exact' ? nodes[0] : undefined;
  if (!row?.parent) throw new Refusal(noSuchField(words, turn.setting), true);
  const example = `“set the cost of ${row.name} to …”`;
  throw new Refusal(`Nothing changed. Say which field of ${quoted(row)}, as in ${example}.`, true);
}

export function textFor(turn: Turn, field: FieldDefinition, words: string): string {
  const spoken = spokenValue(words, field, turn.setting);
  if ('problem' in spoken) throw new Refusal(`Nothing changed. ${spoken.problem}`);
  if (!spoken.isWhole) {
    turn.doubt(`I am not sure that all of “${words}” is the ${spokenName(field)}.`, 4);
  }
  if (ABOUT_A_VALUE.test(words))
    turn.doubt(`I am not sure that “${words}” is to be written there.`);
  if (field.type === totalFieldOf(turn.setting).type && spoken.guess && DIVIDES.test(words)) {
    turn.doubt(`I am not sure that “${words}” is a division.`);
  }
  if (spoken.guess) turn.remarks.push(spoken.guess);
  if (field.type !== 'text') return spoken.text;
  const isOneName = words.split(' ').every((word, at) => !at || word === capitalised(word));
  const mentions = turn.stage.finder.mentionsIn(plain(words));
  const isNode = mentions.some(({ node }) => node);
  if (field.key === 'pmAssignee' && (!isOneName || isNode)) turn.doubt();
  return turn.freeText(words, { isAnnounced: !turn.request.isGuess });
}

export function updating(
  turn: Turn,
  nodes: readonly NodeId[],
  { field, value, isGuess, mayBeDay }: Detail,
): Edit {
  if (mayBeDay && !turn.request.picked?.day) turn.doubt(`“${value}” may be a date.`);
  if (isGuess) turn.doubt();
  return {
    action: 'update',
    nodes,
    field: nameOfField(field, turn.setting),
    value: textFor(turn, field, value),
  };
}

/** "500 each", said of several rows that have no quantity, is the cost of each row. */
export function asCostOfEach(turn: Turn, detail: Detail): Detail {
  const value = textFor(turn, detail.field, detail.value);
  return { ...detail, field: totalFieldOf(turn.setting), value };
}

/** A bare number keeps the row's unit. A flat cost may have been the price of one. */
function counting(turn: Turn, node: TreeNode, detail: Detail): Edit[] {
  const unit = quantityOf(node.fields[QUANTITY.key])?.unit;
  const isBare = quantitySaid(turn.stage.tree, detail.value)?.unit === '';
  const value = unit && isBare ? `${detail.value} ${unit}` : detail.value;
  const edit = updating(turn, [node.id], { ...detail, value });
  // "we need 3 photos of it" counts something else.
  const said = /^[\d,.]+k? (.+)$/.exec(detail.value)?.[1];
  if (turn.request.field === QUANTITY.key && said && said !== unit) turn.doubt();
  const cost = node.fields[costKeyOf(turn.setting)];
  if (!isMoney(cost) || cost.per || node.fields[UNIT_PRICE.key] !== undefined) return [edit];
  const question = `${quoted(node)} costs ${formatValue(cost)}. Is that for one, or for all ${value}?`;
  if (turn.basis(question, 'For one', 'For all') === 'all') return [edit];
  return [edit, { ...edit, field: nameOfField(UNIT_PRICE, turn.setting), value: amountText(cost) }];
}

/** "Cut Marketing to 8000" speaks of its total, which an amount of its own would only add to. */
function onBranch(turn: Turn, node: TreeNode, value: string): void {
  const costKey = costKeyOf(turn.setting);
  const below = branchOf(turn.stage.tree, node.id).slice(1);
  const text = `An amount on ${quoted(node)} counts on top of those under it.`;
  if (!below.some((row) => hasLine(row, costKey))) turn.doubt(text);
  else {
    const options = [{ answer: 'on', label: `Count ${value} on top of its rows` }] as const;
    turn.ask('sign', `${text} To change its total, change one of its rows.`, options, 1.5);
  }
}

export function set(turn: Turn): Edit[] {
  const { field: label, value = '', details, isStatement, isImplied } = turn.request;
  const said = details
    ? (readDetails(details, turn.setting) ?? [])
    : [{ field: fieldNamed(turn, label), value, isGuess: false }];
  const nodes = turn.subjects();
  const ids = nodes.map(({ id }) => id);
  const isOfThePlan = /\bbudget\b/i.test(label ?? details ?? '') || /^the /i.test(details ?? '');
  if (isOfThePlan && !turn.request.node && !turn.stage.focus.isSpoken) {
    turn.doubt(`I am not sure that you mean ${quoted(nodes[0])}, and not the whole plan.`);
  }
  const mayBeStart = turn.request.isMove && label !== 'start date';
  if (mayBeStart && nodes.some((node) => fieldOf(node, 'pmStartDate'))) {
    turn.doubt('I am not sure whether that is the start or the due date.');
  }
  const { tree } = turn.stage;
  const isCounted = nodes.some((node) => measureOf(tree, node, QUANTITY.key) !== undefined);
  const keys = said.map(({ field }) => field.key);
  const isPriced = keys.includes(UNIT_PRICE.key) || keys.includes(costKeyOf(turn.setting));
  return said.flatMap((detail) => {
    const isUnnamedCost = detail.field.key === costKeyOf(turn.setting) && (!label || isImplied);
    if (isUnnamedCost && MAY_BE_A_SHARE.test(detail.value) && nodes.every(hasPercentage)) {
      turn.doubt(`I take “${detail.value}” for a percentage.`);
      return updating(turn, ids, {
        field: detail.field,
        value: `${detail.value}%`,
        isGuess: false,
      });
    }
    if (detail.mayBeDay && said.length === 1) {
      askDayOrAmount(turn, detail.value);
      // The other doubts are about an amount, which it may not be.
      const field = nameOfField(detail.field, turn.setting);
      if (!turn.request.picked?.day)
        return { action: 'update', nodes: ids, field, value: detail.value };
    }
    if (detail.field.key === QUANTITY.key && !isPriced) {
      return nodes.flatMap((node) => counting(turn, node, detail));
    }
    if (detail.isEach && !isCounted && !keys.includes(QUANTITY.key)) {
      if (nodes.length > 1) return updating(turn, ids, asCostOfEach(turn, detail));
      turn.doubt(`${quoted(nodes[0])} has no quantity, so a unit price does not count yet.`);
    }
    // "Painting is 50%" may tell how far along it is.
    const isShare = kindOf(detail.field).rollsUp === 'amounts' && detail.value.endsWith('%');
    if (isShare && !label && !nodes.every(hasPercentage)) {
      turn.doubt('That would make it a percentage of the rows above it.', 2);
    }
    if (kindOf(detail.field).rollsUp === 'amounts' && (isStatement || !label || isImplied)) {
      const isYear = Math.abs(Number(detail.value) - Number.parseInt(turn.stage.today, 10));
      if (isStatement && isYear <= NEAR_YEARS) turn.doubt(`“${detail.value}” may be a year.`);
      if (nodes.length > 1) turn.doubt('I am not sure that the amount is for each of them.');
      if (nodes[0].children.length > 0 && !nodes[0].alternatives) {
        onBranch(turn, nodes[0], detail.value);
      }
    }
    // "the vendor of Fridge is late" says something of the vendor.
    const isRemark = kindOf(detail.field).isProse && value !== capitalised(value);
    if (isStatement && isRemark) turn.doubt();
    if (detail.field.key !== costKeyOf(turn.setting) || keys.includes(QUANTITY.key)) {
      return updating(turn, ids, detail);
    }
    if (!label || isImplied) refuseIfQuantity(tree, nodes, detail.value);
    const whole = updating(turn, ids, { ...detail, isGuess: false });
    const parts = settingAPart(turn, nodes, whole.value ?? '');
    // The buttons of that question show all that it will do.
    if (detail.isGuess && !parts) turn.doubt();
    return parts ?? settingARate(turn, nodes, whole);
  });
}

export function clear(turn: Turn): Edit[] {
  const field = fieldNamed(turn, turn.request.field);
  return [
    {
      action: 'update',
      nodes: turn.subjects().map(({ id }) => id),
      field: nameOfField(field, turn.setting),
    },
  ];
}

export function note(turn: Turn): Edit[] {
  const { field, value = '', node } = turn.request;
  // "a note that the fridge needs 220V" is most likely for the fridge.
  const mentions = node ? [] : turn.stage.finder.mentionsIn(plain(value));
  const mentioned = mentions.find((mention) => mention.node)?.node;
  if (mentioned) turn.doubt('I am not sure which node the note is for.', 1, 'node');
  const nodes = (mentioned ? [mentioned] : turn.subjects()).map(({ id }) => id);
  return [{ action: 'note', nodes, field, value: unquote(value) }];
}
