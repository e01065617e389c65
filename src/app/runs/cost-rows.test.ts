import { expect, it } from 'vitest';
import { DEFAULT_PRICES } from '../../providers/prices';
import type { Run } from '../../research/run';
import { costRows } from './cost-rows';

function step(id: string, group: string | undefined, ...tools: string[]) {
  const usage = { inputTokens: 10, outputTokens: 0, searches: 0 };
  const calls = tools.map((tool) => ({ tool, provider: 'gemini', model: '', usage }));
  return { id, title: 'Find', group, calls };
}

function rowsOf(steps: ReturnType<typeof step>[], groupOf?: Parameters<typeof costRows>[2]) {
  const rows = costRows({ createdAt: 0, steps } as Run, DEFAULT_PRICES, groupOf);
  return [...rows.steps, ...rows.tools].map(({ name, cost }) => `${name} ${cost.inputTokens}`);
}

it('sums each group over its steps, and each tool over the run', () => {
  const steps = [
    step('a', 'Drill', 'search', 'structure'),
    step('b', undefined, 'structure'),
    step('c', 'Drill', 'search'),
    step('d', 'Pump'),
  ];
  expect(rowsOf(steps)).toEqual([
    'Drill 30',
    'Find: search 10',
    'Find: structure 10',
    'Find: search 10',
    'Find: structure 10',
    'Search total 20',
    'Structure total 20',
  ]);
});

it('keeps two items of one name apart', () => {
  const steps = [step('a', 'Drill', 'search'), step('b', 'Drill', 'search')];
  const rows = rowsOf(steps, ({ id }) => ({ id, name: 'Drill' }));
  expect(rows.filter((row) => row.startsWith('Drill'))).toEqual(['Drill 10', 'Drill 10']);
});

it('gives a lone step by its tools alone', () => {
  expect(rowsOf([step('a', undefined, 'search', 'structure')])).toEqual([
    'search 10',
    'structure 10',
  ]);
});
