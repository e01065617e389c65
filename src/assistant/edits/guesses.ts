// What a message may be asking for when no wording reads it. These are only ever offered.

import { hintsIn } from '../../formats/budget/words';
import type { NodeId, TreeNode } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import type { TreeReader } from '../../tree/tree';
import { findField } from '../field-finder';
import { formOf } from '../intent/form';
import { hintedAt } from '../intent/subject';
import { baseForm, GLUE } from '../intent/vocabulary';
import type { TreeRequest } from '../requests/request';
import { anyOf, OPENS_AN_ORDER, phrases, readAs } from '../wording/phrase';
import { tidy } from '../wording/tidy';
import { plain, wordsOf } from '../wording/words';
import { inDigits } from './measures';
import { noOrders, type Orders, withOrder } from './orders';
import { type Edit, subjectsOf } from './preview';
import { daysInFigures } from './short-dates';
import { type Stage, settingOf } from './turn';
import { isValue, type Setting } from './values';

const LONGEST_VALUE = 4;
const MOST_WORDS = 30;
const MOST_GUESSES = 3;
const FIELDS = ['cost', 'due date', 'lead time', 'status'];
const STARTING = /\b(?:start|begin|kick)\w*(?: \S+){0,2}$/i;
const SHIFTING =
  /\b(?:delay|slip|push|postpon|extend|late|behind|back\b|(forward|earl[yi]|sooner|ahead))/i;
const DELIVERY = /\b(?:lead|deliver|arriv|ship|order|stock|wait)/i;
const LONGER = /\b(?:more|extra|longer|another|(shorter|less|fewer|quicker))\b/i;
const WHOLE_SPAN = /^\d+ (?:day|week)s?$/;
/** "3 days after Roof" is the gap to another row. */
const A_GAP = /\b(?:day|week)s? (?:after|before)\b/i;
const SELLER = /\b(?:from|vendor|supplier) (\p{Lu}[\p{L}&]*(?: \p{Lu}[\p{L}&]*)*|\p{L}+(?=,|$))/u;
/** With no sign of money, it counts something: "12 laptops", "14 inch". */
const SMALL_NUMBER = /^\d\d?$/;

/** What was paid, is left or comes in is not what the row costs. */
function isOtherMoney(text: string): boolean {
  const hints = hintsIn(
    wordsOf(text)
      .filter((word) => !GLUE.has(baseForm(word)))
      .join(' '),
  );
  return hints.has('outcome') || hints.has('income') || hints.has('discount');
}

/** A length of time is a task's duration, unless the words speak of delivery. */
function asSpan(value: string, text: string, row?: TreeNode): TreeRequest[] {
  if (A_GAP.test(text)) return [];
  if (row?.fields[DURATION.key] === undefined || DELIVERY.test(text)) {
    return [{ action: 'set', field: 'lead time', value }];
  }
  const change = LONGER.exec(text);
  const span = { field: DURATION.label, value: inDigits(value) };
  if (!change) return [{ action: 'set', ...span }];
  const isWhole = WHOLE_SPAN.test(span.value);
  return isWhole ? [{ action: 'postpone', ...span, isDown: change[1] !== undefined }] : [];
}

/** A length of time moves the dates where the words say so. */
function asSaid(field: string, value: string, text: string, row?: TreeNode): TreeRequest[] {
  if (field === 'cost' && isOtherMoney(text)) return [];
  if (field !== 'lead time') return [{ action: 'set', field, value, isImplied: true }];
  const shift = SHIFTING.exec(text);
  if (!shift) return asSpan(value, text, row);
  if (!WHOLE_SPAN.test(value)) return [];
  const only = /\b(?:deadline|due)\b/i.test(text) ? 'Due' : undefined;
  return [{ action: 'postpone', field: only, value, isDown: shift[1] !== undefined }];
}

const asMove = (day: string): TreeRequest => ({
  action: 'set',
  field: 'due date',
  value: day,
  isMove: true,
});

/** The longest stretches of the words that are a value of some field. */
function valuesIn(text: string, setting: Setting, row?: TreeNode): TreeRequest[] {
  const words = text.replace(/ (?:more|extra|fewer)(?= (?:day|week))/i, '').split(/[,;]? +/);
  const found: TreeRequest[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let length = LONGEST_VALUE; length > 0; length--) {
      const value = words.slice(start, start + length).join(' ');
      const isWorthTrying =
        /^[^%]*\d[^%]*$|(?<!yester)day$|^(?:done|finished|blocked|started)$/i.test(value);
      const field = isWorthTrying && FIELDS.find((each) => isValue(value, each, setting));
      if (!field || words[start - 1] === 'not' || SMALL_NUMBER.test(value)) continue;
      const isStart = field === 'due date' && STARTING.test(words.slice(0, start).join(' '));
      const days = field === 'cost' ? daysInFigures(value, setting.today) : [];
      found.push(...days.map(asMove));
      if (days.length === 0 || !value.includes('/'))
        found.push(...asSaid(isStart ? 'start date' : field, value, text, row));
      start += length - 1;
      break;
    }
  }
  const seller = SELLER.exec(text)?.[1];
  return seller ? [...found, { action: 'set', field: 'vendor', value: seller }] : found;
}

/** The words for the one node that a remark is about: its name, a word of it, or '' for "it". */
function nodeIn(words: string, { finder }: Stage): string | undefined {
  const names = finder.mentionsIn(words).flatMap((mention) => (mention.node ? mention.words : []));
  const [name] = names;
  if (name) return names.every((other) => name.includes(other)) ? name : undefined;
  const hints = hintedAt(words, finder).filter(({ nodes }) => nodes.length === 1);
  if (new Set(hints.map(({ nodes }) => nodes[0])).size === 1) return hints[0]?.word;
  return hints.length === 0 && /\b(?:it|that)'?s?\b/.test(words) ? '' : undefined;
}

/** An amount that may be any part of a product is one guess for each part. */
function answered(orders: Orders, stage: Stage): Orders[] {
  const { question, requests } = orders;
  if (!question) return [orders];
  return question.asked.choices
    .filter(({ picked }) => picked?.basis)
    .map(({ picked }) =>
      requests.map((request, at) => (at === question.at ? { ...request, picked } : request)),
    )
    .map((chosen) => chosen.reduce(withOrder, noOrders(stage)));
}

/** For a remark about one node, as in "the quote for Plumbing went to 5500". */
export function guessOrders(message: string, stage: Stage): Orders[] {
  const text = tidy(message);
  const words = plain(text);
  const form = formOf(words);
  if (form === 'question' || form === 'request' || words.split(' ').length > MOST_WORDS) return [];
  const node = nodeIn(words, stage);
  if (node === undefined) return [];
  const rest = text.replace(new RegExp(node.replace(/[^\p{L}\p{N}]+/gu, '\\W+'), 'i'), '').trim();
  const [row] = (node ? stage.finder.find(node) : stage.finder.focused()).nodes;
  const values = valuesIn(rest, settingOf(stage), row).slice(0, MOST_GUESSES);
  const each = values.map((said): TreeRequest => ({ ...said, node }));
  const areApart = new Set(values.map(({ field }) => field)).size === values.length;
  const readings = areApart ? [each] : each.map((request) => [request]);
  if (form === 'statement') readings.push([{ action: 'note', node, field: 'notes', value: text }]);
  return readings
    .map((requests) => requests.map((request) => ({ ...request, isGuess: true })))
    .map((requests) => requests.reduce(withOrder, noOrders(stage)))
    .flatMap((orders) => answered(orders, stage))
    .filter(({ edits, question, refusals }) => edits.length > 0 && !question && !refusals[0]);
}

/** The stretches of a message that say something, and that no guess has used. */
export function unusedBy(guesses: readonly Orders[], message: string, stage: Stage): string[] {
  const valued = guesses.filter(({ edits }) => edits[0]?.action !== 'note');
  if (valued.length === 0) return [];
  const said = valued.flatMap(({ requests, lines }) => [
    ...requests.map(({ value }) => value),
    ...lines,
  ]);
  const used = new Set(wordsOf(said.join(' ')));
  const isUsed = (word: string): boolean =>
    wordsOf(word).every((part) => used.has(part)) ||
    daysInFigures(word, stage.today).some((day) => said.includes(day));
  const isIdle = (word: string): boolean =>
    GLUE.has(baseForm(plain(word))) || findField(word, settingOf(stage)) !== undefined;
  const stretches: string[][] = [[]];
  for (const word of tidy(message).split(/[,;:]?\s+/)) {
    if (isUsed(word) && !GLUE.has(baseForm(plain(word)))) stretches.push([]);
    else stretches.at(-1)?.push(word);
  }
  return stretches.filter((words) => !words.every(isIdle)).map((words) => words.join(' '));
}

const MEANT = anyOf('i meant?, (it |that )?should (be|have been)');
const CORRECTIONS = phrases(
  `((no|nope|sorry|oops|actually|wait|wrong one)[,.!]? )*(not (that|this)( one)?,? )?${MEANT} (to |under |in |for )?{meant}(,? not .+)?`,
  '((no|nope|sorry|oops|wait|wrong one|not (that|this) one)[,.!]? )+(to |under |in )?{meant}(,? not .+)?',
  '(?=the other one$){meant}',
);

/** The edits once for each of the nodes, with that node in place of another. */
function inPlaceOf(
  from: NodeId | undefined,
  nodes: readonly TreeNode[],
  edits: readonly Edit[],
): Edit[][] {
  const others = from ? nodes.filter(({ id }) => id !== from).slice(0, MOST_GUESSES) : [];
  return others.map(({ id: to }) => {
    const swap = (id: NodeId): NodeId => (id === from ? to : id);
    return edits.map((edit) => ({
      ...edit,
      nodes: subjectsOf(edit).map(swap),
      parent: edit.parent && swap(edit.parent),
    }));
  });
}

/** For "no, I meant Fridge": the last edits again, with another node or value. `before` lacks them. */
export function corrected(
  message: string,
  last: readonly Edit[],
  stage: Stage,
  before: TreeReader,
): Edit[][] {
  const meant = readAs(CORRECTIONS, message.trim().replace(/[.!]$/, ''))?.meant;
  const [edit] = last;
  const [subject] = edit ? subjectsOf(edit) : [];
  if (!meant || !edit) return [];
  const final = last.at(-1) ?? edit;
  if (final.action === 'update' && !stage.finder.find(meant).nodes[0]) {
    const request = { action: 'set', field: final.field, value: meant } as const;
    const value = withOrder(noOrders(stage), request).edits[0]?.value;
    const fits = value && isValue(meant, final.field ?? '', settingOf(stage));
    if (fits) return [last.with(-1, { ...final, value })];
  }
  const swaps = (from: NodeId | undefined): Edit[][] => {
    const isOther = /^the other\b/i.test(meant);
    const { nodes } = stage.finder.find(isOther ? (before.get(from ?? '')?.name ?? '?') : meant);
    return inPlaceOf(from, nodes, last);
  };
  return [...swaps(edit.parent), ...swaps(subject)];
}

const REPEATS = phrases(
  '(do )?(the )?same (thing )?(for|with|to) {meant}',
  '{meant},? (too|as well)',
  'and {meant}',
);

/** For "same for Fridge" and "and a grinder": the last edit again, on another node or name. */
export function repeated(message: string, last: readonly Edit[], stage: Stage): Edit[][] {
  const meant = readAs(REPEATS, message.trim().replace(/[.!]$/, ''))?.meant;
  const [edit] = last;
  if (!meant || !edit || OPENS_AN_ORDER.test(plain(meant))) return [];
  if (edit.action !== 'add') {
    const isAlone = last.every((each) => !each.id && each.action !== 'rename');
    return isAlone ? inPlaceOf(subjectsOf(edit)[0], stage.finder.find(meant).nodes, last) : [];
  }
  const request = { action: 'add', names: meant, isLikewise: true } as const;
  const { edits, doubts } = withOrder(noOrders(stage), request);
  return doubts.length === 0 ? [[...edits]] : [];
}
