import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { deleteProject, restoreProject } from '../../app/workspace/manage';
import { UNTITLED } from '../../app/workspace/workspace';
import { counted } from '../../common/text';
import type { ProjectSummary } from '../../storage/catalogue';
import { Badge, Button, Dialog, IconButton, TextInput } from '../kit';
import { useApp } from '../use-app';
import './project-dialogs.css';

function describe({ size, updatedAt }: ProjectSummary): string {
  if (size === 0) return '';
  const changed = new Date(updatedAt).toLocaleString('en', {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return `${counted(size, 'node')} · ${changed}`;
}

export function ProjectsDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const shown = app.workspace.projects.value.filter(({ name }) =>
    name.toLowerCase().includes(wanted),
  );

  function open(id: string | undefined): void {
    if (id === undefined) return;
    onClose();
    void app.workspace.open(id);
  }

  function openFirst(event: Event): void {
    event.preventDefault();
    open(shown[0]?.id);
  }

  const footer = (
    <Button icon={Plus} onClick={() => app.commands.run('new_project')}>
      New project…
    </Button>
  );
  return (
    <Dialog title="Projects" footer={footer} onClose={onClose}>
      <form onSubmit={openFirst}>
        <TextInput
          autofocus
          aria-label="Find a project"
          placeholder="Find a project"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </form>
      <ul class="project-list">
        {shown.map((summary) => (
          <ProjectRow key={summary.id} summary={summary} onOpen={() => open(summary.id)} />
        ))}
        {app.workspace.recentlyDeleted.value.map(({ id, name }) => (
          <li key={id}>
            <span class="project-list-deleted muted truncate">Deleted “{name}”</span>
            <Button small aria-label={`Restore ${name}`} onClick={() => restoreProject(app, id)}>
              Restore
            </Button>
          </li>
        ))}
      </ul>
      {shown.length === 0 && <p class="muted">No project has that name. Try fewer letters.</p>}
    </Dialog>
  );
}

function ProjectRow({ summary, onOpen }: { summary: ProjectSummary; onOpen: () => void }): VNode {
  const app = useApp();
  const { id, problem } = summary;
  const name = summary.name || UNTITLED;
  return (
    <li>
      <button type="button" class="project-list-open" onClick={onOpen}>
        <strong class="truncate" dir="auto">
          {name}
        </strong>
        {id === app.project.value.id && <Badge tone="accent">Open</Badge>}
        {problem === 'newer' && <Badge tone="warning">Newer version</Badge>}
        {problem === 'damaged' && <Badge tone="danger">Damaged</Badge>}
        <span class="muted">{describe(summary)}</span>
      </button>
      <IconButton
        icon={Trash2}
        label={`Delete ${name}`}
        tooltip="Delete"
        disabled={problem === 'newer'}
        onClick={() => deleteProject(app, id)}
      />
    </li>
  );
}
