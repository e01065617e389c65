// @vitest-environment node
import { expect, it } from 'vitest';
import { usualKeys } from '../src/app/fields/usual-fields';
import { newProject } from '../src/app/workspace/manage';
import { guideFor } from '../src/tree/pattern-guides';
import { COMMON_FIELDS, fieldsOf, isScheduleField, PATTERNS } from '../src/tree/patterns';
import { useApp } from './support/app';

const { openApp } = useApp();

async function startFrom(pattern: string) {
  const { app } = await openApp('gemini');
  newProject(app, 'Plan', pattern, true);
  const project = app.project.value;
  const row = (name) => [...project.tree.nodes()].find((node) => node.name === name);
  return {
    set: (name, field, text) => window.treebeard.setField(row(name).id, field, text),
    usual: (name) => [...new Set(usualKeys(project, row(name)))].sort(),
    project,
  };
}

it.each(PATTERNS)('$key suggests a few of its fields, and none that brings dates', (pattern) => {
  const offered = fieldsOf({ pattern: pattern.key, currency: 'USD' })
    .filter((field) => !isScheduleField(field))
    .map(({ key }) => key);
  const levels = Object.values(guideFor(pattern.key).usualFields);
  expect(offered).toEqual(expect.arrayContaining(levels.flat()));
  expect(Math.max(...levels.map((keys) => keys.length))).toBeLessThanOrEqual(5);
  const isAboutMoney = pattern.fields.some(({ type }) => type === 'money');
  const buys = COMMON_FIELDS.some(({ key }) => levels.flat().includes(key));
  expect(levels.flat().includes(pattern.totalField)).toBe(isAboutMoney);
  expect(buys && !isAboutMoney).toBe(false);
});

it.each(['generic', 'capex', 'event', 'roadmap', 'strategy', 'thesis'])(
  'starts %s with rows that hold no figure',
  async (pattern) => {
    const { project } = await startFrom(pattern);
    expect(project.tree.size).toBeGreaterThan(10);
    expect([...project.tree.nodes()].flatMap(({ fields }) => Object.keys(fields))).toEqual([]);
  },
);

it('adds no starter rows to a project that a script makes', async () => {
  await openApp('gemini');
  const phases = [{ name: 'Kitchen', items: [] }];
  await window.treebeard.importAnalyzedTree({ projectName: 'Cafe', phases }, 'capex', false);
  expect(window.treebeard.outline().children.map(({ name }) => name)).toEqual(['Kitchen']);
});

it('suggests what the rows beside a row fill, and not what rows elsewhere do', async () => {
  const { set, usual } = await startFrom('capex');
  expect(usual('Main equipment')).toEqual(['cost', 'pmStatus', 'vendor']);
  set('Permits', 'Valuation impact', 'Unlocks the next round');
  set('Contingency', 'Owner', 'Finance');
  expect(usual('Site survey')).toContain('valuationImpact');
  expect(usual('Main equipment')).toEqual(['cost', 'pmStatus', 'vendor']);
  expect(usual('Build')).toEqual(['cost']);
});

it('brings quantities and dates to every item once the plan has them', async () => {
  const { set, usual } = await startFrom('capex');
  set('Site survey', 'Cost', '$900/mo');
  set('Permits', 'Cost', '3 x $100');
  set('Permits', 'Duration', '3 weeks');
  set('Contingency', 'Cost', '10%');
  expect(usual('Main equipment')).toEqual(
    expect.arrayContaining(['line_quantity', 'line_price', 'work_duration', 'leadTime']),
  );
  expect(usual('Site survey')).toContain('line_term');
  expect(usual('Permits')).not.toContain('line_term');
  expect([usual('Build'), usual('Contingency')]).toEqual([['cost'], ['cost']]);
});

it('asks no vendor, cost or lead time of a chapter, even in a scheduled thesis', async () => {
  const { set, usual } = await startFrom('thesis');
  set('Background', 'Duration', '2 weeks');
  expect(usual('Results')).toEqual([
    'draftStatus',
    'keyArgument',
    'targetWordCount',
    'wordCount',
    'work_duration',
  ]);
});
