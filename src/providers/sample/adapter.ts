import type { Adapter } from '../adapter';
import type { AnswerDraft } from '../answer-draft';
import { ProviderError } from '../failure';
import sample from './answer.json';
import arrangement from './arrangement.json';
import { offerFor, type Prose, replyFor } from './story';

/** The only question that the sample answers outside its story. */
export const SAMPLE_QUESTION = 'Who supplies string inverters for a small solar farm?';

/** Slow enough to watch the answer arrive. */
const DELAY_MS = 40;
const FEW_WORDS = /(\S+\s*){1,3}/g;

async function* replayProse(draft: AnswerDraft, { query, passages }: Prose): AsyncIterable<void> {
  draft.addQuery(query);
  for (const { text, page } of passages) {
    draft.breakParagraph();
    const start = draft.text.length;
    for (const [words] of text.matchAll(FEW_WORDS)) {
      await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
      draft.write(words);
      yield;
    }
    if (page) draft.cite([page], { start, end: draft.text.length });
  }
}

/** Whether a prompt holds the sample's own answer, to be taken apart. */
const quotesSample = (prompt: string): boolean =>
  arrangement.suggestedNodes.every(({ name }) => prompt.includes(name));

export function createAdapter(): Adapter {
  return {
    needsKey: false,

    async *answer({ search, json, prompt }, draft) {
      const prose = search && (search.query === SAMPLE_QUESTION ? sample : offerFor(search.query));
      const reply = json && (quotesSample(prompt) ? arrangement : replyFor(json.name, prompt));
      if (prose) yield* replayProse(draft, prose);
      else if (reply) draft.write(JSON.stringify(reply));
      else throw new ProviderError('bad-request', 'The sample answers only its own question.');
    },

    listModels: async () => [],
  };
}
