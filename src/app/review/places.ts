import type { NodeId } from '../../tree/node';
import { searchTree } from '../../tree/search';
import { rootOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { App } from '../app';

const MOST_PLACES = 30;

export interface Place {
  /** `null` is the phase that would be made. */
  readonly id: NodeId | null;
  readonly name: string;
  /** The branches above it, without the root. */
  readonly path: string;
}

function placesAt(app: App, ids: Iterable<NodeId>): Place[] {
  return [...ids].flatMap((id) => {
    const path = pathTo(app.project.peek().tree, id).map((node) => node.name);
    const name = path.pop();
    return name === undefined ? [] : [{ id, name, path: path.slice(1).join(' › ') }];
  });
}

/** The selection, the root, its phases, and the fallback phase where that is missing. */
export function likelyPlaces(app: App, fallbackName: string): Place[] {
  const { tree, selection } = app.project.peek();
  const phases = rootOf(tree).children.slice(0, MOST_PLACES);
  const places = placesAt(app, new Set([...selection.peek().slice(-1), tree.rootId, ...phases]));
  if (places.some(({ name }) => name === fallbackName)) return places;
  return [...places, { id: null, name: fallbackName, path: 'New phase' }];
}

/** Calls back with the best matches so far, until the search ends or is aborted. */
export async function searchPlaces(
  app: App,
  query: string,
  signal: AbortSignal,
  onFound: (places: Place[]) => void,
): Promise<void> {
  for await (const hits of searchTree(app.project.peek().tree, query, {
    signal,
    limit: MOST_PLACES,
  })) {
    onFound(
      placesAt(
        app,
        hits.map(({ id }) => id),
      ),
    );
  }
}
