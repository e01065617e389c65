import { capitalised, clip, counted } from '../../common/text';
import type { RunContext } from '../../research/context';
import type { StepPlan } from '../../research/run';
import { type Investigation, investigate } from '../../research/steps/investigate';
import { planContextOf } from '../../research/steps/plan-context';
import { tagged } from '../../research/steps/prompts';
import type { Workflow } from '../../research/workflow';
import { type Branch, type FollowUp, findGaps, MOST_FOLLOW_UPS } from './follow-up';
import {
  type DeepPlan,
  draftRows,
  MOST_QUESTIONS,
  outlineOf,
  type SubQuestion,
  subQuestionsOf,
} from './plan';
import { type DeepSubject, deepReport, reportSoFar } from './report';
import { summaryOfBranches, synthesise } from './synthesis';

interface DeepInput extends DeepSubject {
  readonly outline?: DeepPlan['outline'];
  /** The user gave no topic, so the selected branch's outline is the plan. */
  readonly startsFromOutline: boolean;
}

const LONGEST_TOPIC = 4000;
const LONGEST_TITLE = 120;
const OPENING =
  /^(please\s+)?((do|run|start)\s+)?(an?\s+|some\s+)?(deep[- ](research|dive)|in-depth research)\s*(on|into|about|of|for|:)?\s*/i;
const SECOND_TRY = 'A first search left this open. Try other words and other kinds of source.';

async function confirmPlan(input: DeepInput, context: RunContext): Promise<SubQuestion[]> {
  const { topic, outline, startsFromOutline } = input;
  const draft = (): Promise<DeepPlan['rows']> =>
    context.step({ id: 'plan', title: 'Draft sub-questions' }, (step) =>
      draftRows(step, topic, input.context),
    );
  const data: DeepPlan =
    startsFromOutline && outline ? { rows: outline.rows } : { rows: await draft(), outline };
  const items = subQuestionsOf(data.rows).map(({ text }) => text);
  const text = `One search for each question, then up to ${counted(MOST_FOLLOW_UPS, 'more search', 'more searches')} on the gaps.`;
  const plan = context.ask<DeepPlan>('plan', {
    kind: 'plan',
    text,
    searches: items.length,
    items,
    data,
  });
  return subQuestionsOf(plan.rows).slice(0, MOST_QUESTIONS);
}

/** The searches of one run, and what each sub-question has found so far. */
class Rounds {
  readonly #input: DeepInput;
  readonly #context: RunContext;
  readonly #questions: readonly SubQuestion[];
  readonly #results = new Map<string, Investigation[]>();

  constructor(input: DeepInput, context: RunContext, questions: readonly SubQuestion[]) {
    this.#input = input;
    this.#context = context;
    this.#questions = questions;
  }

  get branches(): Branch[] {
    return this.#questions
      .map((question) => ({ question, results: this.#results.get(question.id) ?? [] }))
      .filter(({ results }) => results.length > 0);
  }

  async askAll(): Promise<void> {
    await Promise.all(
      this.#questions.map(async ({ id, text, above }) => {
        const headings = above.map((heading) => heading.text);
        const result = await this.#search({ id, title: text, group: headings.at(-1) }, headings);
        this.#results.set(id, [result]);
        this.#context.publish(reportSoFar(this.branches));
      }),
    );
  }

  /** Returns the follow-ups that found nothing cited. */
  async followUp(followUps: readonly FollowUp[]): Promise<string[]> {
    const results = await Promise.all(
      followUps.map(({ text }, index) =>
        this.#search({ id: `f${index + 1}`, title: text, group: 'Follow-up' }, [], [SECOND_TRY]),
      ),
    );
    for (const [index, result] of results.entries())
      this.#results.get(followUps[index]?.under ?? '')?.push(result);
    this.#context.publish(reportSoFar(this.branches));
    return followUps
      .filter((_, index) => results[index]?.status !== 'complete')
      .map(({ text }) => text);
  }

  #search(
    plan: StepPlan,
    headings: readonly string[],
    extraRules?: readonly string[],
  ): Promise<Investigation> {
    const { topic, context } = this.#input;
    const background = `The question is one part of wider research:\n${tagged('topic', [topic, ...headings].join(' > '))}`;
    // Each sub-question is told only its own place, not its siblings.
    const place = context.place && { ...context.place, children: [] };
    const inquiry = {
      question: plan.title,
      context: { ...context, place },
      background,
      extraRules,
    };
    return this.#context.step(plan, (step) => investigate(step, inquiry));
  }
}

export const deepWorkflow: Workflow<DeepInput> = {
  id: 'deep_research',

  prepare(request) {
    const asked = clip(request.text.trim().replace(OPENING, ''), LONGEST_TOPIC);
    const node = request.tree.get(request.destination ?? request.selection.at(-1) ?? '');
    const topic = asked || node?.name.trim();
    if (!topic)
      return {
        refusal: 'Name a topic, such as "deep_research:battery storage", or select a branch.',
      };
    const rows = node && outlineOf(request.tree, node.id);
    if (!asked && !rows)
      return {
        refusal: `That branch has more than ${MOST_QUESTIONS} children. Select a smaller one.`,
      };
    const outline = node && rows?.length ? { name: node.name, rows } : undefined;
    const title = clip(capitalised(topic), LONGEST_TITLE);
    const destination = asked && !outline ? request.destination : (node?.id ?? null);
    const context = planContextOf(request, destination);
    return {
      title,
      input: { topic, title, outline, destination, context, startsFromOutline: !asked },
    };
  },

  async run(input, context) {
    const { topic } = input;
    const rounds = new Rounds(input, context, await confirmPlan(input, context));
    await rounds.askAll();

    const hasAnswers = rounds.branches.some(({ results }) => results[0]?.status !== 'failed');
    const lookForGaps = (): Promise<FollowUp[]> =>
      context.step({ id: 'gaps', title: 'Look for gaps' }, (step) =>
        findGaps(step, topic, rounds.branches),
      );
    const followUps =
      hasAnswers && !context.cancelled ? await context.once('gaps', lookForGaps) : [];
    const openGaps = await rounds.followUp(followUps);

    const { branches } = rounds;
    const isCited = branches.some(({ results }) =>
      results.some(({ sources }) => sources.length > 0),
    );
    const synthesis =
      isCited && !context.cancelled
        ? await context.step({ id: 'summary', title: 'Sum up' }, (step) =>
            synthesise(step, topic, branches),
          )
        : { summary: summaryOfBranches(branches), disagreements: [] };
    return deepReport(input, branches, synthesis, { cancelled: context.cancelled, openGaps });
  },
};
