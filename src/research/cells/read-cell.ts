import * as v from 'valibot';
import { pause } from '../../common/pause';
import { locatePrices } from '../../evidence/locate-figures';
import type { FieldEvidence } from '../../tree/node';
import type { StepContext } from '../context';
import type { Finding } from '../report';
import { withConditions } from '../steps/conditions';
import { furtherWarning } from '../steps/further-figures';
import { guessValue } from '../steps/local-values';
import { isCited, type NumberedAnswer } from '../steps/numbered-answer';
import type { PlanContext } from '../steps/plan-context';
import { bullets, paragraphs, tagged } from '../steps/prompts';
import {
  asUnread,
  isQuoted,
  type QuotedValue,
  quoteValue,
  standsThere,
} from '../steps/quote-value';
import {
  qualifiedReference,
  SELECT_RULES,
  type ValueReference,
  valueReference,
  wordsWanted,
} from '../steps/selection';
import type { Cell } from './cell';

/** What an answer gives for a cell. */
export interface CellValue {
  /** Absent when no cited sentence states a value. */
  readonly evidence?: FieldEvidence;
  /** The value starts unticked, with this reason. */
  readonly doubt?: string;
  readonly remark?: QuotedValue['remark'];
  readonly isForAll?: QuotedValue['isForAll'];
  /** The sentence that the model pointed at, when no cited value could be read from it. */
  readonly notEntered?: Finding;
}

const LONGEST_AT_ONCE = 1000;

const valueSchema = v.object({ value: v.nullable(qualifiedReference) });
const formerSchema = v.object({ value: v.nullable(valueReference) });

/** `rivals` are the numbers of the sentences that give this field for other offers. */
export function valueAt(
  step: StepContext,
  numbered: NumberedAnswer,
  reference: ValueReference,
  cell: Cell,
  context: PlanContext,
  rivals: readonly number[] = [],
): CellValue {
  const found = quoteValue(numbered, reference, cell, context);
  if (isQuoted(found) && found.evidence) {
    const { remark, isForAll, further = [] } = found;
    const company = { isOneSubject: true, rivals, today: context.today, needed: cell.needed };
    const { evidence, warning } = withConditions(numbered, found, reference, company);
    const doubts = [found.doubt, furtherWarning(further), warning].filter(Boolean);
    return { evidence, doubt: doubts.join(' ') || undefined, remark, isForAll };
  }
  const doubt = isQuoted(found) ? found.doubt : found.problem;
  const { text: detail = '', sources = [] } = numbered.sentence(reference.sentence) ?? {};
  return { notEntered: { topic: cell.question, detail, sources, doubt, stepId: step.id } };
}

/** As `valueAt`, in tasks of its own where the sentence is a long list. */
export async function valueInSlices(...wanted: Parameters<typeof valueAt>): Promise<CellValue> {
  const [, numbered, reference, , { marketCurrency }] = wanted;
  const { text = '' } = numbered.sentence(reference.sentence) ?? {};
  if (text.length > LONGEST_AT_ONCE) {
    // What these find is remembered.
    for (const currency of [undefined, marketCurrency]) {
      await pause();
      locatePrices(text, currency);
    }
    await pause();
  }
  return valueAt(...wanted);
}

/** `null` is the model's "not stated", which is final, and `undefined` no usable reply. */
export async function readValue(
  step: StepContext,
  numbered: NumberedAnswer,
  cell: Cell,
  context: PlanContext,
): Promise<CellValue | null | undefined> {
  const pointsAtWords = v.check(
    ({ value }: v.InferOutput<typeof valueSchema>) => !value || standsThere(numbered, value),
    'Those words do not stand in that sentence. Copy them exactly, or give null.',
  );
  const { value: reply } = await step.structure({
    name: 'value',
    schema: v.pipe(valueSchema, pointsAtWords),
    formerSchema,
    instructions: paragraphs(
      `Point at the answer to the question: ${wordsWanted(cell.field)}. ` +
        'The value is null unless a sentence states it for this very item.',
      bullets(SELECT_RULES),
    ),
    prompt: paragraphs(tagged('question', cell.question), numbered.forPrompt()),
  });
  if (!reply) return undefined;
  return reply.value && valueInSlices(step, numbered, reply.value, cell, context);
}

/** An answer that no model read may well hold the value, so it never counts as "Not found". */
export function guessed(numbered: NumberedAnswer, cell: Cell, context: PlanContext): CellValue {
  const reference = guessValue(numbered, numbered.sentences.filter(isCited), cell, context);
  const found = reference && quoteValue(numbered, reference, cell, context);
  if (!found || !isQuoted(found) || !found.evidence) return {};
  return { evidence: found.evidence, doubt: asUnread(found).doubt };
}
