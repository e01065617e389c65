// Links as planners type them: "3", "2.5SS+3d", "4FF-50%", "3FS+2ed", "Pour slab SS+1w".
import { unitsOf } from '../schedule/lengths';
import { DAYS_IN, type TimeUnit } from '../text/durations';
import { lexicon } from '../text/patterns';
import { TIME_UNITS } from '../text/unit-names';
import type { Dependency, NodeId } from '../tree/node';
import type { ScheduleSettings } from '../tree/timing';

export type Lag = Pick<Dependency, 'lagDays' | 'lagPercent' | 'isElapsed'>;
type LinkType = NonNullable<Dependency['type']>;

/** The row that a number, code or name stands for. */
export type RowFinder = (reference: string) => NodeId | undefined;

const MAX_LENGTH = 500;
/** How many commas a name in a list may hold. */
const MAX_JOINED = 8;
/** About the working days in the thousand years that a schedule can count. */
export const LARGEST_LAG = 250_000;
const FOR_ORDER = ' (order)';

const TYPE_NAMES: readonly LinkType[] = ['FS', 'SS', 'FF', 'SF'];
/** As MS Project writes them in German, French, Spanish, Italian, Portuguese and Russian. */
const LOCAL_TYPES = lexicon([
  ['FS', 'ea fd fc fi ti он'],
  ['SS', 'aa dd cc ii нн'],
  ['FF', 'ee tt оо'],
  ['SF', 'ae df cf if it но'],
]);
/** Short forms that are a unit of time only in a schedule. */
const SHORT_UNITS = lexicon([
  ['min', 'm'],
  ['day', 'dy dys t j jr jrs g д дн'],
  ['wk', 'sem'],
  ['mo', 'mon mons'],
]);

const LAG = /^([+\-−–]?) ?(\d+(?:[.,]\d+)?|\.\d+) ?(\p{L}[\p{L} ]*)?(%)?\.?\??$/u;
const BEFORE_LAG = /^(.*\S) ?([+\-−–] ?e?[\d.][^+\-−–]*)$/s;
const BEFORE_TYPE = /^(.*?[^\s:])[ :]?\(?(\p{L}{2})\)?$/su;
/** Neither the start of a name nor of a lag with a decimal comma. */
const NUMBERED_LINK = /^ ?[\d.]+(?:[FS]{2}(?:[+-][\d.]+[a-z%]+)?)?[,;\n]$/;
/** Smartsheet's elapsed time: "+e2d". */
const ELAPSED_PREFIX = /^([+\-−–]? ?)e([\d.,]+) ?(?=\p{L})/iu;
/** GanttProject's links: "5-SS" and "5-FS=P2D", with ">" where the lag is the least allowed. */
const HYPHENATED = /^(\d+)-([FS]{2})(?:[=>](-?)P(-?)(\d+)D)?$/;
const CODE = /^[\d.]+$/;

/** How many working days each unit is. */
function workingDays(settings: ScheduleSettings | undefined): typeof DAYS_IN {
  const { day, week, month } = unitsOf(settings);
  const wk = week / day;
  return { min: 1 / day, hr: 60 / day, day: 1, wk, mo: month / day, qtr: 13 * wk, yr: 52 * wk };
}

const withoutNoise = (number: number): number => Number(number.toPrecision(12));

const unitNamed = (word: string): TimeUnit | undefined =>
  (TIME_UNITS.get(word) ?? SHORT_UNITS.get(word)) as TimeUnit | undefined;

function readAnyLag(text: string, settings?: ScheduleSettings): Lag | undefined {
  const lag = text.trim().replace(ELAPSED_PREFIX, '$1$2e');
  const [, sign, digits, written = '', percent] = LAG.exec(lag) ?? [];
  const size = Number(digits?.replace(',', '.'));
  if (!Number.isFinite(size)) return undefined;
  const amount = sign && sign !== '+' ? 0 - size : size;
  const words = written.trim().toLowerCase();
  if (percent && words === '') return { lagPercent: amount };
  if (percent) return words === 'e' ? { lagPercent: amount, isElapsed: true } : undefined;
  const working = unitNamed(words.replace(/^(?:working|work|business) ?|^w(?=d$)/, '') || 'd');
  if (working === 'day') return { lagDays: amount };
  if (working) return { lagDays: withoutNoise(amount * workingDays(settings)[working]) };
  const elapsed = unitNamed(words.replace(/^(?:elapsed ?|calendar ?|e|c(?=d$))/, ''));
  return elapsed && { lagDays: withoutNoise(amount * DAYS_IN[elapsed]), isElapsed: true };
}

/** "+3d", "-1.5 weeks", "2ed" or "50%". A bare number is working days. */
export function readLagText(text: string, settings?: ScheduleSettings): Lag | undefined {
  const lag = readAnyLag(text, settings);
  return Math.abs(lag?.lagDays ?? lag?.lagPercent ?? 0) <= LARGEST_LAG ? lag : undefined;
}

/** "+3d", "-50%" or "+2ed", and '' without a lag. A part of a day is in hours or minutes. */
export function lagText(lag: Lag, settings?: ScheduleSettings): string {
  const { lagDays, lagPercent, isElapsed } = lag;
  const signed = (amount: number, unit: string): string =>
    `${amount < 0 ? '-' : '+'}${Number(Math.abs(amount).toFixed(6))}${isElapsed ? 'e' : ''}${unit}`;
  if (lagPercent) return signed(lagPercent, '%');
  if (!lagDays) return '';
  const isRound = (amount: number): boolean => Math.abs(amount - Number(amount.toFixed(2))) < 1e-9;
  if (isRound(lagDays)) return signed(lagDays, 'd');
  const days = isElapsed ? DAYS_IN : workingDays(settings);
  if (isRound(lagDays / days.hr)) return signed(lagDays / days.hr, 'h');
  return signed(lagDays / days.min, 'min');
}

/** "12SS+3d" or "Pour slab FS+2d". */
export function dependencyText(
  reference: string,
  link: Dependency,
  settings?: ScheduleSettings,
): string {
  const lag = lagText(link, settings);
  const terms = (link.type ?? (lag && 'FS')) + lag;
  const gap = terms && !CODE.test(reference) ? ' ' : '';
  return reference + gap + terms + (link.isForOrder ? FOR_ORDER : '');
}

function readTyped(text: string, find: RowFinder): Dependency | undefined {
  const [, reference = '', letters = ''] = BEFORE_TYPE.exec(text) ?? [];
  const followsNumber = /\d$/.test(reference);
  // The end of "Process" is no type.
  if (!followsNumber && /\p{L}{3}$/u.test(text)) return undefined;
  const name = (followsNumber && LOCAL_TYPES.get(letters.toLowerCase())) || letters.toUpperCase();
  const type = TYPE_NAMES.find((known) => known === name);
  const on = type && find(reference);
  return on ? { on, type } : undefined;
}

function readPlain(text: string, find: RowFinder): Dependency | undefined {
  const on = find(text);
  return on === undefined ? undefined : { on };
}

function readLagged(
  text: string,
  find: RowFinder,
  settings?: ScheduleSettings,
): Dependency | undefined {
  const [, start, end = ''] = BEFORE_LAG.exec(text) ?? [];
  const lag = readLagText(end, settings);
  if (!start || !lag) return undefined;
  // Without a unit, "2-4" may be three rows, and "3FS+1,5" two links.
  const isBare = /\d$/.test(end);
  if (isBare && end.includes(',')) return undefined;
  const link = readTyped(start, find) ?? (isBare ? undefined : readPlain(start, find));
  return link && { ...link, ...lag };
}

function readHyphenated(text: string, find: RowFinder): Dependency | undefined {
  const [, reference, type, before, after, days] = HYPHENATED.exec(text) ?? [];
  const link = reference ? readTyped(reference + type, find) : undefined;
  return link && days ? { ...link, lagDays: Number((before || after) + days) } : link;
}

/** A row whose name only looks like a link, such as "Phase SS", is found whole. */
export function readDependencyText(
  text: string,
  find: RowFinder,
  settings?: ScheduleSettings,
): Dependency | undefined {
  const whole = text === '' ? undefined : readPlain(text, find);
  if (whole || text.length > MAX_LENGTH) return whole;
  const isForOrder = text.toLowerCase().endsWith(FOR_ORDER);
  const terms = (isForOrder ? text.slice(0, -FOR_ORDER.length) : text).replaceAll('\u00a0', ' ');
  const link =
    (isForOrder ? readPlain(terms, find) : undefined) ??
    readTyped(terms, find) ??
    readHyphenated(terms, find) ??
    readLagged(terms, find, settings);
  return link && isForOrder ? { ...link, isForOrder } : link;
}

export interface LinkList {
  readonly links: Dependency[];
  /** The parts that name no row. */
  readonly unread: string[];
}

/** Links parted by commas, semicolons or lines. A name may hold those too: the longest counts. */
export function readDependencyList(
  text: string,
  find: RowFinder,
  settings?: ScheduleSettings,
): LinkList {
  const list: LinkList = { links: [], unread: [] };
  const read = (part: string): Dependency | undefined =>
    readDependencyText(part.trim(), find, settings);
  const pieces = text.split(/(?<=[,;\n])/);
  const joined = (from: number, to: number): string =>
    pieces
      .slice(from, to)
      .join('')
      .replace(/[,;\n]$/, '')
      .trim();

  function readLoosely(part: string): void {
    const links = part.split(/ ?[&/] ?| and | (?=\d)/).map(read);
    if (links.every((link) => link !== undefined)) list.links.push(...links);
    else if (part !== '') list.unread.push(part);
  }

  for (let from = 0; from < pieces.length; ) {
    const isWhole = NUMBERED_LINK.test(pieces[from] ?? '');
    let to = Math.min(pieces.length, from + (isWhole ? 1 : MAX_JOINED));
    let link = read(joined(from, to));
    while (!link && to > from + 1) link = read(joined(from, --to));
    if (link) list.links.push(link);
    else readLoosely(joined(from, to));
    from = to;
  }
  return list;
}
