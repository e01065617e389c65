// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { planningScenario, weeksFor } from '../../../test/scenarios/planning';
import { pointAt } from '../../../test/scenarios/selecting';
import { totalOf, usd } from '../../../test/support/cafe';
import { accept, planOf } from '../../../test/support/plans';
import { requestFor, runFor, useRuns } from '../../../test/support/runs';
import { withReply } from '../../research/run-changes';
import { QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { refreshWorkflow } from './workflow';

const runs = useRuns();
const source = {
  url: 'https://catalogue.example/old',
  title: 'Old',
  domain: 'catalogue.example',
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

describe('a unit price', () => {
  const OLD = { ...usd(90), low: 55, per: 'm²' };
  const [SAME_SITE, OTHER_SITE] = [
    'https://shop.catalogue.example/tiles',
    'https://rival.example/',
  ];
  const found = (value, from = source) => ({
    value,
    question: 'Cost of Tiles',
    quote: '',
    source: from,
    researched: '2026-01-01',
  });

  async function refresh(words: string, sources: string[], from = source) {
    const project = planOf(['Tiles'], {
      Tiles: {
        fields: { [QUANTITY.key]: '10 m²', [UNIT_PRICE.key]: OLD, vendor: 'Harlow' },
        evidence: { [UNIT_PRICE.key]: found(OLD, from), vendor: found('Harlow') },
      },
    });
    const asking = await plan(requestFor('', { tree: project }));
    runs.standIn.respond((request) =>
      request.kind === 'structure'
        ? { json: { value: pointAt(request, words) } }
        : { prose: [{ text: `Tiles cost ${words} in December 2026.`, sources }] },
    );
    const done = await runs.finish(refreshWorkflow, withReply(asking, asking.question?.data));
    await accept(project, done);
    const listed = done.report.sections.map(
      ({ title, findings }) => `${title}: ${findings[0].topic}`,
    );
    const { researched } = project.get('Tiles').evidence[UNIT_PRICE.key];
    return { project, done, outcome: [listed, totalOf(project), researched] };
  }

  it('is asked of its source with its old value, and the prose beside it is not asked', async () => {
    await refresh('$55–$90 per m²', [SAME_SITE]);
    expect(runs.sent('search').map(({ prompt }) => prompt)).toEqual([
      expect.stringMatching(
        /Check that source first.*\$55–\$90\/m²\nSource: https:\/\/catalogue.example\/old/s,
      ),
    ]);
  });

  it('names the site behind a link that expires', async () => {
    const url = 'https://vertexaisearch.cloud.google.com/grounding-api-redirect/abc';
    const { outcome } = await refresh('$60–$95 per m²', [SAME_SITE], { ...source, url });
    expect(runs.sent('search')[0].prompt).toContain('Source: catalogue.example\n');
    expect(outcome[1]).toBe('$950');
  });

  it.each([[[SAME_SITE]], [[OTHER_SITE, SAME_SITE]]])(
    'changes when %s says so',
    async (sources) => {
      expect((await refresh('$60–$95 per m²', sources)).outcome).toEqual([
        ['Changed: Unit price of Tiles: $55–$90/m² → $60–$95/m²'],
        '$950',
        '2026-12-25',
      ]);
    },
  );

  it('changes when only the low end of its range does', async () => {
    const { project } = await refresh('$70–$90 per m²', [SAME_SITE]);
    expect(project.get('Tiles').fields[UNIT_PRICE.key]).toEqual({ ...OLD, low: 70 });
  });

  it.each([SAME_SITE, OTHER_SITE])('only gets a new date when %s repeats it', async (site) => {
    expect((await refresh('$55–$90 per m²', [site])).outcome).toEqual([[], '$900', '2026-12-25']);
  });

  it("stays as it is, and as old, until another source's value is ticked", async () => {
    const { project, done, outcome } = await refresh('$120 per m²', [OTHER_SITE]);
    expect(outcome).toEqual([
      ['From another source: Unit price of Tiles: $55–$90/m²; another source says $120/m²'],
      '$900',
      '2026-01-01',
    ]);
    expect(project.get('Tiles').sources).toEqual([]);
    const [{ key }] = done.report.proposal.suggestions;
    await accept(project, done, { ticks: { [`${key}:${UNIT_PRICE.key}`]: true } });
    expect(totalOf(project)).toBe('$1,200');
  });
});
