// @vitest-environment node
import { expect, it } from 'vitest';
import { planningScenario, weeksFor } from '../../../test/scenarios/planning';
import { accept, planOf } from '../../../test/support/plans';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { withReply } from '../../research/run-changes';
import { refreshWorkflow } from './workflow';

const runs = useRuns();
const source = {
  url: 'https://old.example/',
  title: 'Old',
  domain: 'old.example',
  retrieved: '2026-01-01',
};

function researched(name: string, value: string, date: string, now = value) {
  const evidence = { value, question: `Lead time of ${name}`, quote: '', source, researched: date };
  return { fields: { leadTime: now }, evidence: { leadTime: evidence } };
}

const tree = () =>
  planOf(['Inverters', 'Cables', 'Racks', 'Meters'], {
    Inverters: researched('Inverters', '2 weeks', '2026-09-25'),
    Cables: researched('Cables', `${weeksFor('Cables')} Weeks`, '2026-01-01'),
    Racks: researched('Racks', '2 weeks', '2026-01-01', '3 weeks'),
    Meters: researched('Meters', '2 weeks', '2026-09-26'),
  });

function plan(request) {
  runs.standIn.respond(planningScenario);
  return runs.finish(refreshWorkflow, runFor(refreshWorkflow, request));
}

it('plans the values past 90 days, but not one that the user edited', async () => {
  const { question } = await plan(requestFor('', { tree: tree() }));
  expect(question?.items).toEqual(['Lead time of Inverters', 'Lead time of Cables']);
});

it('plans every researched value when none is stale', async () => {
  const { question } = await plan(
    requestFor('', { tree: tree(), settings: () => ({ staleAfterDays: 999 }) }),
  );
  expect(question?.searches).toBe(3);
});

it('shows only what changed, replaces only its own values, and renews the rest', async () => {
  const project = tree();
  const asking = await plan(requestFor('', { tree: project }));
  const rows = asking.question?.data.rows.map((row) => ({
    ...row,
    ticked: row.label !== 'Lead time of Meters',
  }));
  const done = await runs.finish(refreshWorkflow, withReply(asking, { rows }));
  expect(done.report?.sections[0].findings.map(({ topic }) => topic)).toEqual([
    `Lead time of Inverters: 2 weeks → ${weeksFor('Inverters')} weeks`,
    `Lead time of Racks: 3 weeks → ${weeksFor('Racks')} weeks`,
  ]);

  await accept(project, done);
  expect(project.get('Inverters')?.fields.leadTime).toBe(`${weeksFor('Inverters')} weeks`);
  expect(project.get('Racks')?.fields.leadTime).toBe('3 weeks');
  expect(project.get('Cables')?.evidence?.leadTime.researched).toBe('2026-12-25');
});

it('keeps a value that the user edited while it ran', async () => {
  const project = tree();
  const asking = await plan(requestFor('', { tree: project }));
  const done = await runs.finish(refreshWorkflow, withReply(asking, asking.question?.data));
  const edited = planOf(['Inverters', 'Cables'], {
    Inverters: researched('Inverters', '2 weeks', '2026-09-25', '5 days'),
  });
  await accept(edited, done);
  expect(edited.get('Inverters')?.fields.leadTime).toBe('5 days');
});
