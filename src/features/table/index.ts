import { Table2 } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as dialog from './column-dialog';
import defer * as view from './table';

export const table: Feature = {
  view: {
    id: 'table',
    label: 'Table',
    icon: Table2,
    shortcut: 'Alt+2',
    names: '(table|grid|spreadsheet)',
    component: () => view.Table,
  },
  dialogs: { column: () => dialog.ColumnDialog },
};
