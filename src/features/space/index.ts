import { Box } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as view from './space';

export const space: Feature = {
  view: {
    id: '3d',
    label: '3D',
    icon: Box,
    shortcut: 'Alt+4',
    names: '(3-?d|three[- ]d)',
    component: () => view.Space,
  },
};
