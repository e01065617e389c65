// What a suggestion and a node have in common beside their names.
import { pageKeyOf, publisherOf } from '../evidence/links';
import { isMoney, type Money } from '../fields/money';
import { isBlank } from '../fields/values';
import { fieldOf, type TreeNode } from '../tree/node';
import { type Named, Passage, type Profile, plainName, profileOf } from './match/profile';
import { hasTwoCapitals, isProperName, looksCommon } from './match/proper-names';
import { areRivals, POSSIBLY, SAME, similarity } from './match/similarity';
import type { Suggestion } from './proposal';

type Thing = Pick<Suggestion, 'name' | 'description' | 'fields' | 'sources'>;

export const vendorOf = ({ fields = {} }: Thing): string =>
  plainName(String(fieldOf({ fields }, 'vendor') ?? ''));

/** `undefined` unless both name one. */
function vendorLikeness(a: Thing, b: Thing): number | undefined {
  const [first, second] = [vendorOf(a), vendorOf(b)];
  if (!first || !second) return undefined;
  return similarity(profileOf({ name: first }), profileOf({ name: second }));
}

export const vendorsDiffer = (a: Thing, b: Thing): boolean =>
  (vendorLikeness(a, b) ?? 1) < POSSIBLY;
const sharesVendor = (a: Thing, b: Thing): boolean => (vendorLikeness(a, b) ?? 0) >= SAME;

export function priceOf({ fields = {} }: Pick<Thing, 'fields'>): Money | undefined {
  return Object.values(fields).find((value): value is Money => isMoney(value) && !isBlank(value));
}

/** The lower price as a share of the higher. `undefined` unless both have one. */
export function priceLikeness(a: Thing, b: Thing): number | undefined {
  const [first, second] = [priceOf(a), priceOf(b)];
  if (!first || !second) return undefined;
  if (first.currency !== second.currency || first.per !== second.per) return 0;
  if (first.amount === second.amount) return 1;
  return Math.min(first.amount, second.amount) / Math.max(first.amount, second.amount);
}

export function sharesPage({ sources: a = [] }: Thing, { sources: b = [] }: Thing): boolean {
  if (a.length === 0 || b.length === 0) return false;
  const pages = new Set(a.map(pageKeyOf));
  return b.some((source) => pages.has(pageKeyOf(source)));
}

const sharesDescription = (a: Thing, b: Thing): boolean =>
  Boolean(a.description) && a.description === b.description;

/** "Coda", cited to coda.io. */
const isOwnPublisher = ({ sources = [] }: Thing, { name }: Profile): boolean =>
  sources.some((source) => publisherOf(source).split('.').at(-2) === name.compact);

/** Compares suggestions with nodes, over one job's profiles. */
export class Comparer {
  readonly profile: (named: Named) => Profile;

  constructor(profile: (named: Named) => Profile) {
    this.profile = profile;
  }

  /** The names' score, raised where the vendor, the price and the source settle a near miss. */
  score(suggestion: Suggestion, node: TreeNode): number {
    const [ours, theirs] = [this.profile(suggestion), this.profile(node)];
    const score = similarity(ours, theirs);
    if (score >= SAME || score === 0 || vendorsDiffer(suggestion, node)) return score;
    const [shorter, longer] = [ours, theirs].toSorted(
      (a, b) => a.name.terms.size - b.name.terms.size,
    );
    if (
      !shorter ||
      !longer ||
      ![...shorter.name.terms].every((term) => longer.name.terms.has(term))
    )
      return score;
    const vendor = new Passage(vendorOf(suggestion) || vendorOf(node)).terms;
    const addsVendor = [...longer.name.terms].every(
      (term) => shorter.name.terms.has(term) || vendor.has(term),
    );
    const agreements = [
      addsVendor && !looksCommon(shorter),
      sharesVendor(suggestion, node),
      sharesPage(suggestion, node),
    ].filter(Boolean).length;
    const isSamePrice = priceLikeness(suggestion, node) === 1;
    const isSettled = isSamePrice ? agreements >= 1 : addsVendor && agreements >= 2;
    return isSettled && !areRivals(ours, theirs) ? SAME : score;
  }

  isProper(suggestion: Suggestion): boolean {
    return Boolean(suggestion.proper) || isProperName(this.profile(suggestion));
  }

  /**
   * Whether like-named things in different places are one thing. The parts of an item need more
   * to show it, since many items have "Plumbing".
   */
  isOneThing(suggestion: Suggestion, other: Thing, isPart: boolean, isOtherPart: boolean): boolean {
    const [ours, theirs] = [this.profile(suggestion), this.profile(other)];
    if (this.isProper(suggestion) || isProperName(theirs)) return true;
    const isCommon = looksCommon(ours) || looksCommon(theirs);
    if (isPart && (isCommon || isOtherPart)) return false;
    if (sharesVendor(suggestion, other)) return true;
    const isRepeated = sharesDescription(suggestion, other);
    if (sharesPage(suggestion, other)) {
      if (!isCommon || isRepeated || priceLikeness(suggestion, other) === 1) return true;
    }
    if (isPart || isCommon) return false;
    return isRepeated || isOwnPublisher(suggestion, ours) || [ours, theirs].every(hasTwoCapitals);
  }

  /** For a node of another name that cites the same page: is it this one, since renamed? */
  wasRenamed(suggestion: Suggestion, node: TreeNode): 'surely' | 'possibly' | undefined {
    if (!sharesPage(suggestion, node) || vendorsDiffer(suggestion, node)) return undefined;
    const asked = Object.values(suggestion.evidence ?? {}).map(({ question }) => question);
    // Each value was stored with its question, which names the node as it was found.
    if (Object.values(node.evidence ?? {}).some(({ question }) => asked.includes(question)))
      return 'surely';
    const isDescribed = ({ name }: Thing): boolean =>
      plainName(node.description).includes(plainName(name));
    // A node that its sentence still names is probably another item from the same list.
    if (isDescribed(node)) return sharesDescription(suggestion, node) ? 'possibly' : undefined;
    if (sharesDescription(suggestion, node)) return 'surely';
    const agrees = priceLikeness(suggestion, node) === 1 || sharesVendor(suggestion, node);
    return isDescribed(suggestion) || agrees ? 'possibly' : undefined;
  }
}
