// Research proposes a cost. Whether that is a row's Cost or its Unit price depends on the plan as it is now.
import { getOwn } from '../common/records';
import { amountOf, lineOf, measureOf, type Product } from '../estimate/line';
import { costKeyOf } from '../estimate/totals';
import { isBareCount, isMeasure, isTime } from '../estimate/units';
import type { Range } from '../evidence/markdown';
import {
  boughtBy,
  type Coverage,
  coverageOf,
  hasCount,
  type PackSize,
  packSizesIn,
  packSizesOfRate,
  placeOfPrice,
  spansIn,
  withTerms,
} from '../evidence/price-terms';
import { formatMoney, isMoney, type Money } from '../fields/money';
import { formatQuantity, type Quantity, quantityOf } from '../fields/quantity';
import { sameValue } from '../fields/values';
import { tidy } from '../text/arithmetic';
import { fold } from '../text/fold';
import { singular } from '../text/stem';
import { STOP_WORDS } from '../text/stop-words';
import { isCounted, splitRate } from '../text/units';
import { fieldOf, nameOf, type TreeNode } from '../tree/node';
import { QUANTITY, TERM, UNIT_PRICE } from '../tree/patterns';
import { projectOf, type TreeReader } from '../tree/tree';
import type { Landing } from './destination';
import { canHoldOptions } from './needs';
import type { Placement } from './placing/placement';
import type { PreviewRow, Pricing } from './preview-types';
import type { Choices, Proposal, Suggestion } from './proposal';
import {
  distinct,
  inPacks,
  inUnitOfPrice,
  lengthOf,
  lineWith,
  type Measures,
  overSpans,
  packsIn,
  type Reading,
  workingOf,
} from './readings';
import { isNoOption } from './roles';

export interface Priced {
  /** With its price under the field that takes it. */
  readonly suggestion: Suggestion;
  readonly pricing?: Pricing;
}

type Decision = Omit<Pricing, 'field' | 'offeredAs'> & {
  isUnit: boolean;
  doubt?: string;
  /** The user takes the price's unit to be the quantity's. */
  dropsRate?: boolean;
  /** The sums to choose from, where they are not just those of packs. */
  readings?: readonly Reading[];
};

/** What a price's sentence says that it may buy at once, and for how long. */
interface Said {
  readonly sizes: readonly PackSize[];
  /** Those that the price's own unit names. */
  readonly ofRate: readonly PackSize[];
  readonly spans: readonly Quantity[];
}

const NOTHING_SAID: Said = { sizes: [], ofRate: [], spans: [] };

function saidOf(quote: string, at: Range, { per = '' }: Money): Said {
  const ofRate = packSizesOfRate(quote, at, per);
  const sizes = ofRate.length > 0 ? ofRate : packSizesIn(quote, at);
  return { sizes, ofRate, spans: spansIn(quote, at) };
}

/** `some-job`: a total for another quantity than the row's. */
type Covers = Coverage | 'some-job';

const NONE: Measures = {};
/** Amounts within this factor of each other are of one size. */
const SAME_SIZE = 3;

function measuresOf(tree: TreeReader, node: TreeNode): Measures {
  const entries = [QUANTITY, TERM].map(({ key }) => [key, measureOf(tree, node, key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function rekeyed<Part>(
  parts: Readonly<Record<string, Part>> | undefined,
  from: string,
  to: string,
  change: (part: Part) => Part = (part) => part,
): Record<string, Part> {
  const entries = Object.entries(parts ?? {});
  return Object.fromEntries(
    entries.map(([key, part]) => (key === from ? [to, change(part)] : [key, part])),
  );
}

function moved(offered: Suggestion, from: string, to: string, value: Money): Suggestion {
  return {
    ...offered,
    fields: rekeyed(offered.fields, from, to, () => value),
    evidence: rekeyed(offered.evidence, from, to, (evidence) => ({ ...evidence, value })),
    uncited: rekeyed(offered.uncited, from, to),
    fieldDoubts: rekeyed(offered.fieldDoubts, from, to),
  };
}

/** Why a price with no unit of its own cannot be placed without the user's word. */
function doubtOver(coverage: Covers, quantity: Quantity): string | undefined {
  if (coverage === 'several')
    return 'The sentence may give this price for one or for all. Choose which.';
  if (coverage === 'some-job')
    return `This total may be for another quantity than the row’s ${formatQuantity(quantity)}. Choose how it counts.`;
  if (coverage === 'whole' || !isMeasure(quantity.unit)) return undefined;
  return `The sentence gives no price by the unit of ${formatQuantity(quantity)}. Choose which it is.`;
}

const forAll = (price: Money, quantity: Quantity): string =>
  `${formatMoney({ ...price, per: undefined })} for all ${formatQuantity(quantity)}`;

export class UnitPrices {
  readonly #tree: TreeReader;
  readonly #costKey: string;
  readonly #ticks: Choices['ticks'];
  readonly #renews: boolean;
  /** What the groups that accepting makes hand to their options, by node id or row key. */
  readonly #handed = new Map<string, Measures>();
  readonly #measures = new Map<Placement, Measures>();
  /** What a new group at the top hands on. */
  readonly #top: Measures;
  /** The row that the options at the top are for. */
  readonly #holder: TreeNode | undefined;

  constructor(tree: TreeReader, proposal: Proposal, landing: Landing, ticks: Choices['ticks']) {
    const { asAlternatives, group, destination } = landing;
    this.#tree = tree;
    this.#costKey = costKeyOf(projectOf(tree));
    this.#ticks = ticks;
    this.#renews = proposal.renewsResearch ?? false;
    const holder = asAlternatives ? group.match : undefined;
    this.#holder = holder;
    if (holder) this.#handed.set(holder.id, measuresOf(tree, holder));
    this.#top = asAlternatives && destination.id ? this.#handedBy({ id: destination.id }) : NONE;
  }

  /** Ask in outline order. `parent` is where the row lands if it is new. */
  priced(placement: Placement, parent: PreviewRow['parent']): Priced {
    const { suggestion, match } = placement;
    const measures = this.#note(placement, parent);
    const from = [this.#costKey, UNIT_PRICE.key].find((key) => getOwn(suggestion.fields, key));
    const stated = from && getOwn(suggestion.fields, from);
    if (!from || !isMoney(stated) || suggestion.confirms) return { suggestion };

    const { quote = '', marked = placeOfPrice(quote, stated) } =
      getOwn(suggestion.evidence, from) ?? getOwn(suggestion.uncited, from) ?? {};
    const isHeld = [from, UNIT_PRICE.key].some((key) => sameValue(match?.fields[key], stated));
    // Older results hold the figure alone.
    const price = marked && !isHeld ? withTerms(stated, quote, marked) : stated;
    const quantity = quantityOf(measures[QUANTITY.key]);
    const coverage = marked ? this.#coverage(placement, price, quote, marked, quantity) : 'unsaid';
    const key = `${suggestion.key}:${from}:each`;
    const said = marked ? saidOf(quote, marked, price) : NOTHING_SAID;
    const decision =
      Object.keys(measures).length === 0
        ? this.#withoutMeasures(placement, parent, from, coverage)
        : (this.#lackingUnit(placement, key, price, measures, said) ??
          this.#decide(placement, key, from, price, coverage, measures));
    // Where nothing is counted, a bare number is a part of a name.
    const sizes = said.sizes.filter(({ unit }) => unit || price.per || coverage !== 'unsaid');
    const packs = decision.choice && quantity ? inPacks(this.#tree, price, quantity, sizes) : [];
    const readings = decision.readings ?? packs;
    const keyOf = ({ name }: Reading): string => `${key}:${name}`;
    const reading = readings.find((one) => decision.isUnit && getOwn(this.#ticks, keyOf(one)));
    const settled: Decision = reading
      ? { isUnit: true, choice: { ...decision.choice, key, isEach: true } }
      : decision;
    const { isUnit, doubt, dropsRate, choice, readings: _all, ...shown } = settled;
    const offered = readings.map((one) => ({
      key: keyOf(one),
      working: one.working,
      isChosen: one === reading,
    }));
    const field = isUnit ? UNIT_PRICE.key : this.#costKey;
    // A cost with a rate would still be multiplied.
    const { per: _, ...once } = price;
    const isOnce = dropsRate || (choice && !isUnit);
    const landing = moved(suggestion, from, field, reading?.price ?? (isOnce ? once : price));
    const fields = { ...landing.fields, ...reading?.measures };
    const fieldDoubts = { ...(doubt && { [field]: doubt }), ...landing.fieldDoubts };
    return {
      suggestion: { ...landing, fields, fieldDoubts },
      pricing: {
        field,
        offeredAs: from,
        ...shown,
        ...(choice && { choice: { ...choice, readings: offered } }),
      },
    };
  }

  /** A price that its sentence does not give for one is in question at any sign that it buys more. */
  #coverage(
    placement: Placement,
    price: Money,
    quote: string,
    at: Range,
    quantity: Quantity | undefined,
  ): Covers {
    const { count = Number.NaN, unit = '' } = quantity ?? {};
    const stated = coverageOf(quote, at, count);
    if (stated === 'whole' && quantity && !price.per && !this.#renews) {
      // A total that names another quantity is that of the page's own job.
      const shares = packSizesIn(quote, at).flatMap(
        (size) => packsIn(this.#tree, quantity, size) ?? [],
      );
      return shares.every((share) => tidy(share) === 1) ? 'whole' : 'some-job';
    }
    if (stated !== 'unsaid') return stated;
    const { suggestion, match, parent } = placement;
    const need = parent ? parent.match : this.#holder;
    const bought = boughtBy(quote, at);
    const names = [suggestion, match, need].map((one) => one?.name).join(' ');
    // "300 attendees" are not 300 of an insurance.
    const countsOtherThings =
      !this.#renews && !isBareCount(unit) && !isMeasure(unit) && !sharesAWord(unit, names);
    const mayBuyMore =
      suggestion.isPricedForAll ||
      (!price.per && (countsOtherThings || hasCount(quote, at, names))) ||
      (!price.per && bought !== '' && !sharesAWord(bought, names)) ||
      [match, need].some((row) => row && this.#isSizeOfWhole(price, row, count));
    return mayBuyMore ? 'several' : 'unsaid';
  }

  /** Whether a price is like what the plan has for all of a row, and unlike what it has for one. */
  #isSizeOfWhole(price: Money, row: TreeNode, count: number): boolean {
    const line = lineOf(this.#tree, row, this.#costKey);
    const whole = line?.kind === 'product' ? amountOf(line) : line?.kind === 'typed' && line.price;
    if (!whole || price.per || whole.currency !== price.currency) return false;
    const share = price.amount / whole.amount;
    return share * count > Math.max(SAME_SIZE, Math.sqrt(count)) && share < SAME_SIZE;
  }

  #handedBy(parent: NonNullable<PreviewRow['parent']>): Measures {
    if ('key' in parent) return this.#handed.get(parent.key) ?? NONE;
    const node = this.#tree.get(parent.id);
    return node?.alternatives
      ? measuresOf(this.#tree, node)
      : (this.#handed.get(parent.id) ?? NONE);
  }

  #note(placement: Placement, parent: PreviewRow['parent']): Measures {
    const { suggestion, match, repeats, depth } = placement;
    const atTop = depth === 0 && !isNoOption(suggestion) ? this.#top : NONE;
    const inherited = parent ? this.#handedBy(parent) : atTop;
    const measures = match
      ? measuresOf(this.#tree, match)
      : ((repeats && this.#measures.get(repeats)) ?? inherited);
    this.#measures.set(placement, measures);
    if (suggestion.alternatives && (!match || canHoldOptions(match))) {
      this.#handed.set(match?.id ?? suggestion.key, measures);
    }
    return measures;
  }

  /** A part or an add-on does not take the quantity of the row that it is for, as an option does. */
  #withoutMeasures(
    { match, depth, parent: within }: Placement,
    parent: PreviewRow['parent'],
    from: string,
    coverage: Covers,
  ): Decision {
    const waitsForQuantity = match && isMoney(fieldOf(match, UNIT_PRICE.key));
    const hasCost = match && isMoney(fieldOf(match, this.#costKey));
    const isUnit = from === UNIT_PRICE.key || Boolean(waitsForQuantity && !hasCost);
    const need = depth === 0 ? this.#holder : within?.suggestion.alternatives && within.match;
    const above =
      (!match && need) ||
      this.#tree.get(match?.parent ?? (parent && 'id' in parent ? parent.id : ''));
    const quantity = above && quantityOf(measureOf(this.#tree, above, QUANTITY.key));
    if (!above || !quantity || quantity.count === 1 || isUnit || coverage === 'whole') {
      return { isUnit };
    }
    const note = `This price counts once, although “${nameOf(above)}” has a quantity of ${formatQuantity(quantity)}.`;
    return coverage === 'each' ? { isUnit, note, doubt: note } : { isUnit, note };
  }

  /** A count is no number of days or metres, and a weight is no number of sacks. */
  #lackingUnit(
    { suggestion, match, parent }: Placement,
    key: string,
    price: Money,
    measures: Measures,
    { sizes, ofRate, spans }: Said,
  ): Decision | undefined {
    const tree = this.#tree;
    const { per } = price;
    const quantity = quantityOf(measures[QUANTITY.key]);
    if (!per || !quantity || this.#renews || getOwn(suggestion.fields, QUANTITY.key))
      return undefined;
    const need = parent ? parent.match : this.#holder;
    const line = lineWith(tree, measures, price);
    const length = lengthOf(match) ?? lengthOf(need);
    const terms = overSpans(tree, price, measures, length ? [...spans, length] : spans);
    // Beside a price per metre, the sentence's other numbers are no packs.
    const packs = inPacks(tree, price, quantity, isMeasure(per) ? ofRate : sizes);
    const given = formatQuantity(quantity);
    if (line.kind !== 'product') {
      const readings = [...terms, ...packs];
      if (readings.length === 0 || this.#acrossUnits(key, price, measures)) return undefined;
      const doubt = `The price is per ${per}, and the quantity is ${given}. Choose how it counts, or tick it to keep it uncounted.`;
      return { isUnit: true, doubt, choice: { key }, readings };
    }
    const names = [suggestion, match, need].map((one) => one?.name).join(' ');
    const isAsPlanned = [match, need].some((row) => row && this.#rateOf(row) === per);
    if (isAsPlanned || !takesCountAsUnit(line, names)) return undefined;
    const readings = distinct([...terms, ...packs, ...inUnitOfPrice(tree, price, measures)]);
    const working = workingOf(line);
    const missing = isTime(per) ? 'does not say for how long' : 'is only a count';
    const remedy = isTime(per) ? 'a term' : 'a quantity in that unit';
    const gap = `The price is per ${per}, and the quantity, ${given}, ${missing}.`;
    const note = `${gap} It is taken as ${working}.`;
    if (readings.length === 0)
      return { isUnit: true, working, note, doubt: `${gap} Give the row ${remedy}.` };
    const doubt = `${gap} Choose how it counts, or give the row ${remedy}.`;
    return { isUnit: true, note, doubt, choice: { key }, readings };
  }

  #rateOf(row: TreeNode): string | undefined {
    const line = lineOf(this.#tree, row, this.#costKey);
    return line?.kind === 'product' ? line.price.per : undefined;
  }

  /** Only the user knows whether 120 guests need 120 of what is priced "per plate". */
  #acrossUnits(key: string, { per, ...once }: Money, measures: Measures): Decision | undefined {
    const line = lineWith(this.#tree, measures, once);
    if (!per || line.kind !== 'product' || !line.quantity) return undefined;
    if (isMeasure(per) || isMeasure(line.quantity.unit)) return undefined;
    const isEach = getOwn(this.#ticks, key);
    const choice = { key, isEach, each: workingOf(line), whole: forAll(once, line.quantity) };
    if (isEach !== undefined) return { isUnit: isEach, choice, dropsRate: true };
    const doubt = `The price is per ${per}, and the quantity is ${formatQuantity(line.quantity)}. Choose how it counts, or tick it to keep it uncounted.`;
    return { isUnit: true, choice, doubt };
  }

  #decide(
    { suggestion, match }: Placement,
    key: string,
    from: string,
    price: Money,
    coverage: Covers,
    measures: Measures,
  ): Decision {
    const line = lineWith(this.#tree, measures, price);
    // A refresh renews a value where it stands.
    const isRenewedCost = this.#renews && isMoney(match?.fields[this.#costKey]);
    const staysCost = isRenewedCost && from === this.#costKey;
    if (line.kind !== 'product') {
      const asStated = { isUnit: !staysCost && Boolean(price.per) };
      return (!staysCost && this.#acrossUnits(key, price, measures)) || asStated;
    }
    const each = workingOf(line);
    const { quantity } = line;
    if (!quantity || quantity.count === 1) return { isUnit: !staysCost, working: each };
    const names = [suggestion, match, this.#holder].map((one) => one?.name).join(' ');
    const chosen = getOwn(this.#ticks, key);
    const whole = forAll(price, quantity);
    if (price.per && !quantity.unit && !this.#renews && mayCountOtherwise(price.per, names)) {
      // A price per job or per project may be paid once.
      const isOfThings = !splitRate(price.per).period;
      const choice = isOfThings ? { key, isEach: chosen ?? true, each, whole } : undefined;
      if (choice && chosen !== undefined) return { isUnit: chosen, choice };
      const doubt = `The quantity has no unit, so it is taken in that of the price: ${each}. If it counts something else, give the row its unit or a term.`;
      return { isUnit: true, working: each, note: doubt, doubt, ...(choice && { choice }) };
    }
    if (price.per) {
      // "$500 a month" may be for one user or for all 25, and only the first can be entered.
      const isFlat = line.term && coverage !== 'each' && !price.per.includes('/');
      const note = `This price is counted for each one: ${each}.`;
      const doubt = coverage !== 'unsaid' && `The sentence may give this for several. ${note}`;
      return {
        isUnit: !staysCost,
        working: each,
        ...(isFlat && { note, ...(doubt && { doubt }) }),
      };
    }
    const unsure = doubtOver(coverage, quantity);
    const isGuessedUnit = coverage === 'each' || (coverage === 'unsaid' && !staysCost);
    const isUnit = chosen ?? (isGuessedUnit && !unsure);
    if (coverage === 'each' && !unsure && chosen === undefined) return { isUnit, working: each };
    const choice = { key, isEach: isUnit, each, whole };
    if (chosen !== undefined) return { isUnit, choice };
    const note = isUnit
      ? `This is taken as the price of one: ${each}.`
      : `This is taken as ${whole}, and is not multiplied.`;
    return { isUnit, choice, note, doubt: unsure };
  }
}

const isNamed = (thing: string, names: string): boolean =>
  fold(names).includes(singular(fold(thing)));

/** Whether a bare count stands in for a time or a measure. A 1 may also be one lot of anything. */
function takesCountAsUnit(
  { price: { per = '' }, quantity, term }: Product,
  names: string,
): boolean {
  if (!quantity || !isBareCount(quantity.unit)) return false;
  if (isTime(per)) return !term;
  const { counted } = splitRate(per);
  if (isMeasure(counted)) return true;
  return quantity.count === 1 && !isBareCount(counted) && !isNamed(counted, names);
}

/** A bare 30 is seldom 30 cases or projects, unless that is what the row is called. */
function mayCountOtherwise(per: string, names: string): boolean {
  const { counted } = splitRate(per);
  return !isMeasure(counted) && !isCounted(counted) && !isNamed(counted, names);
}

function contentWords(text: string): string[] {
  const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.get('en')?.has(word)).map(singular);
}

function sharesAWord(text: string, names: string): boolean {
  const named = new Set(contentWords(names));
  return contentWords(text).some((word) => named.has(word));
}
