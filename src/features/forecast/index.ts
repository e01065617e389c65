import { ChartSpline } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as packing from './pack-part';
import { WHAT_MATTERS } from './research/entry';
import defer * as howSure from './research/how-sure';
import defer * as questions from './research/questions';
import defer * as calls from './scripting';
import defer * as pane from './ui/forecast-pane';
import { warmUpOncePriced } from './warm-up';

export const forecast: Feature = {
  commands: [
    {
      id: 'forecast',
      title: 'Forecast',
      group: 'Project',
      description: 'How likely the cost and the finish are, and what the doubt comes from',
      icon: ChartSpline,
      run: (app) => app.layout.openSidePane('forecast'),
      isAskedBy: (text) => questions.asksHowSure(text),
      answer: (app, question) => howSure.tellHowSure(app, question),
    },
  ],
  listen: warmUpOncePriced,
  workflow: WHAT_MATTERS,
  sidePanes: { forecast: () => pane.ForecastPane },
  scripting: (app) => ({ forecast: (options?: unknown) => calls.forecast(app, options) }),
  nextStep: {
    place: 30,
    label: 'Check the forecast',
    hint: 'See how likely the total and the finish are.',
    command: 'forecast',
    isShown: (app) => app.layout.sidePane.value?.name === 'forecast',
  },
  packPart: () => packing.FORECAST,
};
