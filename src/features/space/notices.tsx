import { Box, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { addAndName } from '../../app/editing/renaming';
import type { Project } from '../../app/project/project';
import { levelName } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { Button, EmptyState } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import type { Trouble } from './start';

const TROUBLES: Record<Trouble, { title: string; cause: string }> = {
  'no-webgl': {
    title: '3D needs WebGL, which is not available',
    cause: 'Turning on graphics acceleration in the browser’s settings may help.',
  },
  lost: {
    title: '3D stopped: the WebGL context was lost',
    cause: 'The browser took back its graphics memory.',
  },
  failed: { title: '3D could not start', cause: 'If it fails again, reload the page.' },
};

export function TroubleNotice({ trouble, retry }: { trouble: Trouble; retry(): void }): VNode {
  const app = useApp();
  const { title, cause } = TROUBLES[trouble];
  const actions = (
    <>
      <Button variant={trouble === 'lost' ? 'primary' : 'secondary'} onClick={retry}>
        Try again
      </Button>
      {app.views
        .filter(({ id }) => id !== app.layout.view.value)
        .map(({ id, label }) => (
          <Button key={id} onClick={() => app.layout.showView(id)}>
            Open the {label.toLowerCase()}
          </Button>
        ))}
    </>
  );
  return (
    <div class="space-trouble" role="alert">
      <EmptyState icon={Box} title={title} actions={actions}>
        {cause} Your plan is safe, and the other views work as usual.
      </EmptyState>
    </div>
  );
}

/** What to do next while the top node is all there is to see. */
export function EmptyNotice({ project }: { project: Project }): VNode | null {
  const app = useApp();
  const { top, count } = project.rows.value;
  if (count > 1) return null;
  const level = levelName(projectOf(project.tree), pathTo(project.tree, top).length);
  const showAll = <Button onClick={() => app.commands.run('clear_filter')}>Show everything</Button>;
  const add = (
    <Button icon={Plus} onClick={() => addAndName(project, { parent: top })}>
      Add {level.toLowerCase()}
    </Button>
  );
  return (
    <div class="space-empty">
      {project.filter.value ? (
        <EmptyState title="Nothing here passes the filter" actions={showAll} />
      ) : (
        <EmptyState title="Nothing grows here yet" actions={add} />
      )}
    </div>
  );
}
