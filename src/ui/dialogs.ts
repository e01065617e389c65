import type { ComponentType } from 'preact';
import type { PanelProps } from '../app/layout';
import { BrandOptionsDialog } from './brand/options-dialog';
import { AppendDialog } from './files/append-dialog';
import { MoveDialog } from './palette/move-dialog';
import { Palette } from './palette/palette';
import { SearchDialog } from './palette/search-dialog';
import { ShortcutSheet } from './palette/shortcut-sheet';
import { NewProjectDialog } from './projects/new-project-dialog';
import { ProjectSettingsDialog } from './projects/project-settings-dialog';
import { ProjectsDialog } from './projects/projects-dialog';
import { SettingsDialog } from './settings/settings-dialog';
import { ColumnDialog } from './table/column-dialog';

/** By the name in the `dialog` signal. Each draws its own `Dialog`. */
export const DIALOGS: Record<string, ComponentType<PanelProps>> = {
  palette: Palette,
  search: SearchDialog,
  move: MoveDialog,
  shortcuts: ShortcutSheet,
  'append-file': AppendDialog,
  'brand-options': BrandOptionsDialog,
  'new-project': NewProjectDialog,
  'project-settings': ProjectSettingsDialog,
  projects: ProjectsDialog,
  settings: SettingsDialog,
  column: ColumnDialog,
};
