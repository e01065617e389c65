import { isCurrencyCode } from './currencies';
import { anyOf, lexicon, matchAt, words } from './patterns';
import { MEASURES, TIME_UNITS } from './unit-names';
import { joinsMeasure, unitPhraseAt } from './unit-phrases';

const COUNTED = lexicon([
  ['user', 'user users nutzer benutzer utilisateur usuario usuário utente gebruiker ユーザー 用户'],
  ['person', 'person people head pax pp personne persona pessoa 人'],
  ['night', 'night nights nacht nuit noche noite notte 泊'],
  ['unit', 'unit units ea each piece pc pcs item stück stk pièce unidad 個 台'],
  ['licence', 'licence license licences licenses'],
  ...words('seat member editor agent device employee host guest').map(
    (unit) => [unit, `${unit} ${unit}s`] as const,
  ),
]);

/** Periods only after a slash: on its own, "pm" is a time of day. */
const SHORT_PERIODS = lexicon([
  ['wk', 'pw'],
  ['mo', 'pm pcm'],
  ['yr', 'pa'],
]);
/** After a number, a pound is money. */
const WEIGHTS = lexicon([['lb', 'pound']]);
const RATE_UNITS = new Map([...TIME_UNITS, ...MEASURES, ...COUNTED, ...SHORT_PERIODS, ...WEIGHTS]);
export const PERIODS: ReadonlySet<string> = new Set([...TIME_UNITS.values(), 'night']);

const ADVERBS = lexicon([
  ['hr', 'hourly stündlich 時給'],
  ['day', 'daily täglich tagessatz p/d diario diarios 日額'],
  ['wk', 'weekly wöchentlich pw p/w'],
  ['mo', 'month_to_month month-to-month'],
  ['mo', 'monthly monatlich mtl mensuel mensual mensuales mensais mensile pcm p/m 月額 每月 毎月'],
  ['qtr', 'quarterly'],
  ['yr', 'yearly annually jährlich annuel anual anuales p.a p/a 年額 年間 每年'],
]);

const LINKS = words("a an each every pro je im am par por al la all' за в om");
const QUALIFIER = '(?:(?:active|paid|additional|extra|named|full|working|business) )?';
const KNOWN_UNIT = `${QUALIFIER}(?<unit>${anyOf(RATE_UNITS.keys())})`;
const KNOWN_RATE = new RegExp(
  String.raw`\s{0,2}(?:/\s?|p/(?![amw](?![a-z\d²³]))|,? ?per[ -]|${anyOf(LINKS)} )${KNOWN_UNIT}(?![²³\d])`,
  'iy',
);
/** As in "$30 user/month", where the first slash is left out. */
const UNIT_BEFORE_SLASH = new RegExp(` ${KNOWN_UNIT}(?= ?/ ?[a-z])`, 'iy');
/** As in "per user-month" and "per kW month". */
const PERIOD_AFTER =
  /(?<=[a-z])[ -](?<unit>hour|day|week|month|year|night)\b(?!-| or | and | one| \d)/iy;
/** As in "pro Person und Tag". */
const AND_PERIOD = new RegExp(
  ` (?:und|and|et|y) (?<unit>${anyOf(TIME_UNITS.keys())})(?=$|[,.;)]| \\|)`,
  'iy',
);
/** The PA is that of "₹12 LPA". */
const ADVERB = new RegExp(String.raw`\s?(${anyOf(ADVERBS.keys())})|(?<=\d ?L)PA\b`, 'iy');
/** "$145pp". After a bare number it counts pages. */
const PER_PERSON = / ?(?:pp|p\.p\.|p\/p)(?![\p{L}\d])/uy;
const OPEN_LINK =
  /\/|\s\/\s?(?=\d)|\s[Pp]er | ?p\/| an? (?=(?:linear|lineal|running|board|square|cubic|metric) )/y;
/** German nouns have capitals, so the unit ends with the first of them. */
const GERMAN_RATE = / (?:pro|je) ((?:\p{Ll}{3,20} )?\p{Lu}[\p{L}-]{2,30})/uy;
const RATE_BEFORE = /(?<=(月額|年額|日額|時給|每月|毎月|每年)[は:]? ?)/y;

const MAX_PARTS = 4;

interface RatePart {
  readonly unit: string;
  readonly end: number;
}

function knownPartAt(text: string, offset: number, isFirst: boolean): RatePart | null {
  const known =
    matchAt(KNOWN_RATE, text, offset) ??
    matchAt(isFirst ? UNIT_BEFORE_SLASH : PERIOD_AFTER, text, offset) ??
    (isFirst ? null : matchAt(AND_PERIOD, text, offset));
  const unit = RATE_UNITS.get(known?.groups?.unit?.toLowerCase() ?? '');
  const end = offset + (known?.[0].length ?? 0);
  if (unit) return joinsMeasure(text, end) && !PERIODS.has(unit) ? null : { unit, end };
  const adverb = matchAt(ADVERB, text, offset);
  if (!adverb) return null;
  return {
    unit: ADVERBS.get(adverb[1]?.toLowerCase() ?? '') ?? 'yr',
    end: offset + adverb[0].length,
  };
}

function openPartAt(text: string, offset: number): RatePart | null {
  const [whole, noun] = matchAt(GERMAN_RATE, text, offset) ?? [];
  if (whole && noun) return { unit: noun, end: offset + whole.length };
  const link = matchAt(OPEN_LINK, text, offset)?.[0];
  const end = link ? unitPhraseAt(text, offset + link.length) : null;
  if (!link || end === null) return null;
  const unit = text.slice(offset + link.length, end);
  // "$5/4.60 EUR" is the price again.
  const repeatsPrice = isCurrencyCode(unit.slice(-3)) || /^\d.* (?:лв|euros?|dollars?)$/.test(unit);
  return repeatsPrice ? null : { unit, end };
}

/** The unit of the amount from `start` to `end`, such as "user/mo". The period comes last. */
export function rateOf(text: string, start: number, end: number): { per?: string; end: number } {
  const units = new Set<string>();
  const before = ADVERBS.get(matchAt(RATE_BEFORE, text, start)?.[1] ?? '');
  if (before) units.add(before);
  const perPerson =
    /\p{Sc}|[A-Z]{3}/u.test(text.slice(start, end)) && matchAt(PER_PERSON, text, end);
  if (perPerson) units.add('person');
  let last = end + (perPerson ? perPerson[0].length : 0);
  for (let count = 0; count < MAX_PARTS; count++) {
    const part = knownPartAt(text, last, count === 0) ?? openPartAt(text, last);
    if (!part) break;
    units.add(part.unit);
    last = part.end;
  }
  const { counted, period } = splitRate([...units].join('/'));
  const per = [counted, period].filter(Boolean).join('/');
  // "$40 each" is the price of one thing, which belongs in a one-off total.
  return per && per !== 'unit' ? { per, end: last } : { end: last };
}

/** A cell's unit as a rate has it: "mo" for "month". One that is not known stays as it is. */
export function perWritten(unit: string): string {
  const rate = `1/${unit}`;
  const { per = '', end } = rateOf(rate, 0, 1);
  return end === rate.length ? per : unit;
}

/** Whether a rate is by a unit of measure or of time. */
export function isMeasured(per: string): boolean {
  return MEASURES.has(per.toLowerCase()) || PERIODS.has(per);
}

/** Whether it counts people, seats or single things, and so no pack or job. */
export const isCounted = (per: string): boolean => COUNTED.has(per.toLowerCase());

/** Parts a rate's unit into what is counted ("user") and the period ("mo"). Either may be ''. */
export function splitRate(per: string): { counted: string; period: string } {
  const units = per.split('/');
  return {
    counted: units.filter((unit) => !PERIODS.has(unit)).join('/'),
    period: units.find((unit) => PERIODS.has(unit)) ?? '',
  };
}

const MENTION = new RegExp(
  `(${anyOf(ADVERBS.keys())})|\\b(?:per (hour|day|week|month|year)|(day) rate|(annual))\\b`,
  'gi',
);

/** The periods that a text names with words such as "monthly" or "day rate". */
export function periodsMentioned(text: string): string[] {
  return [...text.toLowerCase().matchAll(MENTION)].map(
    ([, adverb = '', unit, day]) =>
      ADVERBS.get(adverb) ?? TIME_UNITS.get(unit ?? day ?? '') ?? 'yr',
  );
}
