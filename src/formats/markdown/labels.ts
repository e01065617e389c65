import { DRAFT_LABEL } from '../draft-text';
import { ESTIMATE_LABELS } from '../estimate-text';
import { TIMING_LABEL } from '../timing-text';

/** Lines of the form "**Label:** value" that are not fields. */
export const LABELS = {
  total: 'Branch total',
  alternatives: 'Alternatives',
  chosen: 'Chosen alternative',
  dependency: 'Depends on',
  draft: DRAFT_LABEL,
  timing: TIMING_LABEL,
  ...ESTIMATE_LABELS,
  exchanged: 'In the project’s currency',
} as const;
