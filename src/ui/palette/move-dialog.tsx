import { FolderInput } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { selectedBranches } from '../../app/editing/selection';
import { canMove } from '../../app/editing/structure';
import type { PanelProps } from '../../app/layout';
import { useApp } from '../use-app';
import { useNodeChoices } from './node-choices';
import { Picker } from './picker';

/** Asks where the selection should go. Before any typing it offers the root and its children. */
export function MoveDialog({ id = '', onClose }: PanelProps): VNode {
  const app = useApp();
  const open = app.project.value;
  const { tree } = open;
  const [query, setQuery] = useState(id);
  const moving = useMemo(() => selectedBranches(open), [open]);
  const { choices, searching } = useNodeChoices(tree, query, {
    likely: [tree.rootId].concat(tree.get(tree.rootId)?.children ?? []),
    allows: (parent) => canMove(open, moving, parent),
    pick(parent): void {
      onClose();
      app.commands.run('move_to', parent);
    },
  });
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
