import type { MeasureGroup } from '../../research/measure';
import { brandWorkflow } from '../brand/workflow';
import { LISTING_MEASURES } from '../listing/measures';
import { RECENCY, RULE_ADHERENCE, TRUSTED_RATIO, VALIDATION_RATE } from './brand-measures';
import { ACCEPTED, COST, FIRST_RESULT, OVERRIDES } from './usage-measures';

/** What the Evaluation pane charts. A workflow with measures of its own adds a line. */
export const MEASURE_GROUPS: readonly MeasureGroup[] = [
  { title: 'All research', measures: [FIRST_RESULT, ACCEPTED, OVERRIDES, COST] },
  {
    title: 'Brand research',
    workflow: brandWorkflow.id,
    measures: [TRUSTED_RATIO, RULE_ADHERENCE, RECENCY, VALIDATION_RATE],
  },
  LISTING_MEASURES,
];
