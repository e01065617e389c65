import { remembered } from '../common/remembered';
import type { Quantity } from '../fields/quantity';
import { fold } from '../text/fold';
import { parseNumber } from '../text/numbers';
import { lexicon, words } from '../text/patterns';
import { singular } from '../text/stem';
import { MEASURES, TIME_UNITS } from '../text/unit-names';
import { PERIODS } from '../text/units';

const FOOT = 0.3048;
const YARD = 3 * FOOT;
const POUND = 0.453_592_37;

/**
 * The units that convert, each with its size. A day may be 8 hours or 24, a week 5 days or 7, and
 * gallons and tons differ by country, so those are left to the user.
 */
const KINDS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  length: { m: 1, cm: 0.01, mm: 0.001, km: 1000, in: 0.0254, ft: FOOT, yd: YARD, mi: 1760 * YARD },
  area: { 'm²': 1, ha: 10_000, 'sq ft': FOOT ** 2, 'sq yd': YARD ** 2, acre: 4840 * YARD ** 2 },
  volume: { 'm³': 1, L: 0.001, ml: 1e-6, 'cu ft': FOOT ** 3, 'cu yd': YARD ** 3 },
  mass: { kg: 1, g: 0.001, t: 1000, lb: POUND, oz: POUND / 16 },
  power: { W: 1, kW: 1e3, MW: 1e6, GW: 1e9 },
  energy: { Wh: 1, kWh: 1e3, MWh: 1e6, GWh: 1e9 },
  clock: { min: 1, hr: 60 },
  calendar: { wk: 3, mo: 13, qtr: 39, yr: 156 },
};

const MEASURED = new Set([...MEASURES.values(), ...Object.values(KINDS).flatMap(Object.keys)]);

/** As builders write them, which in running text would be too short to trust. */
const TRADE_UNITS = lexicon([
  ['m', 'lm'],
  ['ft', 'lf'],
  ['in', 'in'],
  ['mi', 'mi'],
  ['yd', 'yd yds yard'],
  ['ha', 'ha'],
  ['sq ft', 'sf sq_feet sq_foot square_ft'],
  ['m²', 'sq_metre sq_meter'],
  ['sq yd', 'sy sqyd sq_yd sq_yard square_yard yd2'],
  ['cu ft', 'cf cu_ft cubic_foot cubic_feet ft3'],
  ['cu yd', 'cy cu_yd cubic_yard yd3'],
  ['person', 'people head pax pp'],
  ['licence', 'license'],
]);
/** These count things without saying what they are. */
const ANY_THING = new Set(words('unit each ea piece pc pcs item no nr off x stk stuck'));
/** Each of these is one person, so a price per person fits them. */
const PEOPLE = new Set(
  words('guest attendee delegate participant visitor passenger diner student pupil employee staff'),
);
const PACK = /^([\d,.]+k?|dozen|hundred|thousand|million)[ -]?(\D*|\D+[23])$/;
const PACK_WORDS = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6 }),
);

interface Unit {
  /** '' for a bare count. */
  readonly name: string;
  /** Of a price for several, as in "per 1,000 bricks". */
  readonly pack: number;
}

function knownName(text: string): string | undefined {
  const forms = [text, singular(text)];
  return [TIME_UNITS, MEASURES, TRADE_UNITS]
    .flatMap((names) => forms.flatMap((form) => names.get(form) ?? []))
    .at(0);
}

function unitOf(written: string): Unit {
  if (Object.values(KINDS).some((sizes) => Object.hasOwn(sizes, written))) {
    return { name: written, pack: 1 };
  }
  const text = fold(written)
    .replaceAll(/\.(?!\d)/g, ' ')
    .replace(/^(?:linear|lineal|running|lin) /, '')
    .replaceAll(/\s+/g, ' ')
    .trim();
  const [, size = '', rest = ''] = PACK.exec(text) ?? [];
  const pack = PACK_WORDS.get(size) ?? parseNumber(size);
  if (pack && (knownName(rest) || !rest.includes(' '))) return { ...unitOf(rest), pack };
  const noun = singular(text.split(' ').at(-1) ?? '');
  // In "board foot" the last word is no length, but in "25 kg bag" it is what is counted.
  const name = knownName(text) ?? (MEASURES.has(noun) ? text : (knownName(noun) ?? noun));
  return { name: ANY_THING.has(name) ? '' : name, pack: 1 };
}

/** "user/mo" and "person-days" each have two. */
const unitsOf = remembered((text: string): readonly Unit[] =>
  text
    .split(/\/|(?<=\p{L}{3})-(?=(?:hour|day|week|month|year|night)s?$)/iu)
    .filter(Boolean)
    .map(unitOf),
);

const isPeriod = ({ name }: Unit): boolean => PERIODS.has(name);

export function isTime(unit: string): boolean {
  const units = unitsOf(unit);
  return units.length === 1 && units.every(isPeriod);
}

/** Whether a quantity measures something, as "m²" and "months" do, and is no count of things. */
export function isMeasure(unit: string): boolean {
  return unitsOf(unit).some((one) => isPeriod(one) || MEASURED.has(one.name));
}

/** Whether it counts things without saying what they are, as "pcs" does. */
export const isBareCount = (unit: string): boolean =>
  unitsOf(unit).every(({ name }) => name === '');

/** The period of a rate or a span, such as "wk". None for one of several, such as "4 weeks". */
export const periodIn = (unit: string): string | undefined =>
  unitsOf(unit).find((one) => isPeriod(one) && one.pack === 1)?.name;

/** Whether what one word counts is what the other counts, as with "guests" and "people". */
export function countsAs(unit: string, other: string): boolean {
  const [[from], [to]] = [unitsOf(unit), unitsOf(other)];
  return Boolean(from && to && ratio(from, to));
}

/** As "hours" and "hr" are, or "pcs" and no unit at all. */
export function areEqualUnits(unit: string, other: string): boolean {
  const [[from = BARE, ...more], [to = BARE, ...further]] = [unitsOf(unit), unitsOf(other)];
  return more.length + further.length === 0 && ratio(from, to) === 1;
}

export const recurs = (per: string | undefined): boolean => unitsOf(per ?? '').some(isPeriod);

/** How many of `to` make one of `from`, or `null` where they do not convert. */
function ratio(from: Unit, to: Unit): number | null {
  if (from.name === to.name) return from.pack / to.pack;
  if (to.name === 'person' && PEOPLE.has(from.name)) return from.pack / to.pack;
  const names = [from.name, to.name];
  if (names.includes('t') && (names.includes('lb') || names.includes('oz'))) return null;
  const sizes = Object.values(KINDS).find((kind) => names.every((one) => Object.hasOwn(kind, one)));
  if (!sizes) return null;
  return ((sizes[from.name] ?? 1) * from.pack) / ((sizes[to.name] ?? 1) * to.pack);
}

export type Fit =
  | {
      /** Turns the counts into the price's units. */
      readonly scale: number;
      readonly usesTerm: boolean;
    }
  | { readonly lacks: 'quantity' | 'term' | 'fitting-quantity' | 'fitting-term' };

const BARE: Unit = { name: '', pack: 1 };

function fitOf(per: string, quantity: string | undefined, term: string | undefined): Fit {
  const period = unitsOf(per).find(isPeriod);
  const [thing, ...others] = unitsOf(per).filter((unit) => unit !== period);
  const given = quantity === undefined ? undefined : unitsOf(quantity);
  const givenPeriod = given?.find(isPeriod);
  const givenThing = given?.find((unit) => unit !== givenPeriod);
  if (others.length > 0) return { lacks: 'fitting-quantity' };
  if (!given && (thing || !period)) return { lacks: 'quantity' };

  let scale = 1;
  if (thing) {
    if (givenPeriod && !givenThing) return { lacks: 'fitting-quantity' };
    const counted = givenThing ?? BARE;
    // A bare 3 beside a price for 1,000 could be 3 or 3,000, unless both are "pcs".
    const isClear = thing.pack === 1 || (Boolean(quantity) && per.endsWith(` ${quantity}`));
    const isAssumed = counted.name === '' ? isClear : thing.name === '';
    const things = isAssumed ? 1 / thing.pack : counted.name && ratio(counted, thing);
    if (!things || (givenPeriod && !period)) return { lacks: 'fitting-quantity' };
    scale = things;
  }

  const usesTerm = Boolean(period && term !== undefined && !givenPeriod);
  const span = usesTerm ? unitsOf(term ?? '')[0] : givenPeriod;
  if (period && span) {
    const periods = ratio(span, period);
    if (!periods) return { lacks: usesTerm ? 'fitting-term' : 'fitting-quantity' };
    scale *= periods;
  } else if (period && !usesTerm && (thing || givenThing || !given)) {
    return { lacks: 'term' };
  }
  return { scale, usesTerm };
}

/** No unit is called this. */
const NONE = '\n';
const unlessNone = (unit: string): string | undefined => (unit === NONE ? undefined : unit);
const fits = remembered((per) =>
  remembered((quantity) =>
    remembered((term) => fitOf(per, unlessNone(quantity), unlessNone(term))),
  ),
);

/** Sets a quantity and a term against the unit of a price. */
export function fit(per: string, quantity: Quantity | undefined, term: Quantity | undefined): Fit {
  return fits(per)(quantity?.unit ?? NONE)(term?.unit ?? NONE);
}
