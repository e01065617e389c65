import type { Feature } from '../../app/feature';
import { NODE_NOUN, phrases } from '../../assistant/wording/phrase';
import defer * as cells from '../../ui/run/cell-plan-editor';
import defer * as steps from './workflow';

const PRICE = '(price( up| out)?|cost (up|out))';
const ALL = `(everything|(all|each|every)( the)?( ${NODE_NOUN})?)`;

export const pricing: Feature = {
  workflow: {
    id: 'price_branch',
    title: 'Price this branch',
    description: 'Finds a price, its vendor and its lead time for each row, with one search a row.',
    onNode: true,
    long: true,
    role: 'column',
    phrases: phrases(
      `${PRICE} (this|the selected) (branch|phase|${NODE_NOUN})`,
      `${PRICE} (this|these|it|the selection|${ALL})`,
      `${PRICE} ${ALL} (under|in|below|within) {node}`,
      `${PRICE} (the )?{node} (branch|phase)`,
      `${PRICE} (the )?(branch|phase) {node}`,
    ),
    steps: () => steps.pricingWorkflow,
    parts: () => cells.CELL_PARTS,
  },
};
