// @vitest-environment node
import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import type { App } from '../src/app/app';
import { fileToAppend, previewAppend } from '../src/app/files/append-file';
import { acceptProposal } from '../src/app/review/accept';
import { loadProject } from '../src/storage/load-project';
import { projectOf } from '../src/tree/tree';
import { closeApp, useApp } from './support/app';
import { estimateOf, FIT_OUT_TOTAL, fitOut, usd } from './support/estimate-plans';
import { putRaw } from './support/fake-store';
import { openFixture, reopen, save } from './support/plan-files';
import { edit, idOf, nodeNamed } from './support/plans';

const { openApp } = useApp();
let app: App;
const script = () => window.treebeard;
const tree = () => app.project.value.tree;

beforeEach(async () => {
  ({ app } = await openApp('gemini'));
  await script().open(new File(['{"name":"Plan","children":[]}'], 'plan.json'));
});

describe('appending an estimate', () => {
  async function append(format = 'json', plan = fitOut()) {
    await previewAppend(app, new File([await save(plan, format)], `a.${format}`));
    const { proposal, warnings } = fileToAppend(app).value;
    await acceptProposal(app, proposal, { destination: tree().rootId });
    return warnings.join(' ');
  }

  it.each(['json', 'opml', 'markdown', 'csv', 'xlsx'])(
    'from %s keeps its total',
    async (format) => {
      expect(await append(format)).toContain('takes the file’s: 1 EUR = 1.1 USD');
      expect(script().total()).toMatchObject({
        amount: FIT_OUT_TOTAL,
        leftOut: [idOf(tree(), 'Paint')],
      });
      expect(projectOf(tree()).rates).toEqual(projectOf(fitOut()).rates);
      await append(format);
      expect(script().total().amount).toBe(FIT_OUT_TOTAL);
      script().setField(idOf(tree(), 'Floor'), 'Quantity', '100 m²');
      expect(script().total(idOf(tree(), 'Fees')).amount).toBe(312.5);
    },
  );

  it('takes the rate away again with one undo', async () => {
    await append();
    script().undo();
    expect([tree().size, projectOf(tree()).rates]).toEqual([1, undefined]);
  });

  it('leaves the plan its own rate, and says so', async () => {
    script().setProject({ rates: { EUR: 2 } });
    expect(await append()).toContain('The plan’s own rate of 2 counts instead');
    expect(script().total(idOf(tree(), 'Ovens')).amount).toBe(8000);
  });

  it('turns the file’s rate round for a plan in the other currency', async () => {
    script().setProject({ currency: 'EUR' });
    expect(await append()).toContain('1 USD = 0.909091 EUR');
    expect(script().total().amount).toBeCloseTo(FIT_OUT_TOTAL / 1.1, 6);
  });

  it('says what cannot count in a third currency', async () => {
    script().setProject({ currency: 'GBP' });
    expect(await append()).toContain('Amounts in USD are not counted');
  });

  it('says that the top row’s amount is left out', async () => {
    await append();
    const plan = fitOut();
    edit(plan, (draft) => draft.setField(plan.rootId, 'cost', usd(70)));
    expect(await append('json', plan)).toContain('nor is its own $70');
  });
});

it.each(['json', 'opml', 'markdown', 'csv'])(
  'keeps a remark in a computed Cost in %s',
  async (format) => {
    const plan = fitOut();
    edit(plan, (draft) => draft.setField('Floor', 'cost', 'to be confirmed'));
    const { tree: again } = await reopen(plan, format);
    expect(nodeNamed(again, 'Floor').fields.cost).toBe('to be confirmed');
    expect(estimateOf(again)).toEqual(estimateOf(plan));
  },
);

describe('a plan with lines', () => {
  const stored = () => loadProject(app.project.value.id);

  it.each([
    ['a quantity', () => script().setField(tree().rootId, 'Quantity', '3')],
    ['a percentage', () => script().setField(tree().rootId, 'Cost', '10%')],
    ['a range', () => script().setField(tree().rootId, 'Cost', '$55–$90')],
    ['a rate', () => script().setProject({ rates: { EUR: 1.1 } })],
  ])('is stored as version 2 from %s on', async (_, change) => {
    await script().saved();
    expect((await stored()).head.version).toBe(1);
    change();
    await script().saved();
    expect((await stored()).head.version).toBe(2);
  });

  it('survives a reload, and goes on computing', async () => {
    await script().open(new File([await save(fitOut(), 'json')], 'a.json'));
    script().setField('Floor', 'Quantity', '100 m²');
    await script().saved();
    const before = estimateOf(tree());
    await closeApp(app);
    ({ app } = await openApp('gemini'));
    expect(estimateOf(tree())).toEqual(before);
    script().setField('Floor', 'Quantity', '340 m²');
    expect(script().total().amount).toBe(FIT_OUT_TOTAL);
  });

  it.each(['json', 'csv'])('opens from a %s file of version 2', async (type) => {
    const { tree: plan, warnings } = await openFixture(`version-2-lines.${type}`);
    expect([estimateOf(plan), warnings]).toEqual([estimateOf(fitOut()), []]);
  });

  it('opens from a store of version 2', async () => {
    const records = JSON.parse(readFileSync('test/fixtures/stored/v2-lines.json', 'utf8'));
    for (const { key, value } of records) await putRaw(key, value);
    const loaded = await loadProject(records[0].key[1]);
    expect([loaded.state, estimateOf(loaded.tree)]).toEqual(['whole', estimateOf(fitOut())]);
  });
});
