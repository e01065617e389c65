import type { Feature } from '../../app/feature';
import { NODE_NOUN, phrases } from '../../assistant/wording/phrase';
import defer * as cells from '../../ui/run/cell-plan-editor';
import defer * as steps from './workflow';

const FILL = '(find|research|look up|get|fill( in| out)?|populate) (the |all (the )?)?(missing )?';
const EVERY_ROW = `(everything|(all|each|every)( of)?( the| my| our)?( ${NODE_NOUN})?|the ${NODE_NOUN})`;
const A_FIELD = '(?!total|sum|duplicates){text}';

export const column: Feature = {
  workflow: {
    id: 'research_column',
    title: 'Research a column',
    description: 'Looks up one field, or one question, for each row under the selection.',
    argument: 'field',
    long: true,
    role: 'column',
    phrases: phrases(
      `${FILL}${A_FIELD} (for|of) ${EVERY_ROW} (under|in|below|within) {node}`,
      `${FILL}${A_FIELD} (for|of) ${EVERY_ROW}`,
      `${FILL}${A_FIELD} column`,
      `${FILL}(?=lead times? (for|of) th){text} (for|of) (this|these)( ${NODE_NOUN})?`,
      '(fill( in| out)?|(find|research)(?= (the )?missing)) (the )?(missing )?{text} (under|in|for) {node}',
      '(fill (in|out)|(find|research)(?= (the )?missing)) (the )?(missing )?{text}',
    ),
    steps: () => steps.columnWorkflow,
    parts: () => cells.CELL_PARTS,
  },
};
