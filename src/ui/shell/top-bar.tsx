import { Monitor, Moon, Redo2, Search, Settings, Sun, TreeDeciduous, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { setTheme, theme } from '../../app/theme';
import { ASSISTANT_NAME } from '../../assistant/name';
import { IconButton, MenuButton, Segmented } from '../kit';
import { ProjectMenu } from '../projects/project-menu';
import { SaveState } from '../projects/save-state';
import { RunTray } from '../run/tray';
import { useApp } from '../use-app';
import { Slot } from './slot';
import './top-bar.css';

const THEMES = [
  { value: 'system', label: 'Match the system', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const;

export function TopBar(): VNode {
  const app = useApp();
  const views = app.views.map(({ id, label, icon }) => ({ value: id, label, icon }));
  return (
    <header class="top-bar">
      <div class="top-bar-project">
        <h1 class="top-bar-mark">
          <TreeDeciduous size={15} aria-hidden />
          <span class="visually-hidden">{ASSISTANT_NAME}</span>
        </h1>
        <ProjectMenu />
        <SaveState />
        <Slot name="beside-saved" />
      </div>
      <Segmented
        label="View"
        value={app.layout.view.value}
        options={views}
        onChange={(value) => app.layout.showView(value)}
      />
      <div class="top-bar-tools">
        <RunTray />
        <IconButton
          icon={Search}
          label="Search"
          shortcut="Mod+F"
          onClick={() => app.commands.run('search')}
        />
        <HistoryButtons />
        <ThemeMenu />
        <IconButton icon={Settings} label="Settings" onClick={() => app.commands.run('settings')} />
      </div>
    </header>
  );
}

function HistoryButtons(): VNode {
  const app = useApp();
  const history = app.project.value.liveHistory;
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        aria-description={history.undoLabel ?? undefined}
        tooltip={history.undoLabel ? `Undo: ${history.undoLabel}` : 'Undo'}
        shortcut="Mod+Z"
        disabled={!history.undoLabel}
        onClick={() => app.commands.run('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        aria-description={history.redoLabel ?? undefined}
        tooltip={history.redoLabel ? `Redo: ${history.redoLabel}` : 'Redo'}
        shortcut="Mod+Shift+Z"
        disabled={!history.redoLabel}
        onClick={() => app.commands.run('redo')}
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
  return <MenuButton class="top-bar-theme" label="Theme" icon={icon} items={items} align="end" />;
}
