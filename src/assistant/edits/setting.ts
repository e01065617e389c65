import { capitalised } from '../../common/text';
import { isMoney } from '../../fields/money';
import { formatValue, isBlank, kindOf, readValue, valueText } from '../../fields/values';
import { dayAfter } from '../../text/days-ahead';
import { fieldOf, type NodeId } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { findField, noSuchField, spokenName, totalFieldOf } from '../field-finder';
import { quoted } from '../replies/reply';
import { foldInPlace, plain, unquote } from '../wording/words';
import type { Edit } from './preview';
import { Refusal, type Turn } from './turn';
import { type Detail, NEAR_YEARS, readDetails, spokenValue } from './values';

const DATES = ['Start', 'Due'];

export function fieldNamed(turn: Turn, words = ''): FieldDefinition {
  const field = findField(words, turn.setting);
  if (!field) throw new Refusal(noSuchField(words, turn.setting), true);
  return field;
}

function textFor(turn: Turn, field: FieldDefinition, words: string): string {
  const spoken = spokenValue(words, field, turn.setting);
  if ('problem' in spoken) throw new Refusal(`Nothing changed. ${spoken.problem}`);
  if (!spoken.isWhole) {
    turn.doubt(`I am not sure that all of “${words}” is the ${spokenName(field)}.`, 4);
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
  { field, value, isGuess }: Detail,
): Edit {
  if (isGuess) turn.doubt();
  return { action: 'update', nodes, field: field.label, value: textFor(turn, field, value) };
}

export function set(turn: Turn): Edit[] {
  const { field: label, value = '', details, isStatement } = turn.request;
  const said = details
    ? (readDetails(details, turn.setting) ?? [])
    : [{ field: fieldNamed(turn, label), value, isGuess: false }];
  const nodes = turn.subjects();
  const ids = nodes.map(({ id }) => id);
  const isOfThePlan = /\bbudget\b/i.test(label ?? details ?? '') || /^the /i.test(details ?? '');
  if (isOfThePlan && !turn.request.node && !turn.stage.focus.isSpoken) {
    turn.doubt(`I am not sure that you mean ${quoted(nodes[0])}, and not the whole plan.`);
  }
  if (turn.request.isMove && nodes.some((node) => fieldOf(node, 'pmStartDate'))) {
    turn.doubt('I am not sure whether that is the start or the due date.');
  }
  return said.map((detail) => {
    if (kindOf(detail.field).rollsUp === 'amounts' && (isStatement || !label)) {
      const isYear = Math.abs(Number(detail.value) - Number.parseInt(turn.stage.today, 10));
      if (isStatement && isYear <= NEAR_YEARS) turn.doubt(`“${detail.value}” may be a year.`);
      if (nodes.length > 1) turn.doubt('I am not sure that the amount is for each of them.');
      if (nodes[0].children.length > 0 && !nodes[0].alternatives) {
        turn.doubt(`An amount on ${quoted(nodes[0])} counts on top of those under it.`);
      }
    }
    // "the vendor of Fridge is late" says something of the vendor.
    const isRemark = kindOf(detail.field).isProse && value !== capitalised(value);
    if (isStatement && isRemark) turn.doubt();
    return updating(turn, ids, detail);
  });
}

export function clear(turn: Turn): Edit[] {
  const field = fieldNamed(turn, turn.request.field);
  return [{ action: 'update', nodes: turn.subjects().map(({ id }) => id), field: field.label }];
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

/** "raise Plumbing by 10%", "take 500 off Plumbing". */
export function adjust(turn: Turn): Edit[] {
  const { field: label, value = '', isDown } = turn.request;
  const field = label ? fieldNamed(turn, label) : totalFieldOf(turn.setting);
  const [, percent] = /^(\d+(?:\.\d+)?) ?(?:%|per ?cent)$/i.exec(value) ?? [];
  const words = percent ? undefined : textFor(turn, field, value);
  return turn.subjects().map((node) => {
    const old = fieldOf(node, field.key);
    const currency = isMoney(old) ? old.currency : turn.setting.currency;
    const reading = words ? readValue(words, field, { currency }) : undefined;
    const step = reading && 'value' in reading ? reading.value : undefined;
    const base = isMoney(old) ? old : { amount: 0, currency, per: undefined };
    const fits =
      isMoney(step) && step.currency === currency && (!step.per || step.per === base.per);
    if (!fits && !(percent && base.amount)) {
      const has = isBlank(old) ? 'no amount of its own' : formatValue(old);
      throw new Refusal(`Nothing changed. ${quoted(node)} has ${has}, so say the new amount.`);
    }
    if (isBlank(old) && node.children.length > 0)
      turn.doubt(`${quoted(node)} has no amount of its own yet.`);
    const change = fits ? step.amount : (base.amount * Number(percent)) / 100;
    const amount = Number((base.amount + (isDown ? -change : change)).toFixed(2));
    if (amount < 0) turn.doubt('That leaves less than nothing.');
    const text = valueText({ ...base, amount });
    return { action: 'update', node: node.id, field: field.label, value: text };
  });
}

export function postpone(turn: Turn): Edit[] {
  const { value = '', isDown } = turn.request;
  return turn.subjects().flatMap((node) => {
    const edits = DATES.flatMap((field): Edit[] => {
      const day = formatValue(fieldOf(node, `pm${field}Date`)).slice(0, 10);
      if (Number.isNaN(Date.parse(day))) return [];
      const moved = dayAfter(day, foldInPlace(value), isDown ? -1 : 1);
      return [{ action: 'update', node: node.id, field, value: moved }];
    });
    if (edits.length === 0) throw new Refusal(`Nothing changed. ${quoted(node)} has no dates yet.`);
    return edits;
  });
}
