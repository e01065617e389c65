import { useComputed } from '@preact/signals';
import {
  ArchiveRestore,
  Calculator,
  ChartSpline,
  ChevronDown,
  Copy,
  DatabaseBackup,
  Download,
  FileDiff,
  FileText,
  FolderInput,
  FolderOpen,
  GitCompareArrows,
  LayoutList,
  ListPlus,
  type LucideIcon,
  Pencil,
  Plus,
  ReceiptText,
  Save,
  ShieldAlert,
  TableProperties,
  Trash2,
  Upload,
} from 'lucide-preact';
import type { VNode } from 'preact';
import type { App } from '../../app/app';
import { openProjectInfo } from '../../app/workspace/choices';
import { titleOf } from '../../app/workspace/workspace';
import { EXPORT_FORMATS } from '../../formats/plan-file';
import { MenuButton } from '../kit';
import type { MenuEntry } from '../kit/menu';
import { useApp } from '../use-app';
import './project-menu.css';

const MOST_LISTED = 5;

function commandEntry(app: App, id: string, icon: LucideIcon, label?: string): MenuEntry {
  const command = app.commands.all.find((candidate) => candidate.id === id);
  return {
    label: label ?? command?.title ?? id,
    icon,
    shortcut: command?.shortcuts?.[0],
    danger: id === 'delete_project',
    run: () => app.commands.run(id),
  };
}

function recentProjects(app: App): MenuEntry[] {
  return app.workspace.projects.value.slice(0, MOST_LISTED).map(({ id, name, problem }) => ({
    label: titleOf(name),
    hint: problem && { newer: 'Newer version', damaged: 'Damaged' }[problem],
    checked: id === app.project.value.id,
    run: () => void app.workspace.open(id),
  }));
}

export function ProjectMenu(): VNode {
  const app = useApp();
  const name = useComputed(() => titleOf(openProjectInfo(app).name)).value;
  const inBin = app.workspace.bin.value.length;
  const imports = [
    commandEntry(app, 'update_from_file', FileDiff),
    commandEntry(app, 'append_file', ListPlus),
    commandEntry(app, 'read_quote', ReceiptText, 'Read a quote…'),
    commandEntry(app, 'import_preview', TableProperties),
  ];
  const exports = [...Object.keys(EXPORT_FORMATS), 'bibtex'].map((format) =>
    commandEntry(app, `export_${format}`, Download),
  );
  const backups = [
    commandEntry(app, 'save_to_file', Save),
    commandEntry(app, 'back_up', DatabaseBackup),
    commandEntry(app, 'restore_backup', FolderInput),
  ];
  const items: MenuEntry[] = [
    { heading: 'Projects' },
    ...recentProjects(app),
    'separator',
    commandEntry(app, 'switch_project', LayoutList, 'All projects…'),
    commandEntry(app, 'new_project', Plus),
    commandEntry(app, 'open_file', FolderOpen),
    'separator',
    commandEntry(app, 'project_settings', Pencil),
    commandEntry(app, 'budget_settings', Calculator),
    commandEntry(app, 'forecast', ChartSpline),
    commandEntry(app, 'risk_register', ShieldAlert),
    commandEntry(app, 'baselines', GitCompareArrows),
    commandEntry(app, 'export_html', FileText),
    'separator',
    { label: 'Import', icon: Upload, items: imports },
    { label: 'Export', icon: Download, items: exports },
    { label: 'Backups', icon: DatabaseBackup, items: backups },
    'separator',
    commandEntry(app, 'duplicate_project', Copy),
    commandEntry(app, 'delete_project', Trash2),
    ...(inBin > 0 ? [commandEntry(app, 'switch_project', ArchiveRestore, `Bin (${inBin})…`)] : []),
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
