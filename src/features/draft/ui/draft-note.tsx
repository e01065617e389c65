import { PencilLine } from 'lucide-preact';
import type { VNode } from 'preact';
import { labelsOf } from '../../../merge/merge-rule';
import {
  DRAFTED_BUDGET,
  DRAFTED_CURRENCY,
  DRAFTED_PLACE,
  DRAFTED_START,
  draftedKeys,
} from '../../../tree/drafted';
import type { TreeNode } from '../../../tree/node';
import { DUE_KEY, fieldsOf } from '../../../tree/patterns';
import { projectOf } from '../../../tree/tree';
import { Button, Notice } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { confirmBranches } from '../confirm';

const PARTS = new Map([
  ['name', 'name'],
  [DUE_KEY, 'deadline (a guess)'],
  [DRAFTED_PLACE, 'place'],
  [DRAFTED_CURRENCY, 'currency'],
  [DRAFTED_BUDGET, 'budget (a guess)'],
  [DRAFTED_START, 'start (a guess)'],
]);

function confirmLabel({ parent, children }: TreeNode): string {
  if (parent === null) return 'Confirm the whole plan';
  return children.length > 0 ? 'Confirm with its rows' : 'Confirm';
}

/** In Details: which parts of a row are still the model's. */
export function DraftNote({ node }: { node: TreeNode }): VNode {
  const app = useApp();
  const labels = labelsOf(fieldsOf(projectOf(app.project.value.tree)));
  const parts = draftedKeys(node).map(
    (key) => PARTS.get(key) ?? labels.get(key)?.toLowerCase() ?? key,
  );
  const confirm = (
    <Button small onClick={() => app.toasts.show(confirmBranches(app, [node.id]))}>
      {confirmLabel(node)}
    </Button>
  );
  return (
    <Notice tone="neutral" icon={PencilLine} actions={confirm}>
      The model’s draft, with no source: {parts.join(', ')}.
    </Notice>
  );
}
