import { capitalised } from '../../common/text';
import { type LineReading, readLine } from '../../estimate/entry';
import { costKeyOf, isOfLine } from '../../estimate/totals';
import { areEqualUnits } from '../../estimate/units';
import { quantityOf } from '../../fields/quantity';
import { kindOf, readValue, valueText } from '../../fields/values';
import { MONTH_NAMES, WEEKDAY_NAMES } from '../../text/calendar';
import { withNumberWordsAsDigits } from '../../text/number-words';
import { perWritten } from '../../text/units';
import type { ProjectInfo } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DONE_STATUS, isLineField, QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { findField, totalFieldOf } from '../field-finder';
import { anyOf } from '../wording/phrase';
import { foldInPlace, unquote } from '../wording/words';
import { daysInFigures } from './short-dates';

/** The project's settings, and the day on which the message was typed. */
export type Setting = ProjectInfo & { readonly today: string };

/** A value as an edit holds it. */
export type Spoken =
  | { readonly text: string; readonly isWhole: boolean; readonly guess?: string }
  | { readonly problem: string };

const HEDGES =
  /^(?:(?:about|around|roughly|approx\w*\.?|now|actually|just|only|be|like) |~ ?)+| now$|-?ish$/gi;
const STATUSES: readonly (readonly [RegExp, string])[] = [
  [/^(?:all )?(?:done|completed?|finished)$/, DONE_STATUS],
  [/^(?:started|under ?way|ongoing|wip)$/, 'In Progress'],
  [/^(?:not (?:done|finished|completed?|started)(?: yet)?|undone|incomplete)$/, 'To Do'],
];
const CALENDAR = [...MONTH_NAMES, ...WEEKDAY_NAMES].map((name) => `${name.slice(0, 3)}[a-z]{0,6}`);
/** Words that belong to a date even where it is clear without them. */
const OF_A_DATE = new RegExp(
  `^${anyOf(`${CALENDAR.join(', ')}, on, by, the, of, in, at, next, this, coming, end, from, now,
    time, an?, one, [ap]m, \\d\\d?(st|nd|rd|th|:\\d\\d)?([ap]m)?, 20\\d\\d`)}[,.]?$`,
  'i',
);
const EACH = / (?:each|ea|a ?piece|per (?:unit|piece|item))$/i;
/** With no sign of money, "5000 a day for 2 days" does not show a field which part is the price. */
const RATE_FOR_A_COUNT = /^(\d\S* (?:an?|per) (\p{L}+)) for (\d+ (\p{L}+))$/iu;
const IS_PRODUCT = /^\d.*(?:[×@*]| at |[\d ]x[ \d$€£])/i;
/** Any words pass for a unit, so these are refused: "3 more", "4 of the big ones". */
const NO_UNIT =
  /\b(?:more|extra|additional|less|fewer|of|for|and|due|by|each|now|is)\b|\S+ \S+ \S/i;
const MOST_VALUE_WORDS = 8;
/** No project's own, so that a word for any currency makes a difference. */
const OTHER_CURRENCY = 'XTS';

function wordingFor(words: string, field: FieldDefinition): string {
  const bare = words.replace(HEDGES, '');
  if (field.key === 'pmStatus') {
    return STATUSES.find(([wording]) => wording.test(foldInPlace(bare)))?.[1] ?? bare;
  }
  if (!kindOf(field).rollsUp && field.key !== UNIT_PRICE.key) return bare;
  const text = withNumberWordsAsDigits(bare)
    .replace(/(?<=\d) ?grand\b/i, 'k')
    .replace(RATE_FOR_A_COUNT, (all, rate, per, count, unit) =>
      areEqualUnits(perWritten(unit), perWritten(per)) ? `${count} x ${rate}` : all,
    )
    .replace(/^between (\S+) and (?=\S+$)/i, '$1–');
  return field.key === UNIT_PRICE.key || IS_PRODUCT.test(text) ? text.replace(EACH, '') : text;
}

/** By key, all that the text fills: "3 x $1,250" for a cost is a quantity and a unit price. */
export function readFor(
  text: string,
  field: FieldDefinition,
  project: ProjectInfo,
): LineReading & { readonly guess?: string } {
  const line = isOfLine(field, project) && readLine(text, field, costKeyOf(project), project);
  if (line) return line;
  const reading = readValue(text, field, project);
  if ('problem' in reading) return reading;
  return { values: { [field.key]: reading.value }, guess: reading.guess };
}

/** The parsers find a value among other words. It is whole when no word can be left out. */
function needsEveryWord(text: string, field: FieldDefinition, setting: Setting): boolean {
  const kind = kindOf(field);
  const words = text.split(' ');
  if (words.length > MOST_VALUE_WORDS || (kind.rollsUp && /^[+x]|%.|\beach$/i.test(text))) {
    return false;
  }
  const meaning = (wording: string): unknown => {
    const reading = readFor(wording, field, { ...setting, currency: OTHER_CURRENCY });
    if ('problem' in reading) return undefined;
    const text = Object.values(reading.values)
      .map((value) => valueText(value ?? ''))
      .join('\n');
    return kind.rank && !isLineField(field) ? (kind.rank(text, field) ?? text) : text;
  };
  const whole = meaning(text);
  const maySpare = (word: string): boolean => kind.input === 'day' && OF_A_DATE.test(word);
  return words.every(
    (word, index) => maySpare(word) || meaning(words.toSpliced(index, 1).join(' ')) !== whole,
  );
}

/** Reads what was said for a field, through the field's own parser. */
export function spokenValue(words: string, field: FieldDefinition, setting: Setting): Spoken {
  const kind = kindOf(field);
  if (kind.isProse) return { text: unquote(words), isWhole: true };
  const text = wordingFor(unquote(words), field);
  const reading = readFor(text, field, setting);
  if ('problem' in reading) return reading;
  const unit = quantityOf(reading.values[QUANTITY.key])?.unit ?? '';
  // "120 m" may be metres as well as millions.
  const mayMeasure = kind.rollsUp === 'amounts' && /^[\d.,]+ m$/.test(text);
  const isWhole =
    text !== '' && !mayMeasure && !NO_UNIT.test(unit) && needsEveryWord(text, field, setting);
  // "tomorrow" must stay the same day, whenever the edit is applied.
  const kept = kind.input === 'day' ? valueText(reading.values[field.key] ?? '') : text;
  return { text: kept, isWhole, guess: reading.guess };
}

export function isValue(words: string, field: string, setting: Setting): boolean {
  const definition = findField(field, setting);
  const spoken = definition && spokenValue(words, definition, setting);
  return spoken !== undefined && 'text' in spoken && spoken.isWhole;
}

/** A field and its value, said in passing: "for 3000", "due Friday", "lead time 3 weeks". */
export interface Detail {
  readonly field: FieldDefinition;
  readonly value: string;
  /** Nothing marks the words as a value, as in "Route 66" or "the vendor is late". */
  readonly isGuess: boolean;
  /** "500 each": for each of a row's units, or for each of several rows. */
  readonly isEach?: boolean;
  /** Nothing marks it as an amount, and it reads as a date too: "6/11". */
  readonly mayBeDay?: boolean;
}

const leading = (wordings: string): RegExp => new RegExp(`^${anyOf(wordings)} (.+)$`, 'i');

/** Words that stand for a field's label. */
const LEADS: readonly (readonly [string, RegExp])[] = [
  [
    'cost',
    leading(`costing, ((will|would|should|is going to) )?costs?( us)?, for, at, of, @, =, is, are, (was|were) actually, will be,
      should be, (priced|budgeted|quoted|estimated)( at)?, quote came (in|back) at, (comes?|came) (to|in at|back at), (went |gone |is )?(up|down) to`),
  ],
  [
    'due date',
    leading(
      'due( on| by| in)?, by, on, (ends?|ending|finishes)( on)?, (needs to be|must be|to be) (done|finished) by',
    ),
  ],
  ['start date', leading('(start(s|ing)?|begins?|will start)( on)?')],
  ['owner', leading('assigned to, owned by')],
  ['vendor', leading('supplied by')],
];
const OPENING =
  /^(?:[,;:] ?|[-–—] |(?:and|with|has|an?|the|its|it'?s|it|that|which|now|(?:is|are)(?= [a-z])) )+/i;
const LINK = /^(?:[:=] ?|(?:of|is(?: now)?|to|at|as|should be|will be) )/i;
const NAMES_MONEY = /\b(?:cost|price)/i;
const LONGEST_LABEL = 3;
const MOST_DETAIL_WORDS = 20;
/** Below this, a bare number is as likely a part of a name. */
const LEAST_BARE_AMOUNT = 100;
const ROUND_AMOUNT = 50;
/** A number this close to the present year may be a year. */
export const NEAR_YEARS = 10;

function detailOf(
  field: FieldDefinition | undefined,
  value: string,
  setting: Setting,
  isGuess = false,
): Detail[] {
  if (!field || value === '') return [];
  if (field.key === costKeyOf(setting) && EACH.test(value) && !IS_PRODUCT.test(value)) {
    return detailOf(UNIT_PRICE, value, setting, isGuess).map((it) => ({ ...it, isEach: true }));
  }
  const spoken = spokenValue(value, field, setting);
  return 'text' in spoken && spoken.isWhole ? [{ field, value, isGuess }] : [];
}

/** "owner Joe", "lead time of 3 weeks", "3 week lead time". */
function labelled(text: string, setting: Setting, isNew: boolean): Detail[] {
  const words = text.replace(/^([^:=]+)([:=])/, '$1 $2').split(/ +/);
  const lengths = Array.from({ length: LONGEST_LABEL }, (_, index) => LONGEST_LABEL - index);
  return lengths.flatMap((length) => {
    const field = findField(words.slice(0, length).join(' '), setting);
    const rest = words.slice(length).join(' ');
    const value = rest.replace(LINK, '');
    if (field && kindOf(field).isProse) {
      const isName = value === capitalised(value);
      const isMarked = /^[:=]/.test(rest) || (field.key === 'pmAssignee' && value === rest);
      const isBare = value === rest && !isMarked && !isNew;
      return isBare ? [] : detailOf(field, value, setting, !isName && !isMarked);
    }
    if (field) return detailOf(field, value, setting);
    const last = findField(words.slice(-length).join(' '), setting);
    const before = words.slice(0, -length).join(' ');
    if (!last || (kindOf(last).isProse && !before.endsWith(' as'))) return [];
    return detailOf(last, before.replace(/ as$/, ''), setting);
  });
}

/** "Room 101" and "ISO 9001" end in a number too. Estimates are round, and such labels seldom are. */
function mayBeALabel(text: string, isNew: boolean): boolean {
  if (!/^\d+$/.test(text)) return isNew && !/\d/.test(text);
  return Number(text) < LEAST_BARE_AMOUNT || (isNew && Number(text) % ROUND_AMOUNT !== 0);
}

function oneDetail(words: string, setting: Setting, isNew: boolean): Detail | undefined {
  const text = words.replace(/^\(|[,;)]+$/g, '').replace(OPENING, '');
  // "Espresso machine for 5000" may be what someone is shopping for.
  const isVague = !isNew && /^(?:for |on |of |(?:is|are|at) \d\d?$)/i.test(text);
  const led = LEADS.flatMap(([label, lead]) =>
    detailOf(findField(label, setting), lead.exec(text)?.at(-1) ?? '', setting, isVague),
  );
  const isSetOff = /^[,:(]|^- /.test(words);
  // "timber 2 x 4" and "20 March at 7" multiply nothing.
  const lacksPrice = IS_PRODUCT.test(text) && !/\p{Sc}/u.test(text) && (isNew || / at /.test(text));
  const isGuess = lacksPrice || /^-|^[\d.]+m$/.test(text) || mayBeALabel(text, isNew && !isSetOff);
  // In "Phase 3 at $500" the 3 belongs to the name.
  const mayBeName = isNew && !isSetOff && /^\d[^²/]* (?:at|@) [^/]*$/.test(text);
  const isAmount = /\d|^free$/i.test(text) && !mayBeName;
  const bare = isAmount ? detailOf(totalFieldOf(setting), text, setting, isGuess) : [];
  const seller = isNew ? (/^from (.+)$/i.exec(text)?.[1] ?? '') : '';
  const sold = detailOf(findField('vendor', setting), seller, setting, true);
  const withDay = (detail: Detail): Detail => {
    const isUnnamed = detail.field.key === costKeyOf(setting) && !NAMES_MONEY.test(text);
    const mayBeDay = isUnnamed && daysInFigures(detail.value, setting.today).length > 0;
    return mayBeDay ? { ...detail, mayBeDay } : detail;
  };
  return [...led.map(withDay), ...labelled(text, setting, isNew), ...bare.map(withDay), ...sold][0];
}

/** After a date, 2027 is its year and 2500 is an amount. */
function isFarFromNow(word: string, { today }: Setting): boolean {
  const ahead = Number.parseInt(word, 10) - Number.parseInt(today, 10);
  return /^\d{3,}\W?$/.test(word) && (ahead < -1 || ahead > NEAR_YEARS);
}

/** Reads all of the words as details, or gives nothing. `isNew` is for those of a new node. */
export function readDetails(text: string, setting: Setting, isNew = false): Detail[] | undefined {
  const words = text.trim().split(/\s+/);
  if (words.length > MOST_DETAIL_WORDS) return undefined;
  // By the place of a word: the details from there to the end.
  const known = new Map<number, Detail[] | undefined>([[words.length, []]]);
  const from = (start: number): Detail[] | undefined => {
    if (!known.has(start)) known.set(start, search(start));
    return known.get(start);
  };
  const search = (start: number): Detail[] | undefined => {
    let found: Detail[] | undefined;
    for (let end = start + 1; end <= words.length; end++) {
      if (found && isFarFromNow(words[end - 1] ?? '', setting)) break;
      const detail = oneDetail(words.slice(start, end).join(' '), setting, isNew);
      if (!detail || (found && found[0]?.field.key !== detail.field.key)) continue;
      const rest = from(end);
      if (!rest?.every(({ field }) => field.key !== detail.field.key)) continue;
      found = [detail, ...rest];
      // Text could run on for ever. Any other value takes all that it can: "feb 5", and not "feb".
      if (kindOf(detail.field).isProse) break;
    }
    return found;
  };
  return from(0);
}
