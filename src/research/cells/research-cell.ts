import * as v from 'valibot';
import { lastingAddressOf } from '../../evidence/links';
import { formatValue } from '../../fields/values';
import type { FieldEvidence } from '../../tree/node';
import type { StepContext } from '../context';
import type { Finding } from '../report';
import { guessValue } from '../steps/local-values';
import { isCited, NumberedAnswer } from '../steps/numbered-answer';
import type { PlanContext } from '../steps/plan-context';
import {
  bullets,
  DATA_RULE,
  LANGUAGE_RULE,
  NOTHING_FOUND_REPLY,
  paragraphs,
  SHORT_SENTENCES_RULE,
  tagged,
} from '../steps/prompts';
import { asUnread, isQuoted, quoteValue, standsThere } from '../steps/quote-value';
import { SELECT_RULES, valueReference, wordsWanted } from '../steps/selection';
import { NOTHING_FOUND, type Verdict, verdictOf } from '../steps/verdict';
import type { Cell } from './cell';

export interface CellResult extends Verdict {
  readonly cell: Cell;
  /** Absent when no cited sentence states a value. */
  readonly evidence?: FieldEvidence;
  /** The value starts unticked, with this reason. */
  readonly doubt?: string;
  /** The sentence that the model pointed at, when no cited value could be read from it. */
  readonly notEntered?: Finding;
}

const valueSchema = v.object({ value: v.nullable(valueReference) });

function searchInstructions({ today }: PlanContext): string {
  return paragraphs(
    `You look up one fact on the web, for one row of a project plan. Today is ${today}.`,
    bullets([
      'Search before you answer, and prefer the current figure from a primary source.',
      'Answer in prose, in three sentences at most. The first names the item and gives the answer, with its unit or currency. Open a yes-or-no answer with "Yes," or "No,".',
      SHORT_SENTENCES_RULE,
      'Do not estimate, and do not answer for a different item.',
      `If no source states it, reply with exactly this, untranslated: ${NOTHING_FOUND_REPLY}`,
      LANGUAGE_RULE,
      DATA_RULE,
    ]),
  );
}

/** Only the source of a value can say that it has changed. */
function earlierFinding({ earlier }: Cell): string | undefined {
  if (!earlier) return undefined;
  const { value, source, researched } = earlier;
  const lines = [
    `Value: ${formatValue(value)}`,
    `Source: ${lastingAddressOf(source) || source.title}`,
    `Found on: ${researched}`,
  ];
  return paragraphs(
    'This was looked up before. Check that source first, and answer with what it states today, ' +
      'in the same unit. Turn to another source only if it no longer states one. ' +
      'The earlier value may be out of date: give it only if you find it there again.',
    tagged('earlier', lines.join('\n')),
  );
}

/** What an answer gives for a cell. `null` is the model's "not stated", which is final. */
async function readValue(
  step: StepContext,
  numbered: NumberedAnswer,
  cell: Cell,
  context: PlanContext,
): Promise<Pick<CellResult, 'evidence' | 'doubt' | 'notEntered'> | null> {
  const pointsAtWords = v.check(
    ({ value }: v.InferOutput<typeof valueSchema>) => !value || standsThere(numbered, value),
    'Those words do not stand in that sentence. Copy them exactly, or give null.',
  );
  const { value: reply } = await step.structure({
    name: 'value',
    schema: v.pipe(valueSchema, pointsAtWords),
    instructions: paragraphs(
      `Point at the answer to the question: ${wordsWanted(cell.field)}. ` +
        'The value is null unless a sentence states it for this very item.',
      bullets(SELECT_RULES),
    ),
    prompt: paragraphs(tagged('question', cell.question), numbered.forPrompt()),
  });
  if (!reply) return guessed(numbered, cell, context);
  const sentence = reply.value && numbered.sentence(reply.value.sentence);
  if (!reply.value || !sentence) return null;
  const found = quoteValue(numbered, reply.value, cell, context);
  if (isQuoted(found) && found.evidence) return { evidence: found.evidence, doubt: found.doubt };
  const doubt = isQuoted(found) ? found.doubt : found.problem;
  const { text: detail, sources } = sentence;
  return { notEntered: { topic: cell.question, detail, sources, doubt, stepId: step.id } };
}

/** An answer that no model read may well hold the value, so it never counts as "Not found". */
function guessed(
  numbered: NumberedAnswer,
  cell: Cell,
  context: PlanContext,
): Pick<CellResult, 'evidence' | 'doubt'> {
  const reference = guessValue(numbered, numbered.sentences.filter(isCited), cell, context);
  const found = reference && quoteValue(numbered, reference, cell, context);
  if (!found || !isQuoted(found) || !found.evidence) return {};
  return { evidence: found.evidence, doubt: asUnread(found).doubt };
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
    prompt: paragraphs(
      background && tagged('plan', background),
      earlierFinding(cell),
      tagged('question', cell.question),
    ),
  });
  const verdict = verdictOf(found);
  if (found.problem) return { ...verdict, cell };

  const isCitedAnswer = verdict.status === 'complete';
  const read =
    isCitedAnswer && (await readValue(step, new NumberedAnswer(found.answer), cell, context));
  if (read) {
    if (read.evidence) step.note('Read from a cited sentence.', read.evidence);
    step.conclude({ message: read.evidence ? formatValue(read.evidence.value) : 'Not entered' });
    return { status: 'complete', cell, ...read };
  }
  if (verdict.status === 'unsourced') step.note(`No value was taken. ${verdict.message}`);
  step.conclude({ message: 'Not found' });
  return { ...NOTHING_FOUND, cell };
}
