import type { Feature } from '../../app/feature';
import { anyOf, phrases } from '../../assistant/wording/phrase';
import defer * as cells from '../../ui/run/cell-plan-editor';
import defer * as settings from './refresh-settings';
import defer * as steps from './workflow';

const RESEARCHED = anyOf('research(ed values)?, findings, prices, sources, values, figures, data');

export const refresh: Feature = {
  workflow: {
    id: 'refresh_research',
    title: 'Refresh research',
    description:
      'Asks again for the researched values under the selection, and shows what changed.',
    long: true,
    role: 'refresh',
    phrases: phrases(
      `(refresh|re-?check|update(?= (the |my )?(research|stale|old))) (the |my |all )?(stale |old )?${RESEARCHED}`,
      `(refresh|re-?check) (the |my |all )?(stale |old )?${RESEARCHED} (under|in|for|on) {node}`,
    ),
    steps: () => steps.refreshWorkflow,
    parts: () => cells.CELL_PARTS,
  },
  settingsPage: { id: 'refresh', title: 'Refresh', content: () => settings.RefreshSettings },
};
