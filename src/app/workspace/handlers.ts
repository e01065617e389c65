import { previewAppend } from '../files/append-file';
import { downloadAs } from '../files/export-file';
import { openFiles, pickFiles } from '../files/open-file';
import { openDialog } from '../layout';
import { project } from '../project';
import { deleteProject, duplicateProject } from './manage';

export const PROJECT_HANDLERS = {
  new_project: (): void => openDialog('new-project'),
  switch_project: (): void => openDialog('projects'),
  project_settings: (): void => openDialog('project-settings'),
  duplicate_project(): string {
    duplicateProject();
    return 'You are now in a copy of the project';
  },
  delete_project: (): unknown => deleteProject(project.peek().id),
  open_file: (): unknown => pickFiles({ multiple: true }).then(openFiles),
  append_file: (): unknown => pickFiles({ multiple: false }).then(([file]) => previewAppend(file)),
  export_json: (): unknown => downloadAs('json'),
  export_opml: (): unknown => downloadAs('opml'),
  export_markdown: (): unknown => downloadAs('markdown'),
  export_csv: (): unknown => downloadAs('csv'),
  export_xlsx: (): unknown => downloadAs('xlsx'),
};
