import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { setValue } from '../../app/fields/field-edit';
import { valueIn } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import type { TreeNode } from '../../tree/node';
import { Menu } from '../../ui/kit';
import type { Column } from './columns';

interface ChoiceMenuProps {
  project: Project;
  node: TreeNode;
  column: Column;
  onClose: () => void;
}

/** A field's choices, under the cell that it is drawn in. */
export function ChoiceMenu({
  project,
  node,
  column: { property },
  onClose,
}: ChoiceMenuProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [cell, setCell] = useState<HTMLElement | null>();
  useLayoutEffect(() => setCell(holder.current?.parentElement), []);
  const items = [...(property.options ?? []), undefined].map((option) => ({
    label: option ?? 'None',
    checked: option === valueIn(node, property),
    run: (): void => setValue(project, [node.id], property, option),
  }));
  return (
    <div ref={holder} class="cell-choices">
      {cell && <Menu label={property.label} anchor={cell} items={items} onClose={onClose} />}
    </div>
  );
}
