import type { ComponentType } from 'preact';
import { AppendDialog } from './files/append-dialog';
import { NewProjectDialog } from './projects/new-project-dialog';
import { ProjectSettingsDialog } from './projects/project-settings-dialog';
import { ProjectsDialog } from './projects/projects-dialog';
import { SettingsDialog } from './settings/settings-dialog';

/** By the name in the `dialog` signal. Each draws its own `Dialog`. */
export const DIALOGS: Record<string, ComponentType<{ id?: string; onClose: () => void }>> = {
  'append-file': AppendDialog,
  'new-project': NewProjectDialog,
  'project-settings': ProjectSettingsDialog,
  projects: ProjectsDialog,
  settings: SettingsDialog,
};
