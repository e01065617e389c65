// Research proposes a cost. Whether that is a row's Cost or its Unit price depends on the plan as it is now.
import { getOwn } from '../common/records';
import { lineOf, measureOf } from '../estimate/line';
import { costKeyOf } from '../estimate/totals';
import { isMeasure, isTime } from '../estimate/units';
import { placeOfPrice, withTerms } from '../evidence/price-terms';
import { isQuote } from '../evidence/quotes';
import { formatMoney, isMoney, type Money } from '../fields/money';
import { formatQuantity, type Quantity, quantityOf } from '../fields/quantity';
import { sameValue } from '../fields/values';
import { splitRate } from '../text/units';
import { fieldOf, nameOf, type TreeNode } from '../tree/node';
import { QUANTITY, TERM, UNIT_PRICE } from '../tree/patterns';
import { projectOf, type TreeReader } from '../tree/tree';
import { isPlural } from './counted-things';
import type { Landing } from './destination';
import { canHoldOptions } from './needs';
import type { Placement } from './placing/placement';
import type { PreviewRow, Pricing } from './preview-types';
import {
  type Covers,
  doubtOver,
  mayCountOtherwise,
  NOTHING_SAID,
  plainPackOf,
  type Said,
  saidOf,
  takesCountAsUnit,
  whatItCovers,
} from './price-coverage';
import type { Choices, Proposal, Suggestion } from './proposal';
import {
  distinct,
  inPacks,
  inPeriodOfPrice,
  inUnitOfPrice,
  lengthOf,
  lineWith,
  type Measures,
  overSpans,
  perPack,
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

const NONE: Measures = {};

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

    const cited = getOwn(suggestion.evidence, from);
    const { quote = '', marked = placeOfPrice(quote, stated) } =
      cited ?? getOwn(suggestion.uncited, from) ?? {};
    const isHeld = [from, UNIT_PRICE.key].some((key) => sameValue(match?.fields[key], stated));
    // Older results hold the figure alone.
    const price = marked && !isHeld ? withTerms(stated, quote, marked) : stated;
    const quantity = quantityOf(measures[QUANTITY.key]);
    const offer = marked && {
      suggestion,
      price,
      quote,
      at: marked,
      quantity,
      rows: [match, placement.parent ? placement.parent.match : this.#holder],
      renews: this.#renews,
      isQuoted: cited !== undefined && isQuote(cited.source),
    };
    const coverage = offer ? whatItCovers(this.#tree, offer) : 'unsaid';
    const key = `${suggestion.key}:${from}:each`;
    const said = offer ? saidOf(offer) : NOTHING_SAID;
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
    const isOpen = offer && readings.length > 0 && getOwn(this.#ticks, key) === undefined;
    const plain = isOpen && plainPackOf(this.#tree, offer, coverage, said);
    const taken = plain ? readings.find(({ name }) => name === perPack(plain)) : undefined;
    const isWholeFirst = said.sizes.some(({ count, unit }) => !unit && count === quantity?.count);
    const reading =
      taken ?? readings.find((one) => decision.isUnit && getOwn(this.#ticks, keyOf(one)));
    const settled: Decision = reading
      ? {
          isUnit: true,
          choice: { ...decision.choice, key, isEach: true },
          ...(taken && { note: `This is taken as the price of a pack. ${taken.working}.` }),
        }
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
        ...(choice && {
          choice: { ...choice, readings: offered, ...(isWholeFirst && { isWholeFirst }) },
        }),
      },
    };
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
    if (!quantity && !isUnit && coverage === 'each' && match && isPlural(match.name)) {
      return {
        isUnit,
        note: 'This is the price of one, and the row has no quantity. It counts once.',
      };
    }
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
    if (!per || this.#renews || getOwn(suggestion.fields, QUANTITY.key)) return undefined;
    const periods = inPeriodOfPrice(tree, price, measures);
    if (periods.length > 0) {
      const doubt = `The price is per ${per}, and the row counts its time in another unit. Choose how it converts, or tick it to keep it uncounted.`;
      return { isUnit: true, doubt, choice: { key }, readings: periods };
    }
    if (!quantity) return undefined;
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
    if (quantity && coverage === 'each-other' && (price.per || quantity.count === 1)) {
      const doubt = `The quantity, ${formatQuantity(quantity)}, may not count what this is the price of. Give the row the number that you need, or tick it to take ${each}.`;
      return { isUnit: true, working: each, doubt };
    }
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
