import * as v from 'valibot';
import type { FieldDefinition } from '../../tree/pattern';
import { described } from './described';
import type { PlanContext } from './plan-context';
import { bullets, DATA_RULE, LANGUAGE_RULE, paragraphs } from './prompts';

export interface DigestNode {
  readonly name: string;
  readonly description: string;
  readonly type?: string | null;
  readonly sources: readonly number[];
  /** By field key, as the answer writes them. */
  readonly fields: Readonly<Record<string, string | number | boolean | null | undefined>>;
  readonly children?: readonly DigestNode[];
}

/** An answer taken apart, by a model or locally, and not yet checked. Sources count from 1. */
export interface Digest {
  readonly summary: string;
  readonly findings: readonly { topic: string; detail: string; sources: readonly number[] }[];
  readonly suggestedNodes: readonly DigestNode[];
  /** Names the need, when the nodes are options of which the user would pick one. */
  readonly optionsFor?: string | null;
  /** What the answer says of the node that was asked about. */
  readonly subject?: Omit<DigestNode, 'name' | 'children'> & { readonly notes: string };
}

/** The numbers of the sources that a statement rests on. */
export const sourceNumbers: v.GenericSchema<unknown, number[]> = v.optional(
  described(v.array(v.number()), 'The [numbers] that follow the sentences it is taken from.'),
  [],
);

/** Tells a model how to write a value of this field. */
export function valueFormat(field: FieldDefinition): string {
  const formats: Partial<Record<FieldDefinition['type'], string>> = {
    money: 'one price with its currency, and its unit if it is a rate; of a range, the upper end',
    duration: 'with its unit, such as "6–8 weeks"',
    date: 'YYYY-MM-DD',
    datetime: 'YYYY-MM-DD HH:mm',
    number: 'digits only',
    checkbox: '"yes" or "no"',
    select: `one of: ${field.options?.join(', ')}`,
  };
  return formats[field.type] ?? "in the answer's words";
}

function fieldsSchema(
  fields: readonly FieldDefinition[],
): v.GenericSchema<unknown, DigestNode['fields']> {
  const entries = fields.map((field) => {
    const value = described(
      v.union([v.string(), v.number()]),
      `${field.label}: ${valueFormat(field)}`,
    );
    return [field.key, v.nullish(value)] as const;
  });
  return v.optional(v.object(Object.fromEntries(entries)), {});
}

export function digestSchema(
  context: PlanContext,
  hasSubject: boolean,
): v.GenericSchema<unknown, Digest> {
  const content = {
    description: v.optional(described(v.string(), 'One or two sentences.'), ''),
    sources: sourceNumbers,
    fields: fieldsSchema(context.fields),
  };
  const types = context.itemTypes.join(', ');
  const node = {
    name: described(
      v.string(),
      'Short, as a row in a plan: a vendor, product, risk, event or idea.',
    ),
    type: v.nullish(described(v.string(), types ? `One of: ${types}` : 'null')),
    ...content,
  };
  const notes = v.optional(described(v.string(), 'Other facts worth keeping, one a line.'), '');
  return v.object({
    summary: described(v.string(), 'Two or three sentences that answer the question.'),
    findings: v.array(v.object({ topic: v.string(), detail: v.string(), sources: sourceNumbers })),
    ...(hasSubject && { subject: v.optional(v.object({ ...content, notes })) }),
    suggestedNodes: v.optional(
      v.array(v.object({ ...node, children: v.optional(v.array(v.object(node)), []) })),
      [],
    ),
    optionsFor: v.nullish(
      described(
        v.string(),
        'If the user would pick just one of the nodes: what they are options for.',
      ),
    ),
  }) as v.GenericSchema<unknown, Digest>;
}

export function digestInstructions(subject: string | undefined): string {
  return paragraphs(
    'You turn a researched answer into findings, and into nodes for a project plan.',
    bullets([
      'Use only what the answer says. Add nothing that you know yourself.',
      'Copy figures exactly. Do not convert, round, add up or estimate.',
      'Refer to sources by number only. A sentence with no [number] has no source.',
      'A field that the answer does not state is null. A cost is a price to pay, never funding or revenue.',
      subject === undefined
        ? 'Suggest one node for each distinct thing. For one that the plan already has, use its name there.'
        : 'Put what the answer says of the item itself in "subject", and its parts, options or risks in "suggestedNodes".',
      LANGUAGE_RULE,
      DATA_RULE,
    ]),
  );
}
