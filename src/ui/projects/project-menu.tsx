import { useComputed } from '@preact/signals';
import {
  ChevronDown,
  Copy,
  Download,
  FolderOpen,
  LayoutList,
  ListPlus,
  type LucideIcon,
  Pencil,
  Plus,
  Trash2,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { runCommand } from '../../app/commands';
import { project } from '../../app/project';
import { openProjectInfo } from '../../app/workspace/choices';
import { openProject, projects, UNTITLED } from '../../app/workspace/workspace';
import { COMMAND_REGISTRY } from '../../assistant/commands/registry';
import { EXPORT_FORMATS } from '../../formats/write';
import { MenuButton } from '../kit';
import type { MenuEntry } from '../kit/menu';
import './project-menu.css';

const MOST_LISTED = 6;

function commandEntry(id: string, icon: LucideIcon, label?: string): MenuEntry {
  const command = COMMAND_REGISTRY.find((candidate) => candidate.id === id);
  return {
    label: label ?? command?.title ?? id,
    icon,
    shortcut: command?.shortcuts?.[0],
    danger: id === 'delete_project',
    run: () => runCommand(id),
  };
}

function recentProjects(): MenuEntry[] {
  return projects.value.slice(0, MOST_LISTED).map(({ id, name, problem }) => ({
    label: name || UNTITLED,
    hint: problem && { newer: 'Newer version', damaged: 'Damaged' }[problem],
    checked: id === project.value.id,
    run: () => void openProject(id),
  }));
}

export function ProjectMenu(): VNode {
  const name = useComputed(() => openProjectInfo().name || UNTITLED).value;
  const items: MenuEntry[] = [
    { heading: 'Projects' },
    ...recentProjects(),
    'separator',
    commandEntry('switch_project', LayoutList, 'All projects…'),
    commandEntry('new_project', Plus),
    commandEntry('open_file', FolderOpen),
    commandEntry('append_file', ListPlus),
    'separator',
    commandEntry('project_settings', Pencil),
    commandEntry('duplicate_project', Copy),
    commandEntry('delete_project', Trash2),
    'separator',
    ...Object.keys(EXPORT_FORMATS).map((format) => commandEntry(`export_${format}`, Download)),
  ];
  return (
    <MenuButton
      label="Project"
      aria-label={`Project: ${name}`}
      variant="ghost"
      class="project-menu"
      items={items}
    >
      <span class="truncate" dir="auto">
        {name}
      </span>
      <ChevronDown size={14} aria-hidden />
    </MenuButton>
  );
}
