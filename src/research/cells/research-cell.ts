import { lastingAddressOf } from '../../evidence/links';
import { formatValue } from '../../fields/values';
import type { StepContext } from '../context';
import { NumberedAnswer } from '../steps/numbered-answer';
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
import { NOTHING_FOUND, type Verdict, verdictOf } from '../steps/verdict';
import type { Cell } from './cell';
import { type CellValue, guessed, readValue } from './read-cell';
import { OFFER_RULE, type OfferValues, readOffer } from './read-offer';

export interface CellResult extends Verdict, CellValue, Partial<Pick<OfferValues, 'along'>> {
  readonly cell: Cell;
}

function searchInstructions({ today }: PlanContext, { along }: Cell): string {
  return paragraphs(
    `You look up one ${along ? 'offer' : 'fact'} on the web, for one row of a project plan. Today is ${today}.`,
    bullets([
      'Search before you answer, and prefer the current figure from a primary source.',
      along
        ? OFFER_RULE
        : 'Answer in prose, in three sentences at most. The first names the item and gives the answer, with its unit or currency. Open a yes-or-no answer with "Yes," or "No,".',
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
    instructions: searchInstructions(context, cell),
    prompt: paragraphs(
      background && tagged('plan', background),
      earlierFinding(cell),
      tagged('question', cell.question),
    ),
  });
  const verdict = verdictOf(found);
  if (found.problem) return { ...verdict, cell };

  const numbered = new NumberedAnswer(found.answer);
  const reader = cell.along ? readOffer : readValue;
  const reply = verdict.status === 'complete' ? await reader(step, numbered, cell, context) : null;
  const read = reply === undefined ? guessed(numbered, cell, context) : reply;
  if (read) {
    if (read.evidence) step.note('Read from a cited sentence.', read.evidence);
    step.conclude({ message: read.evidence ? formatValue(read.evidence.value) : 'Not entered' });
    return { status: 'complete', cell, ...read };
  }
  if (verdict.status === 'unsourced') step.note(`No value was taken. ${verdict.message}`);
  step.conclude({ message: 'Not found' });
  return { ...NOTHING_FOUND, cell };
}
