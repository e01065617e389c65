import * as v from 'valibot';
import type { StepContext } from '../../../research/context';
import { formatValue } from '../../../tree/format-value';
import type { FieldEvidence } from '../../../tree/node';
import { checkValue } from '../check-value';
import { sourceNumbers, valueFormat } from '../digest';
import { Ledger } from '../ledger';
import type { PlanContext } from '../plan-context';
import {
  bullets,
  DATA_RULE,
  LANGUAGE_RULE,
  NOTHING_FOUND_REPLY,
  paragraphs,
  tagged,
} from '../prompts';
import { NOTHING_FOUND, type Verdict, verdictOf } from '../verdict';
import type { Cell } from './cell';
import { type LocalReading, readLocally } from './read-locally';

export interface CellResult extends Verdict {
  readonly cell: Cell;
  /** Absent when no cited sentence states a value. */
  readonly evidence?: FieldEvidence;
}

const valueSchema = v.object({
  value: v.nullable(v.union([v.string(), v.number()])),
  sources: sourceNumbers,
});

function searchInstructions({ today }: PlanContext): string {
  return paragraphs(
    `You look up one fact on the web, for one row of a project plan. Today is ${today}.`,
    bullets([
      'Search before you answer, and prefer the current figure from a primary source.',
      'Answer in prose, in three sentences at most. The first names the item and gives the answer, with its unit or currency. Open a yes-or-no answer with "Yes," or "No,".',
      'Do not estimate, and do not answer for a different item.',
      `If no source states it, reply with exactly this, untranslated: ${NOTHING_FOUND_REPLY}`,
      LANGUAGE_RULE,
      DATA_RULE,
    ]),
  );
}

async function readValueFrom(
  step: StepContext,
  ledger: Ledger,
  cell: Cell,
  context: PlanContext,
): Promise<LocalReading | null> {
  // A plain first sentence needs no second call, which halves the time and the bill.
  const plain = readLocally(ledger, cell, context, true);
  if (plain) return plain;
  const { value: reply } = await step.structure({
    name: 'value',
    schema: valueSchema,
    instructions: paragraphs(
      `Read the answer to the question out of the text. Write the value like this: ${valueFormat(cell.field)}.`,
      'The value is null unless a sentence with a [number] states it for this very item. Never estimate or convert.',
      LANGUAGE_RULE,
      DATA_RULE,
    ),
    prompt: paragraphs(tagged('question', cell.question), ledger.forPrompt()),
  });
  if (!reply) return readLocally(ledger, cell, context, false);
  return reply.value === null ? null : { value: String(reply.value), sources: reply.sources };
}

/** One search for one value. "Not found" is an answer; a value that no cited sentence holds is not. */
export async function researchCell(
  step: StepContext,
  cell: Cell,
  context: PlanContext,
): Promise<CellResult> {
  const project = context.place && `Project: ${context.place.project}`;
  const background = [project, cell.background].filter(Boolean).join('\n');
  const found = await step.search({
    query: cell.question,
    instructions: searchInstructions(context),
    prompt: paragraphs(background && tagged('plan', background), tagged('question', cell.question)),
  });
  const verdict = verdictOf(found);
  if (found.problem) return { ...verdict, cell };

  const ledger = new Ledger(found.answer);
  const reading =
    verdict.status === 'complete' ? await readValueFrom(step, ledger, cell, context) : null;
  const { field, name: subject, question } = cell;
  const checked =
    reading &&
    checkValue(
      ledger,
      { field, subject, question, text: reading.value, numbers: reading.sources },
      context,
    );
  if (checked && 'evidence' in checked) {
    step.note('Read from a cited sentence.', checked.evidence);
    step.conclude({ message: formatValue(checked.value) });
    return { status: 'complete', cell, evidence: checked.evidence };
  }
  if (checked)
    step.note(
      `Dropped "${reading?.value}". ${'doubt' in checked ? checked.doubt : checked.unreadable}`,
    );
  if (verdict.status === 'unsourced') step.note(`No value was taken. ${verdict.message}`);
  step.conclude({ message: 'Not found' });
  return { ...NOTHING_FOUND, cell };
}
