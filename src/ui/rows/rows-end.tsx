import { ListTree, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { addAndName } from '../../app/editing/renaming';
import type { Project } from '../../app/project/project';
import { levelName } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { Button, EmptyState } from '../kit';
import { EmptyPlan } from '../projects/empty-plan';
import { useApp } from '../use-app';
import './rows.css';

export function RowsEnd({ project }: { project: Project }): VNode {
  const app = useApp();
  const { top, count } = project.rows.value;
  if (project.filter.value && count === 1) {
    const showAll = (
      <Button onClick={() => app.commands.run('clear_filter')}>Show everything</Button>
    );
    return <EmptyState icon={ListTree} title="Nothing here passes the filter" actions={showAll} />;
  }
  const level = levelName(projectOf(project.tree), pathTo(project.tree, top).length);
  return (
    <>
      <Button
        variant="ghost"
        class="outline-add"
        icon={Plus}
        onClick={() => addAndName(project, { parent: top })}
      >
        Add {level.toLowerCase()}
      </Button>
      {project.tree.size === 1 && <EmptyPlan />}
    </>
  );
}
