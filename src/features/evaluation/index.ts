import type { Feature } from '../../app/feature';
import { readLocal, writeLocal } from '../../storage/local';
import defer * as pane from './evaluation-pane';

const OPENED = 'evaluation-opened';

export const evaluation: Feature = {
  isInUse: () => readLocal(OPENED) === true,
  commands: [
    {
      id: 'evaluation',
      title: 'Open Evaluation',
      group: 'View',
      description: 'Charts the quality, speed and cost of your research.',
      run(app) {
        writeLocal(OPENED, true);
        app.layout.openSidePane('evaluation');
      },
    },
  ],
  sidePanes: { evaluation: () => pane.EvaluationPane },
};
