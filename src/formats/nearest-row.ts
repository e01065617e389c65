import { addTo } from '../common/records';
import { eachOf, type Steps } from '../common/steps';
import type { NodeId } from '../tree/node';
import type { Item } from './build-tree';

/** A row's place in the outline: it and its descendants are numbered from `index` to `last`. */
export interface Place {
  readonly item: Item;
  readonly parent: Place | undefined;
  readonly index: number;
  last: number;
}

/** In outline order, the root first. */
export function* placesOf(root: Item): Steps<Place[]> {
  const places: Place[] = [];
  const waiting: [Item, Place | undefined][] = [[root, undefined]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [item, parent] = next;
    const place = { item, parent, index: places.length, last: places.length };
    places.push(place);
    for (const child of item.children.toReversed()) waiting.push([child, place]);
    if (places.length % 1024 === 0) yield;
  }
  for (const { parent, last } of places.toReversed()) {
    if (parent) parent.last = Math.max(parent.last, last);
  }
  return places;
}

/** The other row that shares the smallest branch with `from`. Of two such, the one above it. */
function nearest(rows: readonly Place[], from: Place): Place | undefined {
  let low = 0;
  for (let high = rows.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((rows[middle] as Place).index < from.index) low = middle + 1;
    else high = middle;
  }
  const above = rows[low - 1];
  const below = rows[rows[low] === from ? low + 1 : low];
  if (!above || !below) return above ?? below;
  for (let branch = from.parent; branch; branch = branch.parent) {
    if (above.index > branch.index) return above;
    if (below.index <= branch.last) return below;
  }
  return above;
}

/** Finds rows by a name or code that several may share. Capitals matter only among namesakes. */
export class RowsByKey {
  readonly #exact = new Map<string, Place[]>();
  /** Only the keys that have capitals. */
  readonly #folded = new Map<string, Place[]>();

  static *of(places: readonly Place[], keyOf: (place: Place) => string): Steps<RowsByKey> {
    const index = new RowsByKey();
    yield* eachOf(places, (place) => {
      const key = keyOf(place);
      const folded = key.toLowerCase();
      addTo(index.#exact, key, place);
      if (folded === key) return;
      addTo(index.#folded, folded, place);
    });
    return index;
  }

  /** In outline order. */
  all(key: string): readonly Place[] | undefined {
    return this.#exact.get(key);
  }

  nearest(key: string, from: Place): Place | undefined {
    if (key === '') return undefined;
    const rows = this.#exact.get(key) ?? this.#inAnyCase(key.toLowerCase());
    return rows && nearest(rows, from);
  }

  #inAnyCase(folded: string): readonly Place[] | undefined {
    return this.#exact.get(folded) ?? this.#folded.get(folded);
  }
}

/** A row that only a link names has no id yet. */
export function idAt(place: Place | undefined, freshId: () => NodeId): NodeId | undefined {
  if (place) place.item.id ??= freshId();
  return place?.item.id;
}
