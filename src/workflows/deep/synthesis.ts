import * as v from 'valibot';
import { clip } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import type { StepContext } from '../../research/context';
import type { Finding } from '../../research/report';
import { cleaned } from '../shared/names';
import { bullets, DATA_RULE, LANGUAGE_RULE, paragraphs, tagged } from '../shared/prompts';
import { sharesTerm } from '../shared/terms';
import type { Branch } from './follow-up';
import type { Disagreement } from './merge-branches';

export interface Synthesis {
  readonly summary: string;
  readonly disagreements: readonly Disagreement[];
}

const MOST_FINDINGS = 200;
const SENTENCES_WITHOUT_MODEL = 4;

const synthesisSchema = v.object({
  summary: v.string(),
  disagreements: v.optional(
    v.array(v.object({ about: v.string(), findings: v.array(v.number()) })),
    [],
  ),
});

/** The first sentence of each answered sub-question's own, checked, summary. */
export function summaryOfBranches(branches: readonly Branch[]): string {
  const sentences = branches
    .flatMap(({ results }) => results.find(({ status }) => status === 'complete')?.summary ?? [])
    .map((summary) => summary.split(/(?<=[a-z\d)]{2}[.!?]) (?=\p{Lu})|(?<=。)/u)[0]);
  return [...new Set(sentences)].slice(0, SENTENCES_WITHOUT_MODEL).join(' ');
}

/** Sums up the cited findings. The model points at disagreements by number, so it invents no side. */
export async function synthesise(
  step: StepContext,
  topic: string,
  branches: readonly Branch[],
): Promise<Synthesis> {
  const findings = branches
    .flatMap(({ results }) => results.flatMap((result) => result.findings))
    .filter(({ sources }) => sources.length > 0)
    .slice(0, MOST_FINDINGS);
  const lines = findings.map(({ topic: about, detail }) => clip(`${about}: ${detail}`, 400));
  const { value } = await step.structure({
    name: 'synthesis',
    schema: synthesisSchema,
    instructions: bullets([
      'Sum up the numbered findings in three to five sentences that answer the question. Use nothing else, and copy figures exactly.',
      'Where findings give different values for the same fact, list their numbers as a disagreement.',
      LANGUAGE_RULE,
      DATA_RULE,
    ]),
    prompt: paragraphs(
      tagged('question', topic),
      tagged('findings', lines.map((line, index) => `[${index + 1}] ${line}`).join('\n')),
    ),
  });
  step.conclude({ status: 'completed', message: undefined });

  const summary = cleaned(value?.summary ?? '');
  const missing = unsupportedFigures(summary, [topic, ...lines].join('\n'));
  if (missing.length > 0)
    step.note(`The summary was replaced: no finding holds ${missing.join(', ')}.`, summary);
  const isOnTopic = sharesTerm(summary, lines.join('\n'));
  const sidesOf = (numbers: readonly number[]): Finding[] =>
    [...new Set(numbers)].flatMap((number) => findings[number - 1] ?? []);
  const disagreements = (value?.disagreements ?? [])
    .map(({ about, findings: numbers }) => ({
      about: clip(cleaned(about), 120),
      sides: sidesOf(numbers),
    }))
    .filter(({ sides }) => new Set(sides.map(({ detail }) => detail)).size > 1);
  return {
    summary: isOnTopic && missing.length === 0 ? summary : summaryOfBranches(branches),
    disagreements,
  };
}
