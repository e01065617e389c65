import type { Feature } from '../../app/feature';
import { NODE_NOUN, phrases } from '../../assistant/wording/phrase';
import defer * as cells from '../../ui/run/cell-plan-editor';
import defer * as whole from './whole-plan';
import defer * as steps from './workflow';

const PRICE = '(price( up| out)?|cost (up|out))';
const ALL = `(everything|(all|each|every)( the)?( ${NODE_NOUN})?)`;
const WHOLE_PLAN = new RegExp(`^${PRICE} (this|the|my|our)( whole)? (plan|project)$`, 'i');

export const pricing: Feature = {
  workflow: {
    id: 'price_branch',
    title: 'Price this branch',
    description: 'Finds a price, its vendor and its lead time for each row, with one search a row.',
    onNode: true,
    long: true,
    role: 'column',
    isInSample: true,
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
  commands: [
    {
      id: 'price_plan',
      title: 'Price this plan',
      group: 'Research',
      description: 'Finds a price for each row that lacks one, whatever is selected.',
      isAskedBy: (text) => WHOLE_PLAN.test(text),
      run: (app) => whole.pricePlan(app),
      answer: (app) => whole.pricePlan(app),
    },
  ],
  nextStep: {
    place: 10,
    label: 'Price this plan',
    hint: 'Find a price for each row, with the sentence that it comes from.',
    command: 'price_plan',
    workflow: 'price_branch',
    isDone: (app) => whole.hasPrices(app),
  },
};
