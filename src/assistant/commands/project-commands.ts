import type { Command } from './command';

export const PROJECT_COMMANDS = [
  { id: 'new_project', title: 'New project…', group: 'Project' },
  { id: 'switch_project', title: 'Switch project…', group: 'Project' },
  {
    id: 'project_settings',
    title: 'Name, pattern and currency…',
    description: 'Rename the project, or change its pattern or currency',
    group: 'Project',
  },
  { id: 'duplicate_project', title: 'Duplicate project', group: 'Project' },
  { id: 'delete_project', title: 'Delete project', group: 'Project' },
  { id: 'open_file', title: 'Open a file…', group: 'Project', shortcuts: ['Mod+O'] },
  {
    id: 'append_file',
    title: 'Append a file…',
    description: 'Add a file’s nodes to this plan, after a preview',
    group: 'Project',
  },
  { id: 'export_json', title: 'Export as JSON', group: 'Project', shortcuts: ['Mod+S'] },
  { id: 'export_opml', title: 'Export as OPML', group: 'Project' },
  { id: 'export_markdown', title: 'Export as Markdown', group: 'Project' },
  { id: 'export_csv', title: 'Export as CSV', group: 'Project' },
  { id: 'export_xlsx', title: 'Export as Excel', group: 'Project' },
] as const satisfies readonly Command[];
