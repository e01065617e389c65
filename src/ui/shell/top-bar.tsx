import {
  Box,
  ListTree,
  Monitor,
  Moon,
  Network,
  Redo2,
  Search,
  Settings,
  Sun,
  Table2,
  TreeDeciduous,
  Undo2,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { runCommand } from '../../app/commands';
import { showView, view } from '../../app/layout';
import { project } from '../../app/project';
import { setTheme, theme } from '../../app/theme';
import { ASSISTANT_NAME } from '../../assistant/name';
import { IconButton, MenuButton, Segmented } from '../kit';
import { ProjectMenu } from '../projects/project-menu';
import { SaveState } from '../projects/save-state';
import { RunTray } from '../run/tray';
import './top-bar.css';

const VIEW_OPTIONS = [
  { value: 'outline', label: 'Outline', icon: ListTree },
  { value: 'table', label: 'Table', icon: Table2 },
  { value: 'canvas', label: 'Canvas', icon: Network },
  { value: '3d', label: '3D', icon: Box },
] as const;

const THEMES = [
  { value: 'system', label: 'Match the system', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const;

export function TopBar(): VNode {
  return (
    <header class="top-bar">
      <div class="top-bar-project">
        <h1 class="top-bar-mark">
          <TreeDeciduous size={15} aria-hidden />
          <span class="visually-hidden">{ASSISTANT_NAME}</span>
        </h1>
        <ProjectMenu />
        <SaveState />
      </div>
      <Segmented label="View" value={view.value} options={VIEW_OPTIONS} onChange={showView} />
      <div class="top-bar-tools">
        <RunTray />
        <IconButton
          icon={Search}
          label="Search"
          shortcut="Mod+F"
          onClick={() => runCommand('search')}
        />
        <HistoryButtons />
        <ThemeMenu />
        <IconButton icon={Settings} label="Settings" onClick={() => runCommand('settings')} />
      </div>
    </header>
  );
}

function HistoryButtons(): VNode {
  const { history, revision } = project.value;
  revision.value;
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        aria-description={history.undoLabel ?? undefined}
        tooltip={history.undoLabel ? `Undo: ${history.undoLabel}` : 'Undo'}
        shortcut="Mod+Z"
        disabled={!history.undoLabel}
        onClick={() => runCommand('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        aria-description={history.redoLabel ?? undefined}
        tooltip={history.redoLabel ? `Redo: ${history.redoLabel}` : 'Redo'}
        shortcut="Mod+Shift+Z"
        disabled={!history.redoLabel}
        onClick={() => runCommand('redo')}
      />
    </>
  );
}

function ThemeMenu(): VNode {
  const items = THEMES.map(({ value, label, icon }) => ({
    label,
    icon,
    checked: theme.value === value,
    run: (): void => setTheme(value),
  }));
  const icon = theme.value === 'dark' ? Moon : Sun;
  return <MenuButton label="Theme" icon={icon} items={items} align="end" />;
}
