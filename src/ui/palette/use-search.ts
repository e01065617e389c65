import { useLayoutEffect, useState } from 'preact/hooks';
import type { SearchHit } from '../../tree/search';
import { searchTree } from '../../tree/search';
import type { Tree } from '../../tree/tree';

export const MOST_HITS = 50;

interface Search {
  readonly hits: readonly SearchHit[];
  /** More of the tree is still to be read, and better hits may come. */
  readonly searching: boolean;
}

/** The hits so far. Those of the previous query stay until the new ones arrive. */
export function useSearch(tree: Tree, query: string): Search {
  const [hits, setHits] = useState<readonly SearchHit[]>([]);
  const [answered, setAnswered] = useState('');
  useLayoutEffect(() => {
    const search = new AbortController();
    const { signal } = search;
    async function read(): Promise<void> {
      for await (const found of searchTree(tree, query, { signal, limit: MOST_HITS })) {
        setHits(found);
      }
      if (!signal.aborted) setAnswered(query);
    }
    void read();
    return () => search.abort();
  }, [tree, query]);
  return { hits: hits.filter(({ id }) => tree.get(id)), searching: answered !== query };
}
