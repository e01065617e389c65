// A message may hold several orders, and each may be read in several ways. This finds the likeliest.

import { sumOf } from '../../common/numbers';
import { clip } from '../../common/text';
import { totalFieldOf } from '../field-finder';
import { formOf } from '../intent/form';
import { editReadings } from '../requests/read-request';
import type { TreeRequest } from '../requests/request';
import { ORDER_VERB } from '../wording/phrase';
import { isHedged, tidy, withoutAfterword, withoutSlips } from '../wording/tidy';
import { foldInPlace, plain } from '../wording/words';
import { mindingTheTotal } from './losses';
import { noOrders, type Orders, refused, withOrder } from './orders';
import { Refusal, type Stage, settingOf, UNSURE } from './turn';

/** A reading, with the end of the message if that is no edit, as in "… and show the table". */
export type Reading = Orders & { readonly rest?: string; readonly verb?: string };

/** Where one order may end and the next begin. What is in quotes is passed over. */
const BREAK =
  /"[^"]*"|“[^”]*”|((?:[,;.!]\s+|\s*\n\s*|\s+[-–—]\s+|\s+(?=(?:and|then|but|so|&)\s))(?:(?:and|then|but|so|&),?\s+)*)/gi;
const VERB = new RegExp(`^${ORDER_VERB}(?= )`);
const LIKEWISE = /^(?:also|and) | (?:too|as well|also)\W*$/i;
const ABBREVIATION = /\b(inc|ltd|co|corp|etc|[a-z]\.[a-z])$/i;

const MOST_PIECES = 40;
const MOST_JOINED = 6;
const MOST_KEPT = 3;
/** A reading with this much more doubt than the likeliest is not worth a button. */
const WORTH_OFFERING = 1.2;
/** A reading with this much doubt has passed over too much to be worth following. */
const HOPELESS = 10;
const LONGEST_QUOTED = 60;

export const doubtOf = ({ doubts }: Orders): number => sumOf(doubts, ({ weight }) => weight);

function doubted(reading: Reading, weight = 1, text = UNSURE): Reading {
  return { ...reading, doubts: [...reading.doubts, { kind: 'wording', weight, text }] };
}

/** Without those that do the same as a likelier one. */
function likeliest(readings: readonly Reading[]): Reading[] {
  const sorted = readings.toSorted((a, b) => doubtOf(a) - doubtOf(b));
  const effects = sorted.map(({ lines, rest }) => [...lines, rest].join('\n'));
  return sorted.filter((_, at) => effects.indexOf(effects[at] ?? '') === at).slice(0, MOST_KEPT);
}

/** Tidying takes the last mark off a message, but a new name may need it: "Who signs?", "Acme Inc.". */
function withClosingMark(request: TreeRequest, words: string): TreeRequest {
  const slot = request.name ? 'name' : 'names';
  const name = request[slot];
  if (!name) return request;
  const isQuestion = formOf(plain(name)) === 'question';
  const marked = name + (isQuestion ? '?' : '.');
  const needsMark = isQuestion || ABBREVIATION.test(name);
  return needsMark && words.trim().endsWith(marked) ? { ...request, [slot]: marked } : request;
}

/** "delete the fridge tomorrow" starts with a node's name, and the rest is left over. */
function withoutLeftovers(before: Reading, request: TreeRequest): Reading[] {
  const { finder } = before.stage;
  return (['node', 'parent'] as const).flatMap((slot) => {
    const typed = request[slot];
    if (!typed || mayHoldSeveral(typed) || finder.find(typed).fit !== 'none') return [];
    const words = plain(typed).replace(/^the /, '');
    const name = finder.mentionsIn(words).find((each) => words.startsWith(`${each.words} `))?.words;
    if (!name) return [];
    const left = words.slice(name.length + 1);
    const read = withOrder(before, { ...request, [slot]: name });
    return doubted(read, 2.2 + left.split(' ').length / 8, `I did not follow “${left}”.`);
  });
}

/** What was split into a list or a value may be one name after all. */
function asOneName(before: Reading, request: TreeRequest, read: Reading): Reading[] {
  const { action, names } = request;
  const isSplit = read.edits.length > before.edits.length + 1 && !request.details;
  if (action !== 'add' || !names || /[,\n"“]/.test(names) || !isSplit) return [];
  if (read.doubts.length === before.doubts.length) return [];
  const whole = withOrder(before, { ...request, name: `"${names}"` });
  return [doubted(whole, doubtOf(read) - doubtOf(before) + 0.5)];
}

/** The request itself, and what else its words may mean. */
function variantsOf(before: Reading, request: TreeRequest, words: string): Reading[] {
  const { action, parent, place, end } = request;
  const read = withOrder(before, request);
  const lacksParent = parent !== undefined && before.stage.finder.find(parent).fit === 'none';
  if (lacksParent && !place && !end && (action === 'add' || action === 'move')) {
    const text = `There is no node called “${parent}” in this plan.`;
    const offer = (change: Partial<TreeRequest>, weight: number): Reading => {
      const other = withOrder(before, { ...request, parent: undefined, ...change });
      return { ...other, doubts: [{ kind: 'wording', weight, text }, ...other.doubts] };
    };
    const made = offer({ newParent: parent }, 2);
    const isName = made.doubts.length === before.doubts.length + 1;
    return action === 'add' && isName ? [made, offer({}, 2.5), read] : [made, read];
  }
  // In "add 10% contingency to Build and 20% VAT" the place may hold for both.
  const earlier = before.requests.at(-1)?.parent;
  if (action === 'percentage' && !parent && earlier) {
    return [doubted(withOrder(before, { ...request, parent: earlier })), doubted(read)];
  }
  if (action !== 'add' || parent || request.newParent) {
    return [read, ...asOneName(before, request, read)];
  }
  const followsOn = LIKEWISE.test(words) || before.requests.at(-1)?.parent !== undefined;
  if (!followsOn || !before.stage.focus.isSpoken)
    return [read, ...asOneName(before, request, read)];
  const beside = withOrder(before, { ...request, isLikewise: true });
  return beside.lines.join() === read.lines.join() ? [read] : [doubted(beside), doubted(read)];
}

/** Every way to read the words as one order. A sure one stands alone, unless it has a rival. */
function readClause(before: Reading, words: string, text: string): Reading[] {
  const { tree, finder, today } = before.stage;
  const wordings = new Set([withoutAfterword(text), text, withoutSlips(text)]);
  const found: Reading[] = [];
  const rivals: Reading[] = [];
  const verb = VERB.exec(foldInPlace(text))?.[0];
  for (const wording of wordings) {
    const dropped = text.slice(wording.length);
    for (const request of editReadings(wording, { tree, finder, today })) {
      // A name or a note keeps its last word, and "instead" may ask to take something back.
      const isCut = wording !== text && text.startsWith(wording);
      if (isCut && ['note', 'rename'].includes(request.action)) continue;
      const isGuess = request.isGuess || (isCut && /instead$/i.test(dropped) && !/ it /.test(text));
      const marked = withClosingMark({ ...request, ...(isGuess && { isGuess }) }, words);
      const readings = [
        ...variantsOf(before, marked, words),
        ...withoutLeftovers(before, marked),
      ].map((each) => ({ ...each, verb }));
      const [first] = readings;
      if (!first) continue;
      const added = first.doubts.slice(before.doubts.length);
      if (added.length === 0) {
        const others = rivals.filter(({ lines }) => lines.join() !== first.lines.join());
        return others.length > 0 ? [...others, doubted(first, 1.6)] : [first];
      }
      if (
        first.requests.at(-1)?.newParent === marked.newParent &&
        sumOf(added, ({ weight }) => weight) < 2
      )
        rivals.push(first);
      found.push(...readings);
    }
  }
  return found;
}

const isUnplaced = (request?: TreeRequest): boolean =>
  request?.action === 'add' && request.parent === undefined;

/** The words as an order of their own, or with the verb of the last: "… and Fridge to 800". */
function readNext(before: Reading, words: string): Reading[] {
  const text = tidy(words);
  const { finder } = before.stage;
  const last = before.requests.at(-1);
  const isNew = (request?: TreeRequest): boolean =>
    (request?.node ? finder.find(request.node) : finder.focused()).nodes.every(({ id }) =>
      added.has(id),
    );
  const added = new Set(before.edits.map(({ id }) => id));
  // In "add Tables 900, Fridge 800" the second part may be a new node as well.
  const own = readClause(before, words, text).map((reading) =>
    last?.action === 'add' && !reading.verb && !isNew(reading.requests.at(-1))
      ? doubted(reading)
      : reading,
  );
  if (!before.verb || isUnplaced(last) || last?.action === 'note' || VERB.test(foldInPlace(text)))
    return own;
  const carry = (opening: string): Reading[] => readClause(before, words, `${opening} ${text}`);
  const { field } = last?.action === 'set' ? (before.edits.at(-1) ?? {}) : {};
  const isCost = field === totalFieldOf(settingOf(before.stage)).label;
  // An amount that was not called the cost does not make the next one so.
  const label = isCost ? last?.field : field;
  if (!label) return [...own, ...carry(before.verb)];
  // "set the lead time of Oven to 3 weeks and Fridge to 2 weeks" still speaks of the lead time.
  const isOtherField = (reading: Reading): boolean =>
    !reading.requests.at(-1)?.field && reading.edits.at(-1)?.field !== field;
  const carried = [
    ...carry(before.verb).map((reading) => (isOtherField(reading) ? doubted(reading) : reading)),
    ...carry(`set ${label} of`),
  ];
  return [...own, ...carried];
}

/** Whether tidying leaves nothing but the "x" that stands for an order. */
const isCourtesy = (text: string): boolean => text.length <= LONGEST_QUOTED && tidy(text) === 'x';

function piecesOf(message: string): { start: number; end: number }[] {
  const pieces = [{ start: 0, end: message.length }];
  for (const { 1: gap, index } of message.matchAll(BREAK)) {
    const last = pieces.at(-1);
    if (!gap || !last) continue;
    const next = index + gap.length;
    // "ok, add Fence, thanks": a courtesy is no order of its own.
    if (isCourtesy(`${message.slice(last.start, next)}x`)) continue;
    if (next === message.length || isCourtesy(`x, ${message.slice(next)}`)) break;
    if (pieces.length > MOST_PIECES) break;
    last.end = index;
    pieces.push({ start: next, end: message.length });
  }
  return pieces;
}

export const mayHoldSeveral = (message: string): boolean => piecesOf(message).length > 1;

/** In "Cleaning is covered, remove it", words that were not followed still say what "it" is. */
function speakingOf(reading: Reading, words: string): Reading {
  const { stage } = reading;
  const named = stage.finder.mentionsIn(plain(words)).find(({ node }) => node)?.node;
  if (!named) return reading;
  const nodes = [named.id];
  const finder = stage.finder.after(stage.tree, { changes: [] }, nodes);
  return { ...reading, stage: { ...stage, finder, focus: { nodes, isSpoken: true } } };
}

function readInParts(message: string, stage: Stage, isAside: (text: string) => boolean): Reading[] {
  const pieces = piecesOf(message);
  if (pieces.length < 2 || pieces.length > MOST_PIECES) return [];
  // By the number of pieces read so far.
  const reached: Reading[][] = [[noOrders(stage)], ...pieces.map(() => [])];
  for (const [from, { start }] of pieces.entries()) {
    const kept = likeliest(reached[from] ?? []).filter((each) => doubtOf(each) < HOPELESS);
    const isSure = kept[0]?.doubts.length === 0;
    for (const before of isSure ? kept.slice(0, 1) : kept) {
      const rest = message.slice(start);
      if (from > 0 && isSure && isAside(rest)) reached.at(-1)?.push({ ...before, rest });
      for (const [more, { end }] of pieces.slice(from, from + MOST_JOINED).entries()) {
        const words = message.slice(start, end);
        if (words === message) continue;
        if (stage.finder.isSpent) return [];
        const unread = new Refusal(`I did not follow “${clip(words, LONGEST_QUOTED)}”.`, true);
        // What follows "add Logo and" most likely holds more names, and the place for them all.
        const cutsAList = isUnplaced(before.requests.at(-1));
        const weight = (cutsAList ? 6 : 3) + words.split(' ').length / 4 + more;
        const skipped = refused(speakingOf(before, words), unread, weight);
        reached[from + more + 1]?.push(...readNext(before, words), skipped);
      }
    }
  }
  return reached.at(-1) ?? [];
}

/**
 * The likeliest readings of a message as edits. Only a lone reading without doubts may be applied
 * unseen. `isAside` tells whether the end of the message is a question or a search.
 */
export function readOrders(
  message: string,
  stage: Stage,
  isAside: (text: string) => boolean,
): Reading[] {
  // One search for every name that the message mentions serves all of its parts.
  stage.finder.mentionsIn(plain(message));
  const whole = readClause(noOrders(stage), message, tidy(message));
  const sure = whole.find(({ doubts }) => doubts.length === 0);
  // A note may say anything, so only a note can hide a second order and still look sure.
  const isProse = sure?.edits.some(({ value = '' }) => mayHoldSeveral(value));
  const parts = sure && !isProse ? [] : readInParts(message, stage, isAside);
  const hidden = sure && parts.find((part) => part.verb && doubtOf(part) < 2);
  const all = likeliest(hidden ? [doubted(hidden), doubted(sure, 2)] : [...whole, ...parts]);
  const [best] = all;
  if (!best || best.requests.length === 0) return [];
  if (best.doubts.length > 0) {
    const offered = all.filter((reading) => doubtOf(reading) <= doubtOf(best) + WORTH_OFFERING);
    return offered.with(0, mindingTheTotal(best, stage.tree));
  }
  const endsInName = best.edits.some(({ name, value }) => (name ?? value)?.endsWith('?'));
  const endsInNote = best.edits.at(-1)?.action === 'note';
  const asks = !endsInName && !endsInNote && !best.rest;
  const isUnsure = stage.finder.isSpent || isHedged(asks ? message : message.replace(/\?\s*$/, ''));
  return [mindingTheTotal(isUnsure ? doubted(best) : best, stage.tree)];
}
