import { formatMeasure } from '../../../research/measure';
import type { Run } from '../../../research/run';
import { lettersOf } from '../../../text/fold';
import { isBrandRun } from '../workflow';
import { type Case, isSearched } from './cases';
import { findingsOf, trustedRatioOf, validationRateOf } from './measures';

export interface Check {
  /** What was expected. */
  readonly label: string;
  readonly passed: boolean;
}

const holds = (text: string, words: string): boolean =>
  text.toLowerCase().includes(words.toLowerCase());

function reportChecks(
  run: Run,
  { expected, leastValidationRate, leastTrustedRatio }: Case,
): Check[] {
  const subject = isBrandRun(run) ? run.report?.detail?.subject : undefined;
  const evidence = findingsOf(run)
    .map(({ detail }) => detail)
    .join('\n');
  const isNamed = (name: string | undefined, wanted: string | null): boolean =>
    lettersOf(name ?? '') === lettersOf(wanted ?? '');
  const atLeast = (name: string, value: number | null, least: number): Check => ({
    label: `${name} of ${formatMeasure(least, 'share')} or more`,
    passed: (value ?? 0) >= least,
  });
  return [
    { label: `Brand ${expected.brand}`, passed: isNamed(subject?.brand, expected.brand) },
    { label: `Metric ${expected.metric}`, passed: isNamed(subject?.metric, expected.metric) },
    ...expected.findings.map((words) => ({
      label: `A finding on ${words.join(' or ')}`,
      passed: words.some((word) => holds(evidence, word)),
    })),
    ...(expected.forbidden ?? []).map((word) => ({
      label: `No mention of ${word}`,
      passed: !holds(JSON.stringify(run.report ?? ''), word),
    })),
    atLeast('Validation rate', validationRateOf(run), leastValidationRate),
    atLeast('Trusted ratio', trustedRatioOf(run), leastTrustedRatio),
  ];
}

/** Holds a run, and the questions that it asked on the way, against its case. */
export function checksOf(run: Run, asked: readonly string[], testCase: Case): Check[] {
  const { asks = [] } = testCase.expected;
  const questions = {
    label: asks.length > 0 ? `Asks “${asks.join('”, then “')}”` : 'Starts at once',
    passed:
      asked.length === asks.length && asks.every((words, at) => holds(asked[at] ?? '', words)),
  };
  if (isSearched(testCase)) return [questions, ...reportChecks(run, testCase)];
  return [questions, { label: 'Sends nothing', passed: run.steps.length === 0 }];
}
