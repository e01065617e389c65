import * as v from 'valibot';
import { ROLES, type Role } from '../../merge/proposal';
import type { StepContext } from '../context';
import type { NumberedAnswer } from './numbered-answer';
import type { PlanContext } from './plan-context';
import { bullets, describePlace, paragraphs, tagged } from './prompts';
import {
  described,
  SELECT_RULES,
  sentenceNumbers,
  type ValueReference,
  valueReference,
  wordsWanted,
} from './selection';

export interface FieldReference extends ValueReference {
  /** A field's key. */
  readonly field: string;
}

export interface ArrangedNode {
  readonly name: string;
  readonly type?: string | null;
  readonly role?: Role;
  /** Its description. */
  readonly sentences: readonly number[];
  readonly values: readonly FieldReference[];
  readonly children?: readonly ArrangedNode[];
}

/** An answer's sentences, by number, as findings and nodes. A model or the local split makes it. */
export interface Arrangement {
  readonly summary: readonly number[];
  readonly findings: readonly { readonly topic: string; readonly sentences: readonly number[] }[];
  readonly suggestedNodes: readonly ArrangedNode[];
  /** Names the need, when the nodes are options of which the user would pick one. */
  readonly optionsFor?: string | null;
  /** What the answer says of the node that was asked about. */
  readonly subject?: Pick<ArrangedNode, 'sentences' | 'values'> & {
    readonly notes: readonly number[];
  };
}

const ROLE_RULES: readonly string[] = [
  'Give each node a role. "option": one of several rivals for the same need, of which the user would pay for just one. "add-on": anything else that the user would buy or do, whichever option they pick, such as a part, a task, installation, delivery or a fee. "risk": something that may happen, such as a price rise or a delay. "fact": anything that is only worth knowing, such as an average price, a market size or a rule.',
  'Options for different needs must not be siblings: give each need an "add-on" node, with its options as children.',
];

/** Values are a list, and not a nullable key for each field, since Claude takes only 16 unions. */
export function arrangementSchema(
  { fields, itemTypes }: Pick<PlanContext, 'fields' | 'itemTypes'>,
  hasSubject: boolean,
): v.GenericSchema<unknown, Arrangement> {
  const keys = fields.map(({ key }) => key);
  // An unknown key loses its own value, and not the whole reply.
  const field = v.fallback(v.picklist(keys), '');
  const values = v.array(v.object({ field, ...valueReference.entries }));
  const content = {
    sentences: described(sentenceNumbers, 'The one to three sentences that describe it.'),
    values: v.optional(described(values, 'Only those that a sentence states.'), []),
  };
  const types = itemTypes.length > 0 ? `One of: ${itemTypes.join(', ')}` : 'null';
  const node = {
    name: described(
      v.string(),
      'Short, as a row in a plan: a vendor, product, risk, event or idea.',
    ),
    type: v.nullish(described(v.string(), types)),
    // An unknown role is no role.
    role: v.fallback(v.optional(v.picklist(ROLES)), undefined),
    ...content,
  };
  const notes = v.optional(
    described(sentenceNumbers, 'Other sentences about it worth keeping.'),
    [],
  );
  const topic = described(v.string(), "A few of the answer's words.");
  const need =
    'If some of the nodes are options: what they are options for. If the plan has a row for this very need, its name there.';
  return v.object({
    summary: v.optional(
      described(sentenceNumbers, 'The one to three sentences that best answer the question.'),
      [],
    ),
    findings: v.array(v.object({ topic, sentences: sentenceNumbers })),
    ...(hasSubject && { subject: v.optional(v.object({ ...content, notes })) }),
    suggestedNodes: v.optional(
      v.array(v.object({ ...node, children: v.optional(v.array(v.object(node)), []) })),
      [],
    ),
    optionsFor: v.nullish(described(v.string(), need)),
  }) as v.GenericSchema<unknown, Arrangement>;
}

function instructions({ fields }: PlanContext, hasSubject: boolean): string {
  return paragraphs(
    'You arrange a researched answer as findings, and as nodes for a project plan.',
    bullets([
      hasSubject
        ? 'Put what the answer says of the item itself in "subject", and its parts, options or risks in "suggestedNodes".'
        : 'Suggest one node for each distinct thing. For one that the plan already has, use its name there.',
      ...ROLE_RULES,
      ...SELECT_RULES,
    ]),
    `The fields:\n${bullets(fields.map((one) => `${one.key} (${one.label}): ${wordsWanted(one)}`))}`,
  );
}

function numbersIn({ summary, findings, suggestedNodes, subject }: Arrangement): number[] {
  const nodes = suggestedNodes.flatMap((node) => [node, ...(node.children ?? [])]);
  const described = [...nodes, ...(subject ? [subject] : [])];
  return [
    ...summary,
    ...[...findings, ...described].flatMap(({ sentences }) => sentences),
    ...described.flatMap(({ values }) => values.map(({ sentence }) => sentence)),
    ...(subject?.notes ?? []),
  ];
}

/** The second call. `null` when it failed. */
export async function arrangeByModel(
  step: StepContext,
  numbered: NumberedAnswer,
  { question, context, subject }: { question: string; context: PlanContext; subject?: string },
): Promise<Arrangement | null> {
  const hasSubject = subject !== undefined;
  const selectsSomething = v.check(
    (reply: Arrangement) => numbered.all(numbersIn(reply)).length > 0,
    "It selects none of the answer's sentences.",
  );
  const { value } = await step.structure({
    name: 'findings',
    schema: v.pipe(arrangementSchema(context, hasSubject), selectsSomething),
    instructions: instructions(context, hasSubject),
    prompt: paragraphs(tagged('question', question), describePlace(context), numbered.forPrompt()),
  });
  return value;
}
