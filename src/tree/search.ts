import { TimeSlice } from '../common/pause';
import { isMoney } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { fold } from '../text/fold';
import type { NodeId, TreeNode } from './node';
import { startsWord, Term } from './search-term';
import { excerptOf, type Range } from './search-text';
import type { Tree } from './tree';

export interface SearchHit {
  readonly id: NodeId;
  /** "name", "description", "notes" or a field key: where the excerpt is from. */
  readonly field: string;
  readonly excerpt: string;
  /** The matched stretches of the excerpt, in order and apart. */
  readonly ranges: readonly Range[];
}

interface Candidate {
  readonly node: TreeNode;
  readonly score: number;
  hit?: SearchHit;
}

const MOST_TERMS = 12;

/** What one word of the query earns, by how it is found. */
const POINTS = { startOfNameWord: 10, inName: 7, elsewhere: 5, typoInName: 2, typoElsewhere: 1 };
/** Puts every hit that is spelt as typed above every hit that is not. */
const NO_TYPO_BONUS = 200;

class Query {
  readonly #terms: Term[];
  readonly #phrase: string;
  readonly #wantsNumbers: boolean;

  constructor(text: string) {
    const words = fold(text).split(/\s+/).filter(Boolean).slice(0, MOST_TERMS);
    this.#terms = [...new Set(words)].map((word) => new Term(word));
    this.#phrase = words.join(' ');
    this.#wantsNumbers = /\d/.test(this.#phrase);
  }

  get isEmpty(): boolean {
    return this.#terms.length === 0;
  }

  /** 0 unless every word is found somewhere in the node. */
  score(node: TreeNode, allowTypos: boolean): number {
    const unfoldedRest = this.#restOf(node);
    for (const term of this.#terms) {
      if (!term.mayBeIn(node.name) && !term.mayBeIn(unfoldedRest)) return 0;
    }
    const name = fold(node.name);
    let rest: string | undefined;
    let score = 0;
    let hasTypo = false;
    for (const term of this.#terms) {
      const inName = term.findExact(name);
      if (inName) {
        score += startsWord(name, inName[0]) ? POINTS.startOfNameWord : POINTS.inName;
        continue;
      }
      rest ??= fold(unfoldedRest);
      if (rest.includes(term.word)) {
        score += POINTS.elsewhere;
        continue;
      }
      hasTypo = true;
      if (allowTypos && term.findMisspelt(name)) score += POINTS.typoInName;
      else if (allowTypos && term.findMisspelt(rest)) score += POINTS.typoElsewhere;
      else return 0;
    }
    return hasTypo ? score : score + NO_TYPO_BONUS + this.#phraseBonus(name);
  }

  /** From the part of the node that shows the most of the query; the name, if it is a tie. */
  hitFor(node: TreeNode): SearchHit {
    const { name, description, notes, fields } = node;
    const parts = [...Object.entries({ name, description, notes }), ...Object.entries(fields)];
    let best = { field: 'name', text: name, ranges: [] as Range[], weight: 0 };
    for (const [field, value] of parts) {
      const text = this.#textOf(value);
      const folded = fold(text);
      const exact = this.#terms.map((term) => term.findExact(folded));
      const ranges = this.#terms
        .map((term, index) => exact[index] ?? term.findMisspelt(folded))
        .filter((range) => range !== null);
      const weight = ranges.length + exact.filter(Boolean).length;
      if (weight > best.weight) best = { field, text, ranges, weight };
    }
    return { id: node.id, field: best.field, ...excerptOf(best.text, best.ranges) };
  }

  #phraseBonus(name: string): number {
    if (name === this.#phrase) return 6;
    if (name.startsWith(this.#phrase)) return 4;
    return name.includes(this.#phrase) ? 2 : 0;
  }

  #restOf({ description, notes, fields }: TreeNode): string {
    let text = notes ? `${description}\n${notes}` : description;
    for (const key in fields) text += `\n${this.#textOf(fields[key])}`;
    return text;
  }

  #textOf(value: FieldValue | undefined): string {
    if (typeof value === 'string') return value;
    if (!this.#wantsNumbers || typeof value === 'boolean') return '';
    if (!isMoney(value)) return String(value);
    const digits = String(value.amount);
    const isGrouped = this.#phrase.includes(',');
    const amount = isGrouped ? digits.replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',') : digits;
    return `${amount} ${value.currency}${value.per ? `/${value.per}` : ''}`;
  }
}

/** The best so far, where of two equals the one found first stays ahead. */
class Ranking {
  readonly #limit: number;
  readonly #best: Candidate[] = [];
  hasChanged = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get scoreToBeat(): number {
    return this.#best[this.#limit - 1]?.score ?? 0;
  }

  offer(node: TreeNode, score: number): void {
    if (score <= this.scoreToBeat) return;
    const place = this.#best.findLastIndex((other) => other.score >= score) + 1;
    this.#best.splice(place, 0, { node, score });
    this.#best.length = Math.min(this.#best.length, this.#limit);
    this.hasChanged = true;
  }

  async hits(query: Query, slice: TimeSlice): Promise<SearchHit[]> {
    this.hasChanged = false;
    const hits: SearchHit[] = [];
    for (const candidate of this.#best) {
      if (!candidate.hit && slice.isOver()) await slice.next();
      candidate.hit ??= query.hitFor(candidate.node);
      hits.push(candidate.hit);
    }
    return hits;
  }
}

/**
 * Finds the nodes that hold every word of the query, in any order, with or without accents, and
 * despite a typo. It works in short slices and yields the best hits so far whenever they change;
 * the last yield, which may be empty, is the answer. Once aborted it yields nothing more.
 */
export async function* searchTree(
  tree: Tree,
  text: string,
  { signal, limit = 50 }: { signal?: AbortSignal; limit?: number } = {},
): AsyncIterable<SearchHit[]> {
  const query = new Query(text);
  const ranking = new Ranking(limit);
  const slice = new TimeSlice();
  let seen = 0;
  for (const node of query.isEmpty ? [] : tree.nodes()) {
    ranking.offer(node, query.score(node, ranking.scoreToBeat < NO_TYPO_BONUS));
    if (++seen % 64 !== 0 || !slice.isOver()) continue;
    const hits = ranking.hasChanged && (await ranking.hits(query, slice));
    if (hits && !signal?.aborted) yield hits;
    await slice.next();
    if (signal?.aborted) return;
  }
  const hits = await ranking.hits(query, slice);
  if (!signal?.aborted) yield hits;
}
