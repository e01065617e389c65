import {
  ChevronsDownUp,
  ChevronsUpDown,
  Keyboard,
  PanelRight,
  Settings,
  SunMoon,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import type { App } from '../app';
import { foldToLevel, setFolded, zoomOut, zoomTo } from '../editing/folding';
import { isDark, setTheme } from '../theme';
import type { Command } from './commands';
import { ON_NODE, ON_SELECTION, onActive, opens } from './handlers';

function showLevels(app: App, argument = '2'): string | undefined {
  const levels = Number(argument);
  if (Number.isInteger(levels) && levels > 0) return void foldToLevel(app.project.value, levels);
  return 'Give the number of levels to show, such as fold_to_level:2.';
}

function changeTheme(_: App, name = isDark.value ? 'light' : 'dark'): string | undefined {
  if (name === 'light' || name === 'dark' || name === 'system') return void setTheme(name);
  return 'The themes are light, dark and system.';
}

export const FOLDING_COMMANDS: readonly Command[] = [
  {
    id: 'fold',
    title: 'Fold',
    group: 'View',
    shortcuts: ['Mod+ArrowUp'],
    ...ON_SELECTION,
    icon: ChevronsDownUp,
    run: onActive((open) => setFolded(open, open.selection.value, true)),
  },
  {
    id: 'unfold',
    title: 'Unfold',
    group: 'View',
    shortcuts: ['Mod+ArrowDown'],
    ...ON_SELECTION,
    icon: ChevronsUpDown,
    run: onActive((open) => setFolded(open, open.selection.value, false)),
  },
  {
    id: 'fold_all',
    title: 'Fold all',
    group: 'View',
    shortcuts: ['Mod+Alt+ArrowUp'],
    icon: ChevronsDownUp,
    run: onActive((open) => foldToLevel(open, 1)),
  },
  {
    id: 'unfold_all',
    title: 'Unfold all',
    group: 'View',
    shortcuts: ['Mod+Alt+ArrowDown'],
    icon: ChevronsUpDown,
    run: onActive((open) => foldToLevel(open, Number.POSITIVE_INFINITY)),
  },
  {
    id: 'fold_to_level',
    title: 'Fold to level',
    group: 'View',
    argument: 'level',
    icon: ChevronsDownUp,
    run: showLevels,
  },
  {
    id: 'zoom_in',
    title: 'Zoom in',
    group: 'View',
    description: 'Fill the view with the selected branch',
    shortcuts: ['Alt+.'],
    ...ON_NODE,
    icon: ZoomIn,
    run: onActive(zoomTo),
  },
  {
    id: 'zoom_out',
    title: 'Zoom out',
    group: 'View',
    shortcuts: ['Alt+,'],
    icon: ZoomOut,
    run: onActive(zoomOut),
  },
  {
    id: 'zoom_home',
    title: 'Zoom out to the whole plan',
    group: 'View',
    icon: ZoomOut,
    run: onActive((open) => zoomTo(open, open.tree.rootId)),
  },
];

export const PAGE_COMMANDS: readonly Command[] = [
  {
    id: 'toggle_details',
    title: 'Show or hide details',
    group: 'View',
    shortcuts: ['Mod+I'],
    icon: PanelRight,
    run: ({ layout }) => (layout.detailsOpen.value ? layout.closeDetails() : layout.openDetails()),
  },
  {
    id: 'theme',
    title: 'Switch theme',
    group: 'View',
    description: 'Light, dark or system',
    argument: 'theme',
    icon: SunMoon,
    run: changeTheme,
  },
  {
    id: 'settings',
    title: 'Settings',
    group: 'Project',
    shortcuts: ['Mod+,'],
    icon: Settings,
    run: opens('settings'),
  },
  {
    id: 'palette',
    title: 'Command palette',
    group: 'Help',
    shortcuts: ['Mod+K'],
    run: opens('palette'),
  },
  {
    id: 'shortcuts',
    title: 'Keyboard shortcuts',
    group: 'Help',
    shortcuts: ['?', 'Mod+/'],
    icon: Keyboard,
    run: opens('shortcuts'),
  },
];
