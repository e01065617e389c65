import type { ComponentChildren, VNode } from 'preact';
import type { Project } from '../../app/project/project';
import type { TreeNode } from '../../tree/node';

export interface NodeProps {
  project: Project;
  node: TreeNode;
}

interface SectionProps {
  title: string;
  /** At the right of the title. */
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, aside, children }: SectionProps): VNode {
  return (
    <section class="details-section">
      <div class="details-heading">
        <h3>{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
