import { type Claim, claimsOf } from '../../evidence/claims';
import { unsupportedFigures } from '../../evidence/figures';
import { isForeignTo, languageSigns, likeliestLanguage } from '../../evidence/language';
import { findPrices, pricesToPay } from '../../evidence/price';
import type { Answer, Source } from '../../evidence/source';
import { denies } from './negation';
import { tagged } from './prompts';
import { TermWeights, termsOf } from './terms';

export interface Entry {
  readonly claim: Claim;
  /** Its heading and the leads of its bullets, where a product's name often stands alone. */
  readonly titles: string;
  /** Of the claim and its titles. */
  readonly terms: ReadonlySet<string>;
  /** The part of the claim that cited spans cover. Empty for an uncited claim. */
  readonly cited: string;
}

export interface Attribution {
  readonly sources: readonly Source[];
  /** The cited sentence that is closest to the statement. */
  readonly quote?: string;
  readonly doubt?: string;
}

export const UNATTRIBUTED = 'The provider attributes this to no source.';

export const REVERSED = 'The cited passage seems to say the opposite.';

export function misplacedDoubt(figures: readonly string[]): string {
  return `Cited for something else, or as a former value: ${figures.join(', ')}.`;
}

export function nameDoubt(name: string): string {
  return `The answer does not mention ${name}.`;
}

export function figureDoubt(figures: readonly string[]): string {
  return `Not in any cited passage: ${figures.join(', ')}.`;
}

/** Shares of a statement's terms that a claim must hold to be about it, or to be its origin. */
const RELATED = 0.15;
const RESTATES = 0.6;
/** The same, for a statement that comes with no source numbers. */
const PARAPHRASES = 0.35;
/** With this many words beside its name, a statement shares at least one with its origin. */
const FEWEST_TELLING_WORDS = 3;
const NAMED_PARTY = /(?<=\b(?:by|from|via|through|with) )\p{Lu}\p{Ll}{2,}/gu;

/** A span can stop short of its sentence's figure, and then does not vouch for it. */
function citedPart(answer: Answer, claim: Claim): string {
  if (claim.sources.length === 0) return '';
  const spans = answer.spans.filter(({ start, end }) => start < claim.end && end > claim.start);
  const isCovered = (offset: number): boolean =>
    spans.some(({ start, end }) => start <= offset && offset < end);
  // Citation markers and list numbers hold digits that are not the claim's.
  const raw = answer.text
    .slice(claim.start, claim.end)
    .replace(/\[[^[\]]*\]\([^\s()]*\)|\[\d+\]|^\W*\d+[.)] /g, (marker) =>
      ' '.repeat(marker.length),
    );
  const digits = [...raw.matchAll(/\p{Nd}/gu)];
  if (digits.every(({ index }) => isCovered(claim.start + index))) return claim.text;
  return spans
    .map(({ start, end }) => raw.slice(Math.max(0, start - claim.start), end - claim.start))
    .join(' ');
}

/**
 * An answer's claims, each with what the provider cites for it. Whatever a model later makes of
 * the answer is checked here: it keeps a source only if a claim cited to that source bears it out.
 */
export class Ledger {
  readonly answer: Answer;
  readonly entries: readonly Entry[];
  readonly #weights: TermWeights;
  readonly #language: string;
  /** Of the whole answer, and of its sources' names. */
  readonly #terms: ReadonlySet<string>;
  readonly #titleTerms: readonly ReadonlySet<string>[];

  constructor(answer: Answer) {
    this.answer = answer;
    const leadsByDepth: (string | null)[] = [];
    this.entries = claimsOf(answer).map((claim) => {
      leadsByDepth.length = claim.depth;
      leadsByDepth.push(claim.lead);
      const titles = [claim.heading, ...leadsByDepth].filter(Boolean).join('\n');
      const terms = termsOf(`${titles} ${claim.text}`);
      return { claim, titles, terms, cited: citedPart(answer, claim) };
    });
    this.#weights = new TermWeights(this.entries.map((entry) => entry.terms));
    this.#language = likeliestLanguage(languageSigns(answer.text));
    const names = answer.sources.map(({ title, domain }) => `${title} ${domain}`);
    this.#terms = termsOf(`${answer.text} ${names.join(' ')}`);
    this.#titleTerms = [...new Set(this.entries.map(({ titles }) => titles))].map(termsOf);
  }

  /** The answer for a structuring call: sources by number, and no address to copy or bend. */
  forPrompt(): string {
    const sources = this.answer.sources.map((source, index) => `[${index + 1}] ${source.title}`);
    const lines = this.entries.map(({ claim }, index) => {
      const previous = this.entries[index - 1]?.claim;
      const heading =
        claim.heading && claim.heading !== previous?.heading ? `\n# ${claim.heading}` : '';
      const opening = claim.block === previous?.block ? ' ' : `\n${'  '.repeat(claim.depth)}- `;
      const numbers = claim.sources.map((source) => `[${source + 1}]`).join('');
      return `${heading}${opening}${claim.text} ${numbers}`.trimEnd();
    });
    const answer = tagged('answer', lines.join('').trim());
    return `${tagged('sources', sources.join('\n') || 'None.')}\n\n${answer}`;
  }

  /** How much of a text an entry holds, from 0 to 1. */
  closeness(text: string, entry: Entry): number {
    return this.#weights.share(termsOf(text), entry.terms);
  }

  /** How much of some terms is among others, from 0 to 1. Rare terms weigh more. */
  share(terms: ReadonlySet<string>, within: ReadonlySet<string>): number {
    return this.#weights.share(terms, within);
  }

  /** How much of a text the answer holds anywhere, from 0 to 1. */
  familiarity(text: string): number {
    return this.share(termsOf(text), this.#terms);
  }

  /** Only names and figures survive translation, so its other words cannot be checked. */
  isTranslation(text: string): boolean {
    return isForeignTo(this.#language, text);
  }

  /** Whether a heading or a bullet's lead names this subject. */
  hasTitleFor(subject: string): boolean {
    const terms = termsOf(subject);
    return this.#titleTerms.some((title) => this.share(terms, title) >= RESTATES);
  }

  /** An entry's sources; only those among `numbers` (counted from 1), when any is. */
  sourcesOf({ claim }: Entry, numbers: readonly number[] = []): Source[] {
    const named = claim.sources.filter((index) => numbers.includes(index + 1));
    const indexes = named.length > 0 ? named : claim.sources;
    return indexes.flatMap((index) => this.answer.sources[index] ?? []);
  }

  /** Checks a statement that a model says rests on the sources with these numbers. */
  attribute(statement: string, numbers: readonly number[]): Attribution {
    const backing = this.#backing(statement, numbers);
    const [closest] = backing;
    if (!closest) return { sources: [], doubt: UNATTRIBUTED };

    let missing = unsupportedFigures(statement, supportText(backing));
    for (const entry of missing.length > 0 ? this.#neighbours(statement, backing) : []) {
      const still = unsupportedFigures(statement, supportText([...backing, entry]));
      if (still.length < missing.length) backing.push(entry);
      missing = still;
    }
    if (missing.length > 0) return { sources: [], doubt: figureDoubt(missing) };
    const doubt = this.#distortion(statement, backing);
    if (doubt) return { sources: [], doubt };
    const sources = new Set(backing.flatMap((entry) => this.sourcesOf(entry, numbers)));
    return { sources: [...sources], quote: closest.claim.text };
  }

  /** What is wrong with a statement although its figures are all there. */
  #distortion(statement: string, backing: readonly Entry[]): string | undefined {
    const support = supportText(backing);
    const outdated = outdatedPrices(statement, support);
    if (outdated.length > 0) return misplacedDoubt(outdated);
    if (this.isTranslation(statement)) return undefined;
    const stranger = statement.match(NAMED_PARTY)?.find((name) => this.familiarity(name) === 0);
    if (stranger) return nameDoubt(stranger);
    const said = backing.map(({ claim }) => claim.text).join('\n');
    if (denies(said, statement) || denies(statement, said)) return REVERSED;
    return sharesOnlyName(statement, backing) ? UNATTRIBUTED : undefined;
  }

  /** The cited claims that a statement was drawn from, closest first. */
  #backing(statement: string, numbers: readonly number[]): Entry[] {
    const isTranslation = this.isTranslation(statement);
    const terms = [...termsOf(statement)].filter((term) => !isTranslation || this.#terms.has(term));
    const ranked = this.#rank(new Set(terms), numbers);
    const cited = ranked.filter(({ entry }) => entry.cited);
    const best = ranked[0]?.share ?? 0;
    // A claim that says little of it does not vouch for what another claim says in full.
    const least = Math.max(isTranslation ? 0 : RELATED, best / 2);
    const enough = numbers.length === 0 ? PARAPHRASES : RESTATES;
    const named = cited.filter(({ share, isNamed }) => isNamed && share >= least);
    const restated = cited.filter(({ share }) => share >= Math.max(enough, best * 0.9));
    const found = named.length > 0 ? named : restated.slice(0, 1);
    const restatesUncited = best >= RESTATES && (found[0]?.share ?? 0) < best * 0.75;
    const quoted = cited.filter(
      ({ entry, isNamed }) => isNamed && statement.endsWith(entry.claim.text),
    );
    return [...new Set([...(restatesUncited ? [] : found), ...quoted])].map(({ entry }) => entry);
  }

  /** Other cited claims on the same matter, which may hold a figure that the backing lacks. */
  #neighbours(statement: string, backing: readonly Entry[]): Entry[] {
    const blocks = new Set(backing.map(({ claim }) => claim.block));
    const leads = new Set(backing.map(({ claim }) => claim.lead));
    const words = termsOf(statement.replace(/\d/g, ' '));
    const isAboutAnother = ({ lead }: Claim): boolean =>
      lead !== null && !leads.has(lead) && this.#weights.share(termsOf(lead), words) === 0;
    return this.#rank(words, [])
      .filter(({ entry, share }) => blocks.has(entry.claim.block) || share >= RELATED)
      .map(({ entry }) => entry)
      .filter((entry) => entry.cited && !backing.includes(entry) && !isAboutAnother(entry.claim));
  }

  #rank(
    terms: ReadonlySet<string>,
    numbers: readonly number[],
  ): { entry: Entry; share: number; isNamed: boolean }[] {
    return this.entries
      .map((entry) => ({
        entry,
        share: this.#weights.share(terms, entry.terms),
        isNamed: entry.claim.sources.some((index) => numbers.includes(index + 1)),
      }))
      .sort((a, b) => b.share - a.share);
  }
}

/** The prices that a statement gives as current, and its support only as former or as extras. */
function outdatedPrices(statement: string, support: string): string[] {
  const isQuotation = support.includes(statement.replace(/^.*?: /, ''));
  const stated = isQuotation ? [] : pricesToPay(statement);
  if (stated.length === 0) return [];
  const current = new Set(pricesToPay(support).map(({ amount }) => amount));
  if (stated.some(({ amount }) => current.has(amount))) return [];
  const written = new Set(findPrices(support).map(({ amount }) => amount));
  return stated
    .filter(({ amount }) => written.has(amount))
    .map(({ start, end }) => statement.slice(start, end));
}

/** "Name: words" whose words have nothing to do with what is cited about that name. */
function sharesOnlyName(statement: string, backing: readonly Entry[]): boolean {
  const [name = '', ...rest] = statement.split(': ');
  const ofName = termsOf(name);
  const telling = [...termsOf(rest.join(' '))].filter(
    (term) => !ofName.has(term) && !/^[a-z]{1,3}$/.test(term),
  );
  const isShared = (term: string): boolean => backing.some(({ terms }) => terms.has(term));
  return telling.length >= FEWEST_TELLING_WORDS && !telling.some(isShared);
}

function supportText(entries: readonly Entry[]): string {
  return entries.map(({ titles, cited }) => `${titles}\n${cited}`).join('\n');
}
