import type { VNode } from 'preact';
import { isDone, type OptionState, optionState } from '../../app/editing/marks';
import { activeId } from '../../app/editing/selection';
import type { Project } from '../../app/project/project';
import type { Row } from '../../app/project/visible-rows';
import { counted } from '../../common/text';
import { dependenciesOf } from '../../tree/dependencies';
import { shortNameOf } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { mainValueOf } from './main-value';

const OPTION_WORDS: Record<OptionState, string> = {
  open: 'option',
  chosen: 'chosen option',
  'passed-over': 'option not chosen',
};

function describe(project: Project, { node, depth, position, siblings, expanded }: Row): string {
  const { tree } = project;
  const option = optionState(project.tree, node);
  const waitsFor = dependenciesOf(tree, node).map(({ on }) => shortNameOf(tree.get(on) ?? node));
  const groups = projectOf(tree).groups?.filter(({ nodeIds }) => nodeIds.includes(node.id)) ?? [];
  const parts = [
    shortNameOf(node),
    mainValueOf(project, node),
    isDone(node) && 'done',
    option && OPTION_WORDS[option],
    `level ${depth + 1}`,
    depth > 0 && `${position + 1} of ${siblings}`,
    node.children.length > 0 && counted(node.children.length, 'child', 'children'),
    expanded === false && 'folded',
    node.sources.length > 0 && counted(node.sources.length, 'source'),
    waitsFor.length > 0 && `depends on ${waitsFor.join(' and ')}`,
    ...groups.map(({ name }) => `in group ${name}`),
  ];
  return parts.filter(Boolean).join(', ');
}

/** Tells a screen reader which node is selected, in a view that has no element for it. */
export function Announcement({ project }: { project: Project }): VNode {
  const id = activeId(project);
  const { length } = project.selection.value;
  // While a name is typed, its field speaks for itself.
  const row = id === undefined || project.renaming.value ? undefined : project.rows.value.rowOf(id);
  return (
    <div class="visually-hidden" role="status" aria-live="polite" aria-atomic>
      {row && describe(project, row)}
      {row && length > 1 && `, ${length} selected`}
    </div>
  );
}
