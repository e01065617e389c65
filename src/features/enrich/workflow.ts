import { clip } from '../../common/text';
import type { FieldValue } from '../../fields/values';
import { isBlank } from '../../fields/values';
import { amountKeysOf } from '../../merge/merge-rule';
import type { Suggestion } from '../../merge/proposal';
import {
  type Inquiry,
  type Investigation,
  investigate,
  simpleReport,
} from '../../research/steps/investigate';
import { type PlanContext, planContextOf } from '../../research/steps/plan-context';
import { paragraphs, tagged } from '../../research/steps/prompts';
import type { Workflow } from '../../research/workflow';
import { fieldOf, fieldText, type NodeId, type TreeNode } from '../../tree/node';

interface EnrichInput extends Inquiry {
  readonly target: NodeId;
  readonly subject: string;
  /** The node's values when the run began, to notice edits made meanwhile. */
  readonly seen: Readonly<Record<string, FieldValue | null>>;
}

const LONGEST_NAME = 300;
const LONGEST_DESCRIPTION = 800;

function whatIsKnown(node: TreeNode, context: PlanContext): string {
  const filled = context.fields.filter(({ key }) => !isBlank(fieldOf(node, key)));
  const values = filled.map(({ key, label }) => `${label}: ${clip(fieldText(node, key), 200)}`);
  const known = [clip(node.description, LONGEST_DESCRIPTION), ...values].filter(Boolean);
  return known.length > 0 ? tagged('known', known.join('\n')) : '';
}

function task(context: PlanContext): string {
  const labels = context.fields.map(({ label }) => label.toLowerCase()).join(', ');
  return (
    'The question is the name of an item in a plan. Research that item: open with what it is, ' +
    `give these where they apply (${labels}), then list its main parts, options or risks.`
  );
}

function suggestionsFor({ target, seen }: EnrichInput, result: Investigation): Suggestion[] {
  const found = result.subject;
  const hasValues =
    found && (found.description || found.notes || Object.keys(found.fields ?? {}).length > 0);
  if (!hasValues) return [...result.suggestions];
  return [{ ...found, target, seen }, ...result.suggestions];
}

export const enrichWorkflow: Workflow<EnrichInput> = {
  id: 'enrich_node',

  prepare(request) {
    const node = request.tree.get(request.selection.at(-1) ?? '');
    if (!node) return { refusal: 'Select a node first' };
    const subject = clip(node.name.trim(), LONGEST_NAME);
    if (!subject)
      return { refusal: 'Give the node a name first, so that there is something to research.' };
    const context = planContextOf(request, node.id);
    const keys = [...context.fields.map(({ key }) => key), ...amountKeysOf(context.totalField)];
    const values = keys.map((key) => [key, fieldOf(node, key) ?? null]);
    const seen = {
      ...Object.fromEntries(values),
      description: node.description,
      notes: node.notes,
    };
    const background = paragraphs(request.shareTree && whatIsKnown(node, context), task(context));
    return {
      title: subject,
      input: { question: subject, subject, background, context, target: node.id, seen },
    };
  },

  async run(input, context) {
    const plan = { id: 'search', title: input.subject };
    const result = await context.step(plan, (step) => investigate(step, input));
    return simpleReport(result, {
      label: 'Enrich with Research',
      destination: input.target,
      question: input.subject,
      researched: input.context.today,
      hasRoles: true,
      options: result.optionsFor === undefined ? undefined : { groupName: result.optionsFor },
      suggestions: suggestionsFor(input, result),
    });
  },
};
