import { BookmarkPlus, GitCompareArrows } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as answers from './answers';
import defer * as pane from './baselines-pane';
import defer * as questions from './questions';
import defer * as calls from './scripting';
import { prepareUsualBaseline } from './warm-up';

export const baselines: Feature = {
  commands: [
    {
      id: 'baselines',
      title: 'Baselines',
      group: 'Project',
      description: 'Save the plan as it stands, and see later what has changed',
      icon: GitCompareArrows,
      run: (app, id) => app.layout.openSidePane('baselines', id),
      isAskedBy: (text) => questions.asksForList(text),
      answer: (app) => answers.tellBaselines(app),
    },
    {
      id: 'save_baseline',
      title: 'Save a baseline…',
      group: 'Project',
      description: 'Keep the plan as it stands under a name',
      argument: 'name',
      icon: BookmarkPlus,
      run: (app) => app.layout.openSidePane('baselines', undefined, 'save'),
      isAskedBy: (text) => questions.nameToSave(text) !== undefined,
      answer: (app, message) => answers.saveAndTell(app, message),
    },
    {
      id: 'what_changed',
      title: 'Compare with a baseline',
      group: 'Project',
      description: 'What changed in the total and the finish, and the rows that made it',
      argument: 'baseline or date',
      icon: GitCompareArrows,
      run: (app) => app.layout.openSidePane('baselines'),
      isAskedBy: (text, { baselineNames }) => questions.asksWhatChanged(text, baselineNames),
      answer: (app, message) => answers.tellWhatChanged(app, message),
    },
  ],
  listen: prepareUsualBaseline,
  sidePanes: { baselines: () => pane.BaselinesPane },
  scripting: (app) => ({
    baselines: () => calls.listBaselines(app.project.peek()),
    saveBaseline: (name?: unknown) => calls.saveBaseline(app.project.peek(), name),
    compare: (baseline: unknown) => calls.compare(app.project.peek(), baseline),
  }),
};
