import { Link2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { Project } from '../../app/project/project';
import { shortNameOf, type TreeNode } from '../../tree/node';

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

export function NodeLink({ project, node }: NodeProps): VNode {
  return (
    <button type="button" class="details-line" onClick={() => project.select(node.id)}>
      <Link2 size={14} aria-hidden />
      <bdi class="truncate">{shortNameOf(node)}</bdi>
    </button>
  );
}
