import type { Feature } from '../../app/feature';
import defer * as steps from './workflow';

export const topic: Feature = {
  workflow: {
    id: 'research',
    title: 'Research the web',
    description: 'Searches the web and suggests cited nodes.',
    argument: 'query',
    role: 'search',
    steps: () => steps.topicWorkflow,
  },
};
