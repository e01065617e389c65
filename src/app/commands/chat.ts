import defer * as acting from '../chat/act';
import defer * as duplicates from '../chat/duplicates';
import defer * as requests from '../chat/tree-requests';
import defer * as results from '../runs/result';
import defer * as sample from '../runs/sample';
import type { Command } from './commands';

export const TRY_SAMPLE: Command = {
  id: 'try_sample',
  title: 'Try a sample',
  group: 'Research',
  description: 'Replays fictional research into a sample plan. It needs no key.',
  isUnlisted: true,
  run: (app) => sample.trySample(app),
  answer: (app) => sample.trySample(app).then(results.answerOf),
};

export const CHAT_COMMANDS: readonly Command[] = [
  {
    id: 'sample_story',
    title: 'Try a sample',
    group: 'Research',
    description: 'Drafts and prices a fictional bakery. It needs no key.',
    run: (app) => sample.startSampleStory(app),
    answer: (app) => sample.startSampleStory(app).then(results.answerOf),
  },
  {
    id: 'ask_tree',
    title: 'Ask about the plan',
    group: 'Help',
    description: 'Answers from the open plan, with no web search.',
    argument: 'question',
    run(app, question) {
      if (!question) return app.chat.focus('ask_tree: ');
      app.layout.showChat();
      app.chat.post({ kind: 'user', text: question });
      return acting.answerFromPlan(app, question);
    },
    answer: (app, question) => acting.answerFromPlan(app, question),
  },
  {
    id: 'find_duplicates',
    title: 'Find duplicates',
    group: 'Edit',
    description: 'Lists nodes that seem to be one thing, to merge or keep.',
    run: (app) => duplicates.showDuplicates(app),
    answer: (app) => duplicates.reportDuplicates(app),
  },
  {
    id: 'help',
    title: 'Help',
    group: 'Help',
    description: 'Lists what you can say in the chat.',
    run(app) {
      app.layout.showChat();
      return requests.answerRequest(app, { action: 'help' });
    },
    answer: (app) => requests.answerRequest(app, { action: 'help' }),
  },
];
