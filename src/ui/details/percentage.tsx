import { Percent, Plus, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { dropBranch, pickBranch, pickedBranches, takeRowsAbove } from '../../app/budget/percent-of';
import { shortNameOf } from '../../tree/node';
import { nodeAt, rootOf } from '../../tree/tree';
import { Button, IconButton, Segmented } from '../kit';
import { NodePicker } from './node-picker';
import { NodeLink, type NodeProps } from './section';

const BASES = [
  { value: 'above', label: 'The rows above' },
  { value: 'picked', label: 'Picked branches' },
] as const;

const MOST_SUGGESTED = 25;

/** What a percentage row is of. */
export function PercentageBase({ project, node }: NodeProps): VNode {
  const [isPicking, setPicking] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  function startPicking(): void {
    setRefusal(undefined);
    setPicking(true);
  }

  return (
    <div class="details-base">
      <Segmented
        label="Percentage of"
        value={node.percentOf || isPicking ? 'picked' : 'above'}
        options={BASES}
        onChange={(base) =>
          base === 'picked' ? startPicking() : setRefusal(takeRowsAbove(project, node.id))
        }
      />
      {pickedBranches(project, node.id).map((id) => (
        <div key={id} class="details-item">
          <NodeLink project={project} node={nodeAt(project.liveTree, id)} />
          <IconButton
            small
            icon={X}
            label={`Take ${shortNameOf(nodeAt(project.tree, id))} out of the percentage`}
            tooltip="Remove"
            onClick={() => setRefusal(dropBranch(project, node.id, id))}
          />
        </div>
      ))}
      {node.percentOf && (
        <Button small variant="ghost" icon={Plus} class="details-more" onClick={startPicking}>
          Add a branch
        </Button>
      )}
      {refusal && (
        <p class="field-error" role="alert">
          {refusal}
        </p>
      )}
      {isPicking && <PickBranch project={project} node={node} onClose={() => setPicking(false)} />}
    </div>
  );
}

/** Before any typing it offers the row's siblings, and the plan's top branches. */
function PickBranch({ project, node, onClose }: NodeProps & { onClose: () => void }): VNode {
  const { tree } = project;
  const near = [tree.get(node.parent ?? ''), rootOf(tree)].flatMap(
    (parent) => parent?.children.slice(0, MOST_SUGGESTED) ?? [],
  );
  return (
    <NodePicker
      tree={tree}
      title="Percentage of"
      icon={Percent}
      placeholder={`${shortNameOf(node)} is a percentage of…`}
      empty="Type the name of a branch or a row."
      likely={[...new Set(near)].filter((id) => id !== node.parent)}
      taken={[node.id, ...(node.percentOf ?? [])]}
      take={(branch) => pickBranch(project, node.id, branch)}
      onClose={onClose}
    />
  );
}
