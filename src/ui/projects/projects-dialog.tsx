import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { deleteProject, purgeBin } from '../../app/workspace/bin';
import { titleOf } from '../../app/workspace/workspace';
import { counted } from '../../common/text';
import type { ProjectSummary } from '../../storage/catalogue';
import { dayAndTime } from '../../text/calendar';
import { Badge, Button, Dialog, IconButton, TextInput } from '../kit';
import { useApp } from '../use-app';
import { BinList } from './bin-list';
import './project-dialogs.css';

function describe({ size, updatedAt }: ProjectSummary): string {
  if (size === 0) return '';
  const changed = dayAndTime(new Date(updatedAt));
  return `${counted(size, 'node')} · ${changed}`;
}

/** Each project keeps its line while the dialog is open, so that none slides under the pointer. */
function useSteadyRows(projects: readonly ProjectSummary[]): ProjectSummary[] {
  const [rows] = useState(() => new Map<string, ProjectSummary>());
  for (const summary of projects) rows.set(summary.id, summary);
  return [...rows.values()];
}

/** The second click of a double click was aimed at what the first has changed. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

export function ProjectsDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const isWanted = ({ name }: ProjectSummary): boolean => name.toLowerCase().includes(wanted);
  const shown = app.workspace.projects.value.filter(isWanted);
  const binned = app.workspace.bin.value.filter(isWanted);
  const rows = useSteadyRows(app.workspace.projects.value).filter(isWanted);
  useEffect(() => void purgeBin(app), []);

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
    <Dialog title="Projects" class="projects-dialog" footer={footer} onClose={onClose}>
      <form onSubmit={openFirst}>
        <TextInput
          autofocus
          aria-label="Find a project"
          placeholder="Find a project"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </form>
      <div onClickCapture={ignoreRepeat}>
        <ul class="project-list">
          {rows.map((summary) => (
            <ProjectRow
              key={summary.id}
              summary={summary}
              isDeleted={!shown.includes(summary)}
              onOpen={() => open(summary.id)}
            />
          ))}
        </ul>
        {rows.length + binned.length === 0 && (
          <p class="muted">No project has that name. Try fewer letters.</p>
        )}
        {binned.length > 0 && <BinList projects={binned} />}
      </div>
    </Dialog>
  );
}

interface ProjectRowProps {
  summary: ProjectSummary;
  isDeleted: boolean;
  onOpen: () => void;
}

function ProjectRow({ summary, isDeleted, onOpen }: ProjectRowProps): VNode {
  const app = useApp();
  const { id, problem } = summary;
  const name = titleOf(summary.name);
  return (
    <li inert={isDeleted} aria-hidden={isDeleted}>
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
        tooltip="Move to the bin"
        disabled={problem === 'newer'}
        onClick={() => deleteProject(app, id)}
      />
    </li>
  );
}
