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
import { isProperName, subjectOf } from '../split-prose';
import { Subjects } from '../subjects';
import { sharesTerm } from '../terms';
import { NOTHING_FOUND, type Verdict, verdictOf } from '../verdict';
import { CLAUSE_BREAK } from '../vocabulary';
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

/** The proper names that the answer's sentences are about, beside a row that it also names. */
function otherThingsIn(ledger: Ledger, name: string): string[] {
  const subjects = ledger.entries
    .flatMap(({ claim }) => claim.text.split(CLAUSE_BREAK))
    .map((clause) => subjectOf(clause.replace(/^(while|whereas|and|but) /, '')))
    .filter(isProperName);
  const others = subjects.filter((subject) => !sharesTerm(subject, name));
  return others.length < subjects.length ? others : [];
}

type Reading = Pick<LocalReading, 'value' | 'sources'>;

/** The model's reading, then the local one in case that is no use. */
async function readingsOf(
  step: StepContext,
  ledger: Ledger,
  cell: Cell,
  local: LocalReading | null,
): Promise<Reading[]> {
  // A plain first sentence needs no second call, which halves the time and the bill.
  if (local?.isPlain) return [local];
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
  // Against the model's "not stated", only a sentence that names the row counts.
  if (reply?.value === null) return local?.isOwn ? [local] : [];
  const byModel = reply && { value: String(reply.value), sources: reply.sources };
  return [byModel, local].filter((reading) => reading !== null);
}

async function evidenceIn(
  step: StepContext,
  ledger: Ledger,
  cell: Cell,
  context: PlanContext,
): Promise<FieldEvidence | undefined> {
  const { field, name, question } = cell;
  const passages = new Subjects(ledger, [name, ...otherThingsIn(ledger, name)]).passagesOf(name);
  const local = readLocally(ledger, passages, field, context);
  for (const { value: text, sources: numbers } of await readingsOf(step, ledger, cell, local)) {
    const checked = checkValue(ledger, { field, text, passages, numbers, question }, context);
    if (!checked) continue;
    if ('evidence' in checked) return checked.evidence;
    step.note(`Dropped "${text}". ${'doubt' in checked ? checked.doubt : checked.unreadable}`);
  }
  return undefined;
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
  const evidence =
    verdict.status === 'complete' ? await evidenceIn(step, ledger, cell, context) : undefined;
  if (evidence) {
    step.note('Read from a cited sentence.', evidence);
    step.conclude({ message: formatValue(evidence.value) });
    return { status: 'complete', cell, evidence };
  }
  if (verdict.status === 'unsourced') step.note(`No value was taken. ${verdict.message}`);
  step.conclude({ message: 'Not found' });
  return { ...NOTHING_FOUND, cell };
}
