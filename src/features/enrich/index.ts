import type { Feature } from '../../app/feature';
import { NODE_NOUN, phrases } from '../../assistant/wording/phrase';
import defer * as steps from './workflow';

export const enrich: Feature = {
  workflow: {
    id: 'enrich_node',
    title: 'Enrich with Research',
    description: "Proposes a node's description, notes, field values and children.",
    onNode: true,
    shortcut: 'Mod+E',
    role: 'node',
    phrases: phrases(
      'enrich( with research)?',
      'enrich {node}( with research)?',
      `(research|look up) (?=(this|it|the selected|the selection)( ${NODE_NOUN})?$){node}`,
    ),
    steps: () => steps.enrichWorkflow,
  },
};
