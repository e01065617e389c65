import { FileText, Printer } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as choices from './choices';
import defer * as making from './make-pack';
import defer * as dialog from './pack-dialog';
import defer * as printing from './print';

export const pack: Feature = {
  commands: [
    {
      id: 'export_html',
      title: 'Export as a pack (HTML or PDF)…',
      group: 'Project',
      description: 'One document for a committee: summary, budget, timeline, risks and sources',
      icon: FileText,
      run: (app) => app.layout.openDialog('pack'),
    },
    {
      id: 'print_plan',
      title: 'Print the plan',
      group: 'Project',
      description: 'Every row, however the plan is folded or filtered',
      icon: Printer,
      shortcuts: ['Mod+P'],
      run: (app) => printing.printPlan(app),
    },
  ],
  nextStep: {
    place: 40,
    label: 'Make the pack',
    hint: 'Get one document to hand over, with its sources.',
    command: 'export_html',
    isShown: (app) => app.layout.dialog.value?.name === 'pack',
  },
  dialogs: { pack: () => dialog.PackDialog },
  exports: { html: (app) => making.exportPack(app) },
  // The browser's own Print cannot wait.
  warmUp: (app) => choices.unpackParts(app),
  listen(app, signal) {
    addEventListener('beforeprint', () => printing.layOutPaper(app), { signal });
  },
};
