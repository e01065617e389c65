import { capitalised, clip, grouped } from '../../common/text';
import type { Suggestion } from '../../merge/proposal';
import type { Run } from '../../research/run';
import type { Inquiry, Investigation } from '../../research/steps/investigate';
import { topicOf } from '../../research/steps/names';
import { type PlanContext, planContextOf } from '../../research/steps/plan-context';
import { bullets, paragraphs, tagged } from '../../research/steps/prompts';
import type { Workflow } from '../../research/workflow';
import { fieldOf, type NodeId } from '../../tree/node';

interface TopicInput extends Inquiry {
  readonly destination: NodeId | null;
}

const LONGEST_QUESTION = 8000;
const MOST_EARLIER_FINDINGS = 20;
const ASKS_FOR_OPTIONS =
  /\b(vendors?|suppliers?|quotes?|options?|alternatives?|competitors?|providers?|contractors?|manufacturers?|venues?|compare|best|cheapest|which|who (makes|sells))\b/i;

/** What a follow-up must know of the run before it, so that it looks for what is new. */
function earlierFindings({ title, report }: Run): string {
  const findings = report?.sections.flatMap((section) => section.findings) ?? [];
  const lines = findings
    .slice(0, MOST_EARLIER_FINDINGS)
    .map(({ topic, detail }) => clip(`${topic}: ${detail}`, 300));
  return paragraphs(
    'This follows earlier research. Do not repeat what it found: go deeper, and look for what it missed.',
    tagged('earlier', paragraphs(`Topic: ${title}`, report?.summary, bullets(lines))),
  );
}

/** Priced answers to "which…" are offered as options too, so that their prices are not added up. */
function optionsName(
  result: Investigation,
  question: string,
  context: PlanContext,
): string | undefined {
  const isPriced = ({ fields = {} }: Suggestion): boolean =>
    fieldOf({ fields }, context.totalField) !== undefined;
  if (result.optionsFor) return result.optionsFor;
  const arePricedOptions =
    ASKS_FOR_OPTIONS.test(question) && result.suggestions.filter(isPriced).length > 1;
  return arePricedOptions ? capitalised(topicOf(question)) : undefined;
}

export const topicWorkflow: Workflow<TopicInput> = {
  id: 'research',

  prepare(request) {
    const { followsUp, destination } = request;
    const question = request.text.trim() || followsUp?.title;
    if (!question)
      return { refusal: 'Say what to research, such as "Research inverter suppliers".' };
    if (question.length > LONGEST_QUESTION) {
      return {
        refusal: `A question can be ${grouped(LONGEST_QUESTION)} characters at most.`,
      };
    }
    const background = followsUp && earlierFindings(followsUp);
    const input = { question, background, destination, context: planContextOf(request) };
    return { title: topicOf(question), input };
  },

  async run(input, context) {
    const plan = { id: 'search', title: topicOf(input.question) };
    // The parsers behind it are many, and this is often the first thing that a page does.
    const { investigate, simpleReport } = await import('../../research/steps/investigate');
    const result = await context.step(plan, (step) => investigate(step, input));
    const groupName = optionsName(result, input.question, input.context);
    return simpleReport(result, {
      label: 'Add findings',
      destination: input.destination,
      isDestinationNamed: input.context.isDestinationNamed,
      question: topicOf(input.question),
      fallbackName: input.context.newBranch,
      researched: input.context.today,
      hasRoles: true,
      options: groupName === undefined ? undefined : { groupName },
      suggestions: result.suggestions,
    });
  },
};
