import type { Feature } from '../../app/feature';
import defer * as pane from './evaluation-pane';

export const evaluation: Feature = {
  commands: [
    {
      id: 'evaluation',
      title: 'Open Evaluation',
      group: 'View',
      description: 'Charts the quality, speed and cost of your research.',
      run: (app) => app.layout.openSidePane('evaluation'),
    },
  ],
  sidePanes: { evaluation: () => pane.EvaluationPane },
};
