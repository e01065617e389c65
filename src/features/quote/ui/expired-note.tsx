import { Clock } from 'lucide-preact';
import type { VNode } from 'preact';
import { oncePer } from '../../../common/remembered';
import { counted } from '../../../common/text';
import { today } from '../../../text/calendar';
import { expiredQuoteOf } from '../../../tree/documents';
import type { NodeId, TreeNode } from '../../../tree/node';
import { nodeAt, type Tree } from '../../../tree/tree';
import { RowsButton } from '../../../ui/budget/rows-button';
import { useApp } from '../../../ui/use-app';

const FILTER_LABEL = 'Expired quotes';

/** The rows that cite a quote with a last day. It follows patches, so that no edit walks the plan. */
const expiringIn = oncePer((tree: Tree): Set<NodeId> => {
  const ids = new Set<NodeId>();
  function note({ id, evidence }: TreeNode): void {
    if (evidence && Object.values(evidence).some(({ source }) => source.validUntil)) ids.add(id);
  }
  for (const node of tree.nodes()) note(node);
  tree.subscribe(({ changes }) => {
    for (const { 0: before, 1: after } of changes) {
      if (before) ids.delete(before.id);
      if (after) note(after);
    }
  });
  return ids;
});

/** Beside the project's total. */
export function ExpiredNote(): VNode | null {
  const project = useApp().project.value;
  const tree = project.liveTree;
  const day = today();
  const ids = [...expiringIn(project.tree)].filter((id) => expiredQuoteOf(nodeAt(tree, id), day));
  if (ids.length === 0) return null;
  return (
    <RowsButton
      icon={Clock}
      label={FILTER_LABEL}
      tooltip="Their values still count. Show these rows"
      rows={ids}
    >
      Expired quote in {counted(ids.length, 'row')}
    </RowsButton>
  );
}
