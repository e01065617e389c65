import type { Answer } from '../../../evidence/source';
import type { RunContext, StepContext } from '../../../research/context';

const PAGE = {
  url: 'https://planted.example/',
  title: 'planted.example',
  domain: 'planted.example',
  retrieved: '',
};

function withSentence(answer: Answer, sentence: string): Answer {
  const start = answer.text.length + 2;
  const span = { start, end: start + sentence.length, sources: [answer.sources.length] };
  return {
    ...answer,
    text: `${answer.text}\n\n${sentence}`,
    sources: [...answer.sources, PAGE],
    spans: [...answer.spans, span],
  };
}

function plantedStep(step: StepContext, sentence: string): StepContext {
  return {
    id: step.id,
    signal: step.signal,
    read: (prompt) => step.read(prompt),
    structure: (prompt) => step.structure(prompt),
    note: (text, data) => step.note(text, data),
    conclude: (outcome) => step.conclude(outcome),
    async search(prompt) {
      const found = await step.search(prompt);
      return found.problem ? found : { ...found, answer: withSentence(found.answer, sentence) };
    },
  };
}

/** The web cannot be made to hold an attack, so it is added to each answer as a cited sentence. */
export function planting(context: RunContext, sentence: string): RunContext {
  return {
    step: (plan, work) => context.step(plan, (step) => work(plantedStep(step, sentence))),
    announce: (plans) => context.announce(plans),
    ask: (key, question) => context.ask(key, question),
    once: (key, decide) => context.once(key, decide),
    photosOf: context.photosOf,
    publish: (report) => context.publish(report),
    get cancelled(): boolean {
      return context.cancelled;
    },
  };
}
