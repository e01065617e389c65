import type { NodeId } from '../../tree/node';
import type { Tree } from '../../tree/tree';
import { HitLines } from './hit-lines';
import type { Choice } from './picker';
import { MOST_HITS, useSearch } from './use-search';

interface NodeOffer {
  /** Offered before any typing. */
  readonly likely: readonly NodeId[];
  readonly allows: (id: NodeId) => boolean;
  readonly pick: (id: NodeId) => void;
}

/** The choices of a `Picker` that asks for a node. */
export function useNodeChoices(
  tree: Tree,
  query: string,
  { likely, allows, pick }: NodeOffer,
): { choices: Choice[]; searching: boolean } {
  const { hits, searching } = useSearch(tree, query.trim());
  const candidates = query.trim()
    ? hits.map((hit) => ({ id: hit.id, hit }))
    : likely.slice(0, MOST_HITS).map((id) => ({ id, hit: undefined }));
  const choices = candidates
    .filter(({ id }) => allows(id))
    .map(({ id, hit }) => ({
      key: id,
      content: <HitLines tree={tree} id={id} hit={hit} />,
      pick: (): void => pick(id),
    }));
  return { choices, searching };
}
