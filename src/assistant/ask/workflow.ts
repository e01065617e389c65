import * as v from 'valibot';
import type { RunContext } from '../../research/context';
import type { Report } from '../../research/report';
import { bullets, DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { described } from '../../research/steps/selection';
import type { NodeId } from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { type Excerpt, excerptOf } from './excerpt';

interface AskInput extends Excerpt {
  readonly question: string;
  readonly today: string;
  readonly size: number;
  readonly fields: readonly string[];
  /** The numbers of the selected nodes. */
  readonly selected: readonly number[];
  /** The last few turns of the chat, for a question that follows on. */
  readonly conversation: string;
}

const MOST_EDITS = 50;

const editSchema = v.object({
  action: v.picklist(['add', 'update', 'rename', 'move', 'delete']),
  node: v.optional(described(v.number(), 'The node to update, rename, move or delete.')),
  parent: v.optional(described(v.number(), 'For add and move: the node to go under.')),
  name: v.optional(described(v.string(), 'For add and rename: the new name.')),
  children: v.optional(
    v.array(described(v.string(), 'For add: the name of a child of the new node.')),
  ),
  field: v.optional(described(v.string(), 'For update: the label of the field.')),
  value: v.optional(described(v.string(), 'For update: the new value.')),
});

const replySchema = v.object({
  answer: described(v.string(), 'Plain text, without Markdown or node numbers.'),
  edits: v.optional(v.array(editSchema), []),
});

/** An edit that the model would like to make. It is only ever shown, until the user applies it. */
export type ProposedEdit = Omit<v.InferOutput<typeof editSchema>, 'node' | 'parent'> & {
  readonly node?: NodeId;
  readonly parent?: NodeId;
};

interface AskRequest {
  readonly question: string;
  readonly tree: Tree;
  readonly selection: readonly NodeId[];
  /** A node that the question names. */
  readonly mentioned?: NodeId;
  readonly today: string;
  readonly conversation: string;
}

export function prepareAsk({ tree, selection, mentioned, ...rest }: AskRequest): AskInput {
  const excerpt = excerptOf(tree, mentioned ? [...selection, mentioned] : selection);
  const selectedIds = new Set(selection);
  return {
    ...rest,
    ...excerpt,
    size: tree.size,
    fields: ['Description', 'Notes', ...fieldsOf(projectOf(tree)).map(({ label }) => label)],
    selected: excerpt.ids.flatMap((id, index) => (selectedIds.has(id) ? [index + 1] : [])),
  };
}

function instructionsFor({ today, ids, size }: AskInput): string {
  return paragraphs(
    `You help someone with their project plan, which is a tree of nodes. Today is ${today}.`,
    bullets([
      'Answer briefly, from the plan. You cannot search the web: never cite a source or invent a figure.',
      `You see ${ids.length} of the plan's ${size} nodes. Say so if the answer may lie in the rest.`,
      'Propose edits only when the user asks for a change. They see a preview, so never say that it is done.',
      'In edits, refer to a node by its number in brackets.',
      "Write in the language of the user's message.",
      DATA_RULE,
    ]),
  );
}

/** One call with no tools. The proposed edits are the report's detail. */
export function runAsk(input: AskInput, context: RunContext): Promise<Report<ProposedEdit[]>> {
  const idOf = (number = 0): NodeId | undefined => input.ids[number - 1];
  return context.step({ id: 'ask', title: 'Read the plan' }, async (step) => {
    const { value, problem } = await step.structure({
      name: 'plan_answer',
      schema: replySchema,
      instructions: instructionsFor(input),
      prompt: paragraphs(
        tagged('plan', input.outline),
        tagged('fields', input.fields.join(', ')),
        input.selected.length > 0 && `Selected nodes: ${input.selected.join(', ')}`,
        input.conversation && tagged('conversation', input.conversation),
        `The user's message: ${input.question}`,
      ),
    });
    const empty = { summary: '', sections: [], sources: [] };
    if (!value) {
      const message = problem?.message ?? 'I could not read the model’s answer.';
      return { ...empty, status: 'failed', message };
    }
    const detail = value.edits
      .slice(0, MOST_EDITS)
      .map((edit) => ({ ...edit, node: idOf(edit.node), parent: idOf(edit.parent) }));
    return { ...empty, status: 'complete', summary: value.answer, detail };
  });
}
