import { ChartGantt } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as packing from './pack-part';
import defer * as view from './timeline-view';

export const timeline: Feature = {
  view: {
    id: 'timeline',
    label: 'Timeline',
    icon: ChartGantt,
    shortcut: 'Alt+5',
    names: '(time ?line|gantt( chart)?)',
    component: () => view.TimelineView,
  },
  nextStep: {
    place: 20,
    label: 'See the Timeline',
    hint: 'See the dates that the durations, links and lead times give.',
    command: 'view_timeline',
    isShown: (app) => app.layout.view.value === 'timeline',
  },
  packPart: () => packing.TIMELINE,
};
