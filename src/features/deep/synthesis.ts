import * as v from 'valibot';
import type { StepContext } from '../../research/context';
import type { Finding } from '../../research/report';
import { shortName } from '../../research/steps/names';
import { isCited } from '../../research/steps/numbered-answer';
import { bullets, DATA_RULE, paragraphs, tagged } from '../../research/steps/prompts';
import { described, sentenceNumbers } from '../../research/steps/selection';
import { standsIn } from '../../research/steps/stands-in';
import type { Branch } from './follow-up';
import type { Disagreement } from './merge-branches';

/** A cited sentence of one of the answers. */
export type Statement = Pick<Finding, 'detail' | 'sources'>;

export interface Synthesis {
  readonly summary: readonly Statement[];
  readonly disagreements: readonly Disagreement[];
}

const MOST_FINDINGS = 300;
const MOST_SUMMARY_SENTENCES = 5;

const synthesisSchema = v.object({
  summary: sentenceNumbers,
  disagreements: v.optional(
    v.array(
      v.object({
        about: described(v.string(), 'A few words of one of those sentences.'),
        sentences: sentenceNumbers,
      }),
    ),
    [],
  ),
});

/** The first cited sentence of each sub-question's own summary or, failing that, of its findings. */
export function summaryOfBranches(branches: readonly Branch[]): Statement[] {
  const openings = branches.flatMap(({ results }) => {
    const gist = results.flatMap((result) => result.gist).filter(isCited);
    const findings = results.flatMap((result) => result.findings).filter(({ doubt }) => !doubt);
    return [...gist.map(({ text, sources }) => ({ detail: text, sources })), ...findings].slice(
      0,
      1,
    );
  });
  const distinct = new Map(openings.map((statement) => [statement.detail, statement]));
  return [...distinct.values()].slice(0, MOST_SUMMARY_SENTENCES);
}

/** Has a model pick, by number, the findings that sum up the rest and those that disagree. */
export async function synthesise(
  step: StepContext,
  topic: string,
  branches: readonly Branch[],
): Promise<Synthesis> {
  const findings = branches
    .flatMap(({ results }) => results.flatMap((result) => result.findings))
    .filter(({ doubt }) => !doubt)
    .slice(0, MOST_FINDINGS);
  const lines = findings.map(({ topic: about, detail }, index) =>
    detail.includes(about) ? `[${index + 1}] ${detail}` : `[${index + 1}] (${about}) ${detail}`,
  );
  const { value } = await step.structure({
    name: 'synthesis',
    schema: synthesisSchema,
    instructions: bullets([
      'As the summary, select the three to five numbered sentences that best answer the question. The reader is shown them as they are, in their own language, so each must stand alone.',
      'Where sentences give different values for the same fact, list their numbers as a disagreement.',
      DATA_RULE,
    ]),
    prompt: paragraphs(tagged('question', topic), tagged('answer', lines.join('\n'))),
  });
  step.conclude({ status: 'completed', message: undefined });

  const numbered = (numbers: readonly number[]): Finding[] =>
    [...new Set(numbers)].flatMap((number) => findings[number - 1] ?? []);
  const disagreements = (value?.disagreements ?? []).flatMap(({ about, sentences }) => {
    const sides = numbered(sentences);
    if (new Set(sides.map(({ detail }) => detail)).size < 2) return [];
    const name = shortName(about);
    const isWritten = sides.some((side) => standsIn(name, `${side.topic}\n${side.detail}`));
    return { about: isWritten ? name : '', sides };
  });
  const summary = numbered(value?.summary ?? []).slice(0, MOST_SUMMARY_SENTENCES);
  return { summary: summary.length > 0 ? summary : summaryOfBranches(branches), disagreements };
}
