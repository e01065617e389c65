import type { Adapter } from '../adapter';
import type { AnswerDraft } from '../answer-draft';
import { ProviderError } from '../failure';
import sample from './answer.json';
import arrangement from './arrangement.json';

/** The only question that the sample answers. */
export const SAMPLE_QUESTION = 'Who supplies string inverters for a small solar farm?';

/** Slow enough to watch the answer arrive. */
const DELAY_MS = 40;
const FEW_WORDS = /(\S+\s*){1,3}/g;

async function* replayProse(draft: AnswerDraft): AsyncIterable<void> {
  draft.addQuery(sample.query);
  for (const { text, page } of sample.passages) {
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
      if (search?.query === SAMPLE_QUESTION) yield* replayProse(draft);
      else if (json && quotesSample(prompt)) draft.write(JSON.stringify(arrangement));
      else throw new ProviderError('bad-request', 'The sample answers only its own question.');
    },

    listModels: async () => [],
  };
}
