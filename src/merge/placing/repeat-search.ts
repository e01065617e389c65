import { isSameWork } from '../../evidence/doi';
import { isNeed } from '../destination';
import { NameIndex } from '../match/name-index';
import { isGeneric, plainName } from '../match/profile';
import { SAME, similarity } from '../match/similarity';
import type { Suggestion } from '../proposal';
import { type Comparer, vendorsDiffer } from '../same-thing';
import { goesByName, isTopLevel, type Placement } from './placement';
import type { Surroundings } from './surroundings';

/** Finds the earlier new suggestion that a suggestion repeats. */
export class RepeatSearch {
  readonly #around: Surroundings;
  readonly #comparer: Comparer;
  readonly #lookUps: number;
  readonly #earlier = new NameIndex<Placement>();

  constructor(around: Surroundings, comparer: Comparer, lookUps: number) {
    this.#around = around;
    this.#comparer = comparer;
    this.#lookUps = lookUps;
  }

  add(placement: Placement): void {
    this.#earlier.set(placement, placement.suggestion.name);
  }

  /** Sets the placement's `repeats`. */
  search(placement: Placement): void {
    const holder = this.#around.holderOf(placement);
    const { suggestion } = placement;
    const profile = this.#comparer.profile(suggestion);
    const roams = !goesByName(suggestion) && !isGeneric(profile);
    const isInReach = (other: Placement): boolean => {
      if (other === placement.parent || isNeed(other.suggestion)) return false;
      if (other.suggestion.heading !== suggestion.heading) return false;
      if (this.#around.holderOf(other) === holder) return true;
      if (!roams || !isTopLevel(placement) || !isTopLevel(other)) return false;
      if (this.#around.ownerOf(other) === this.#around.ownerOf(placement)) return true;
      return this.#comparer.isOneThing(suggestion, other.suggestion, false, false);
    };
    let best = 0;
    for (const other of this.#earlier.near(suggestion.name, this.#lookUps, isInReach)) {
      const score = this.#likeness(suggestion, other.suggestion);
      if (score < SAME || score <= best) continue;
      best = score;
      placement.repeats = other;
      placement.possibly = undefined;
    }
  }

  #likeness(a: Suggestion, b: Suggestion): number {
    if (vendorsDiffer(a, b) || isSameWork(a, b) === false) return 0;
    if (plainName(a.name) === plainName(b.name)) return 1;
    return goesByName(a) || a.role !== b.role
      ? 0
      : similarity(this.#comparer.profile(a), this.#comparer.profile(b));
  }
}
