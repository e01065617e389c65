import { CASES } from '../../src/features/brand/suite/cases';
import { lettersOf } from '../../src/text/fold';
import { between, brandScenario } from '../../test/scenarios/brand';
import type { Handler } from '../../test/stand-in';

const SOURCE = 'https://news.example/made-up';

/**
 * The brand scenario, with one search answering from the case's own expected findings. Accuracy
 * then tells whether the pipeline carries a cited fact through to the report.
 */
export const playCases: Handler = (request) => {
  if (!between('search', request).startsWith('Television campaign')) return brandScenario(request);
  const brand = /^Brand: (.+)$/m.exec(between('subject', request))?.[1] ?? '';
  const found = CASES.find(({ expected }) => lettersOf(expected.brand ?? '') === lettersOf(brand));
  const subjects = found?.expected.findings.map(([words]) => words) ?? [];
  return {
    prose: [
      {
        text: `Reports on ${brand} mention ${subjects.join(' and ')}. This likely helped it.`,
        sources: [SOURCE],
      },
    ],
  };
};
