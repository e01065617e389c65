import { ListTree } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import { Outline } from './outline';

export const outline: Feature = {
  view: {
    id: 'outline',
    label: 'Outline',
    icon: ListTree,
    shortcut: 'Alt+1',
    names: '(outline|tree|list view)',
    component: () => Outline,
  },
};
