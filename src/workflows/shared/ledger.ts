import { type Claim, claimsOf } from '../../evidence/claims';
import { unsupportedFigures } from '../../evidence/figures';
import type { Answer, Source } from '../../evidence/source';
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

export function figureDoubt(figures: readonly string[]): string {
  return `Not in any cited passage: ${figures.join(', ')}.`;
}

/** Shares of a statement's terms that a claim must hold to be about it, or to be its origin. */
const RELATED = 0.15;
const RESTATES = 0.6;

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

  /** Whether a heading or a bullet's lead names this subject. */
  hasTitleFor(subject: string): boolean {
    const terms = termsOf(subject);
    return this.entries.some(
      ({ titles }) => this.#weights.share(terms, termsOf(titles)) >= RESTATES,
    );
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
    const sources = new Set(backing.flatMap((entry) => this.sourcesOf(entry, numbers)));
    return { sources: [...sources], quote: closest.claim.text };
  }

  /** The cited claims that a statement was drawn from, closest first. */
  #backing(statement: string, numbers: readonly number[]): Entry[] {
    const ranked = this.#rank(termsOf(statement), numbers);
    const cited = ranked.filter(({ entry }) => entry.cited);
    const best = ranked[0]?.share ?? 0;
    // A claim that says little of it does not vouch for what another claim says in full.
    const least = Math.max(RELATED, best / 2);
    const named = cited.filter(({ share, isNamed }) => isNamed && share >= least);
    const restated = cited.filter(({ share }) => share >= Math.max(RESTATES, best * 0.9));
    const found = named.length > 0 ? named : restated.slice(0, 1);
    const restatesUncited = best >= RESTATES && (found[0]?.share ?? 0) < best * 0.75;
    return restatesUncited ? [] : found.map(({ entry }) => entry);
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

function supportText(entries: readonly Entry[]): string {
  return entries.map(({ titles, cited }) => `${titles}\n${cited}`).join('\n');
}
