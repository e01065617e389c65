import type { Feature } from '../../app/feature';
import { anyOf, anywhere } from '../../assistant/wording/phrase';
import { plain } from '../../assistant/wording/words';
import defer * as editor from './question-tree-editor';
import defer * as steps from './workflow';

const DEEP = anywhere(
  anyOf(`(deep|in-depth|thorough|comprehensive) (research|dive), deep-dive, deeply research,
    research (\\S+ )+(in depth|thoroughly), investigacion (profunda|a fondo), recherche approfondie`),
);

export const deep: Feature = {
  workflow: {
    id: 'deep_research',
    title: 'Deep research',
    description: "Researches a topic's sub-questions, or a branch's own outline, side by side.",
    argument: 'topic',
    onNode: true,
    long: true,
    takes: (question) => DEEP.test(plain(question)),
    steps: () => steps.deepWorkflow,
    parts: () => ({ PlanEditor: editor.QuestionTreeEditor }),
  },
};
