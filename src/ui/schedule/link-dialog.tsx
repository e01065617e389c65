import { Link2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { activeId } from '../../app/editing/selection';
import type { PanelProps } from '../../app/layout';
import { setLink } from '../../app/schedule/edits';
import { readLag, withLag } from '../../app/schedule/link-terms';
import { type NodeId, shortNameOf } from '../../tree/node';
import { LINK_TYPES, type LinkType } from '../details/link-types';
import { NodePicker } from '../details/node-picker';
import { Field, Select, TextInput } from '../kit';
import { useApp } from '../use-app';
import './schedule.css';

/** Asks what the row `id`, or else the selected one, waits for. It first offers the row's siblings. */
export function LinkDialog({ id, onClose }: PanelProps): VNode | null {
  const project = useApp().project.value;
  const [type, setType] = useState<LinkType>('FS');
  const [lagTyped, setLagTyped] = useState('');
  const node = project.liveTree.get(id ?? activeId(project) ?? '');
  if (!node) return null;

  const take = (on: NodeId): string | undefined => {
    const lag = readLag(project, lagTyped);
    if ('problem' in lag) return lag.problem;
    const problem = setLink(project, node.id, withLag({ on, ...(type !== 'FS' && { type }) }, lag));
    return problem && `${problem} Pick another node.`;
  };

  return (
    <NodePicker
      tree={project.tree}
      title="Depends on"
      icon={Link2}
      placeholder={`${shortNameOf(node)} depends on…`}
      empty="Type the name of the node that must come first."
      likely={project.tree.get(node.parent ?? '')?.children ?? []}
      taken={[node.id, ...(node.dependencies ?? []).map(({ on }) => on)]}
      take={take}
      advice=""
      onClose={onClose}
    >
      <div class="link-terms">
        <Field label="Type">
          <Select value={type} options={LINK_TYPES} onChange={setType} />
        </Field>
        <Field label="Lag">
          <TextInput
            value={lagTyped}
            placeholder="3d, -1w or 50%"
            autocomplete="off"
            onInput={(event: Event) => setLagTyped((event.currentTarget as HTMLInputElement).value)}
          />
        </Field>
      </div>
    </NodePicker>
  );
}
