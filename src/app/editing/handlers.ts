import { dialog } from '../layout';
import { project } from '../project';

const opens =
  (name: string) =>
  (id?: string): void => {
    dialog.value = { name, id };
  };

export const EDITOR_HANDLERS = {
  undo: (): unknown => project.value.undo(),
  redo: (): unknown => project.value.redo(),
  search: opens('search'),
  settings: opens('settings'),
};
