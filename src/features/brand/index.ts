import type { Feature } from '../../app/feature';
import { hasUsed } from '../../app/runs/in-use';
import { isBrandQuestion } from './recognise';
import defer * as scores from './suite/scores';
import defer * as suite from './suite/section';
import defer * as settings from './ui/brand-settings';
import defer * as report from './ui/brand-view';
import defer * as options from './ui/options-dialog';
import defer * as steps from './workflow';

export const brand: Feature = {
  isInUse: (app) => hasUsed(app, 'brand_research', 'brand'),
  workflow: {
    id: 'brand_research',
    title: 'Brand research',
    description: 'Finds cited facts around a change in a brand metric, from graded sources.',
    argument: 'question',
    long: true,
    intent: 'brand',
    takes: isBrandQuestion,
    isNeverAboutThePlan: true,
    steps: () => steps.brandWorkflow,
    parts: () => report.brandParts,
  },
  commands: [
    {
      id: 'brand_options',
      title: 'Brand research with options',
      group: 'Research',
      description: 'Chooses the model and the source list for one run.',
      run: (app) => app.layout.openDialog('brand-options'),
    },
  ],
  dialogs: { 'brand-options': () => options.BrandOptionsDialog },
  settingsPage: { id: 'brand', title: 'Brand research', content: () => settings.BrandSettings },
  evaluation: () => ({ measures: scores.BRAND_MEASURES, Section: suite.Suite }),
};
