import { FolderInput } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { runCommand } from '../../app/commands';
import { selectedBranches } from '../../app/editing/selection';
import { canMove } from '../../app/editing/structure';
import type { PanelProps } from '../../app/layout';
import { project } from '../../app/project';
import type { NodeId } from '../../tree/node';
import type { SearchHit } from '../../tree/search';
import { HitLines } from './hit-lines';
import { Picker } from './picker';
import { MOST_HITS, useSearch } from './use-search';

/** Asks where the selection should go. Before any typing it offers the root and its children. */
export function MoveDialog({ id = '', onClose }: PanelProps): VNode {
  const open = project.value;
  const { tree } = open;
  const [query, setQuery] = useState(id);
  const { hits, searching } = useSearch(tree, query.trim());
  const moving = useMemo(() => selectedBranches(open), [open]);
  const nearRoot = [tree.rootId, ...(tree.get(tree.rootId)?.children.slice(0, MOST_HITS) ?? [])];
  const places: [NodeId, SearchHit?][] = query.trim()
    ? hits.map((hit) => [hit.id, hit])
    : nearRoot.map((parent) => [parent]);

  const choices = places
    .filter(([parent]) => canMove(open, moving, parent))
    .map(([parent, hit]) => ({
      key: parent,
      content: <HitLines tree={tree} id={parent} hit={hit} />,
      pick: (): void => {
        onClose();
        runCommand('move_to', parent);
      },
    }));
  return (
    <Picker
      title="Move to"
      icon={FolderInput}
      placeholder="Move under…"
      query={query}
      onQuery={setQuery}
      choices={choices}
      stale={searching}
      empty={searching ? 'Searching…' : 'No node outside the selection matches. Try fewer words.'}
      onClose={onClose}
    />
  );
}
