import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { replaceLink } from '../../app/schedule/edits';
import { readLag, withLag } from '../../app/schedule/link-terms';
import { lagText } from '../../formats/dependency-text';
import { type Dependency, shortNameOf } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { useSetting } from '../budget/use-setting';
import { Badge, IconButton, MenuButton, TextInput } from '../kit';
import { LINK_TYPES } from './link-types';
import { NodeLink, type NodeProps } from './section';

export function LinkRow({ project, node, link }: NodeProps & { link: Dependency }): VNode {
  const { on, type: current = 'FS' } = link;
  const predecessor = project.tree.get(on) ?? node;
  const name = shortNameOf(predecessor);
  const kinds = LINK_TYPES.map(({ value: type, label }) => ({
    label,
    checked: type === current,
    run: (): void => replaceLink(project, node.id, link, { ...link, type }),
  }));
  const { box, problem } = useSetting(lagText(link, projectOf(project.tree).schedule), (text) => {
    const lag = readLag(project, text);
    if ('problem' in lag) return lag.problem;
    replaceLink(project, node.id, link, withLag(link, lag));
    return undefined;
  });
  return (
    <>
      <div class="details-item">
        <NodeLink project={project} node={predecessor} />
        {link.isForOrder && <Badge tooltip="It is the order that waits for this row">Order</Badge>}
        <MenuButton
          small
          variant="ghost"
          align="end"
          label="Kind of dependency"
          data-tooltip={kinds.find(({ checked }) => checked)?.label}
          items={kinds}
        >
          {current}
        </MenuButton>
        <TextInput
          {...box}
          class="field-editor details-lag"
          aria-label={`Lag after ${name}`}
          placeholder="Lag"
        />
        <IconButton
          small
          icon={X}
          label={`Remove the dependency on ${name}`}
          tooltip="Remove"
          onClick={() => replaceLink(project, node.id, link)}
        />
      </div>
      {problem && (
        <p class="field-error details-problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
