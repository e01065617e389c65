import { Network } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as view from './canvas-view';
import { cardReader } from './scripting';

export const canvas: Feature = {
  view: {
    id: 'canvas',
    label: 'Canvas',
    icon: Network,
    shortcut: 'Alt+3',
    names: '(canvas|mind ?map|diagram)',
    component: () => view.CanvasView,
  },
  scripting: (app) => ({
    /** Every card, once the canvas has come to rest. Empty while another view is open. */
    canvasCards: async () => (await cardReader(app).value?.()) ?? [],
  }),
};
