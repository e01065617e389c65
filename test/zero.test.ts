import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { FieldEdit } from '../src/app/fields/field-edit';
import { editableText, readText, valueIn } from '../src/app/fields/property';
import { Project } from '../src/app/project/project';
import { summariseEvidence } from '../src/estimate/evidence-summary';
import { formatTotal } from '../src/estimate/total';
import { Totals } from '../src/estimate/totals';
import { readPastedText } from '../src/formats/read';
import { proposalFromPhases } from '../src/merge/from-phases';
import { mergeItemUpdates } from '../src/merge/items';
import { differences, NO_CONTENT } from '../src/merge/merge-rule';
import { loadProject } from '../src/storage/load-project';
import { Replica } from '../src/storage/replica';
import { noteUnsaved, rescueUnsaved } from '../src/storage/rescue';
import { saved } from '../src/storage/saver';
import { plainFields } from '../src/tree/plain-fields';
import { DEFAULT_PROJECT, type Tree } from '../src/tree/tree';
import { text } from './support/budgets/cells';
import { writeXlsx } from './support/budgets/write-xlsx';
import { putRaw, useFakeStore } from './support/fake-store';
import { fixture, open, openFixture, reopen, saveText, totalOf } from './support/plan-files';
import { edit, eur, nodeNamed, planOf } from './support/plans';

useFakeStore();

const COST = { key: 'cost', label: 'Cost', type: 'money' } as const;
const FORMATS = ['json', 'opml', 'markdown', 'csv', 'xlsx'] as const;
const usd = (amount: number) => ({ amount, currency: 'USD' });
const costOf = (tree: Tree, name: string) => nodeNamed(tree, name).fields.cost;

/** An estimate of $900, with a chosen option that has no cost yet. */
const fridges = () =>
  planOf(['Fridge', '  Used', '  New', 'Oven'], {
    Fridge: { fields: { cost: usd(900) }, alternatives: { chosen: 'Used' } },
    New: { fields: { cost: usd(1200) } },
  });

function withFreeFridge() {
  const tree = fridges();
  edit(tree, (draft) => draft.setField('Used', 'cost', usd(0)));
  return tree;
}

describe('typing', () => {
  it.each(['0', '$0', '0.00', '-0', 'free', 'Free', 'no charge'])('counts %s as a cost', (text) => {
    const project = new Project('plan', fridges());
    expect(formatTotal(project.totalOf('Fridge'))).toBe('$900');
    const typing = new FieldEdit(project, ['Used'], COST);
    typing.type(text);
    expect(typing.finish()).toBe(true);
    const value = valueIn(nodeNamed(project.tree, 'Used'), COST);
    expect([value, editableText(value, COST, DEFAULT_PROJECT)]).toEqual([usd(0), '$0']);
    expect(formatTotal(project.totalOf('Fridge'))).toBe('$0');
    project.undo();
    expect(formatTotal(project.totalOf('Fridge'))).toBe('$900');
  });

  it.each([
    ['number', '0', 0],
    ['duration', '0', '0 days'],
    ['duration', '0 weeks', '0 weeks'],
  ] as const)('keeps a %s of %s', (type, text, value) => {
    expect(readText(text, { ...COST, type }, DEFAULT_PROJECT)).toEqual({ value });
  });
});

describe('totals', () => {
  it('start the range of unchosen options at a free one', () => {
    const tree = withFreeFridge();
    edit(tree, (draft) => draft.update('Fridge', { alternatives: { chosen: null } }));
    expect(totalOf(tree)).toBe('$0–$1,200');
  });

  it('name no currency for nothing, beside an amount in another', () => {
    const tree = withFreeFridge();
    edit(tree, (draft) => draft.setField('Oven', 'cost', eur(500)));
    expect(totalOf(tree)).toBe('€500');
  });

  it('list a free row as typed in', async () => {
    const options = { isStale: () => false };
    const { total, parts } = await summariseEvidence(
      new Totals(withFreeFridge()),
      ['Fridge'],
      options,
    );
    expect([total, parts.typed.total, parts.sourced.total].map(formatTotal)).toEqual([
      '$0',
      '$0',
      '',
    ]);
    expect(parts.typed.ids).toContain('Used');
  });
});

describe('merging', () => {
  it('treats a price over a stated 0 as overwriting, and 0 as news', () => {
    const [free, priced] = [0, 5].map((amount) => ({
      ...NO_CONTENT,
      fields: { cost: usd(amount) },
    }));
    expect(differences(free, priced)).toMatchObject([{ before: usd(0), overwrites: true }]);
    expect(differences(NO_CONTENT, free)).toMatchObject([{ after: usd(0), overwrites: false }]);
  });

  it('tells a script’s bare 0 from a stated one', () => {
    const fields = plainFields([['cost', usd(0)]]);
    const items = [{ cost: 0 }, { cost: 'free' }, { cost: usd(0) }, { fields }];
    const phases = items.map((item, at) => ({ name: `Item ${at}`, ...item }));
    const { suggestions } = proposalFromPhases({ phases }, DEFAULT_PROJECT);
    expect(suggestions.map((one) => one.fields.cost)).toEqual([undefined, usd(0), usd(0), usd(0)]);
    const offered = { name: 'Used', fields: { cost: 9 } };
    expect(mergeItemUpdates({ name: 'Used', fields }, offered).fields).toEqual(fields);
  });
});

describe('files', () => {
  it.each(FORMATS)('keep 0 and blank apart in %s', async (format) => {
    const { tree, warnings } = await reopen(withFreeFridge(), format);
    expect([costOf(tree, 'Used'), costOf(tree, 'Oven')]).toEqual([usd(0), undefined]);
    expect([totalOf(tree), warnings]).toEqual(['$0', []]);
  });

  it.each(FORMATS)('keep a 0 beside an amount of the project’s own in %s', async (format) => {
    const plan = withFreeFridge();
    edit(plan, (draft) => draft.setField('root', 'cost', usd(0)));
    edit(plan, (draft) => draft.setField('Oven', 'cost', { ...eur(0), per: 'mo' }));
    const { tree } = await reopen(plan, format);
    const costs = ['Solar farm', 'Used', 'Oven'].map((name) => costOf(tree, name));
    expect(costs).toEqual([usd(0), usd(0), { ...eur(0), per: 'mo' }]);
  });

  it.each(['json', 'opml', 'md', 'csv', 'xlsx'])(
    'leave version 1’s unfilled 0 blank in %s',
    async (type) => {
      const { tree } = await openFixture(`version-1-unfilled.${type}`);
      expect([costOf(tree, 'Used fridge'), costOf(tree, 'Deck oven')]).toEqual([
        undefined,
        undefined,
      ]);
      expect(totalOf(tree)).toBe('$900');
      for (const format of FORMATS) expect(totalOf((await reopen(tree, format)).tree)).toBe('$900');
    },
  );

  it('say that an old sheet’s zeros were left blank, and take "free" there', async () => {
    const csv = String(fixture('version-1-unfilled.csv'))
      .replace('Chosen,0', 'Chosen,free')
      .replace(',0,USD', ',0.00,USD');
    const { tree, warnings } = await open('plan.csv', csv);
    expect(totalOf(tree)).toBe('$0');
    expect(warnings).toEqual([expect.stringContaining('1 amount of 0 as not filled in')]);
  });

  it.each(['csv', 'xlsx'])('read version 1’s %s alike wherever a column is moved', async (type) => {
    const rows = [
      'Level,Name,Branch total,Cost,Cost currency,Cost per,Cost source,Notes',
      '0,Cafe,,,,,,',
      '1,Oven,,0,USD,,,',
      '1,Mixer,,900,USD,,Shop <https://shop.example/>\nValue: 900 USD,',
      '1,Till,,40,EUR,mo,,',
    ].map((line) => line.split(','));
    async function read(order: number[]) {
      const cellOf = (cell: string) => (/^\d+$/.test(cell) ? { value: Number(cell) } : text(cell));
      const moved = rows.map((row) => order.map((at) => row[at]));
      const grid = moved.map((row) => row.map(cellOf));
      const notation = { locale: 'en-US', decimals: 2, isGrouped: true };
      const file =
        type === 'csv'
          ? moved.map((row) => row.map((cell) => `"${cell}"`)).join('\n')
          : writeXlsx([{ name: 'Plan', grid }], notation);
      const { tree, warnings } = await open(`plan.${type}`, file);
      const [oven, mixer, till] = ['Oven', 'Mixer', 'Till'].map((name) => nodeNamed(tree, name));
      return [oven.fields, mixer.fields, mixer.evidence?.cost.source.url, till.fields, warnings];
    }
    const columns = [...rows[0].keys()];
    const orders = columns.flatMap((from) =>
      columns.map((to) => columns.toSpliced(from, 1).toSpliced(to, 0, from)),
    );
    for (const order of [...orders, columns.toReversed()]) {
      expect(await read(order), String(order)).toEqual([
        {},
        { cost: usd(900) },
        'https://shop.example/',
        { cost: { ...eur(40), per: 'mo' } },
        [expect.stringContaining('1 amount of 0 as not filled in')],
      ]);
    }
  });

  it('keep a column of the plan’s own that is only named like an amount’s', async () => {
    const csv =
      'Level,Name,Branch total,Grant source,Grant per,Grant\n0,Cafe\n1,Oven,,Council,head,Yes';
    const { tree } = await open('plan.csv', csv);
    expect(Object.keys(nodeNamed(tree, 'Oven').fields)).toEqual([
      'grantSource',
      'grantPer',
      'grant',
    ]);
  });

  it('take a 0 that was typed into an exported sheet', async () => {
    const csv = (await saveText(fridges(), 'csv')).replace(',1200,', ',0,');
    expect(costOf((await open('plan.csv', csv)).tree, 'New')).toEqual(usd(0));
  });

  it('take the zeros of anyone’s sheet, opened or pasted', async () => {
    const text = 'Item\tCost\nSign\t0\nLogo\tFree\nMenu\t-\nTill\t\nOven\t$0.00';
    for (const { tree } of [
      await open('a.tsv', text),
      await readPastedText(text, DEFAULT_PROJECT),
    ]) {
      const costs = ['Sign', 'Logo', 'Menu', 'Till', 'Oven'].map((name) => costOf(tree, name));
      expect(costs).toEqual([usd(0), usd(0), undefined, undefined, usd(0)]);
    }
  });

  it('give TreeListy a number, and raise the version only for a stated 0', async () => {
    const { tree } = await openFixture('version-1-unfilled.json');
    const written = async () => {
      const { treebeard, children } = JSON.parse(await saveText(tree, 'json'));
      const oven = children[0].items[1];
      return [treebeard.version, oven.cost, oven.treebeard];
    };
    expect(await written()).toEqual([1, 0, undefined]);
    edit(tree, (draft) => draft.setField('oven', 'cost', usd(0)));
    expect(await written()).toEqual([2, 0, { zeros: ['cost'] }]);
    edit(tree, (draft) => draft.setField('oven', 'cost', undefined));
    expect(await written()).toEqual([1, 0, undefined]);
  });

  it('follow TreeListy where it has priced a free row, or cleared a priced one', async () => {
    const children = [
      { name: 'Priced', cost: 40, treebeard: { zeros: ['cost'] } },
      { name: 'Cleared', cost: 0, treebeard: { fields: { cost: eur(5) } } },
    ];
    const { tree } = await open('a.json', JSON.stringify({ name: 'Plan', children }));
    expect([costOf(tree, 'Priced'), costOf(tree, 'Cleared')]).toEqual([usd(40), undefined]);
  });

  it('of version 2 open', async () => {
    const { tree, warnings } = await openFixture('version-2.json');
    expect([totalOf(tree), costOf(tree, 'Deck oven'), warnings]).toEqual(['$0', undefined, []]);
  });
});

describe('the store', () => {
  async function load(id: string) {
    const loaded = await loadProject(id);
    if (loaded.state !== 'whole') throw new Error(`The project is ${loaded.state}.`);
    return loaded;
  }

  async function openStored(name: string) {
    const records = JSON.parse(readFileSync(`test/fixtures/stored/${name}`, 'utf8'));
    for (const { key, value } of records) await putRaw(key, value);
    const id = records[0].key[1];
    const { tree, head } = await load(id);
    return new Replica(id, tree, head, () => {});
  }

  it('leaves version 1’s unfilled 0 blank, and raises the version for a stated one', async () => {
    const { id, tree } = await openStored('v1-unfilled.json');
    expect([totalOf(tree), costOf(tree, 'Deck oven')]).toEqual(['$900', undefined]);
    edit(tree, (draft) => draft.update('oven', { notes: 'Gas' }));
    await saved();
    expect((await load(id)).head.version).toBe(1);

    edit(tree, (draft) => draft.setField('used', 'cost', usd(0)));
    await saved();
    const { tree: stored, head } = await load(id);
    expect([head.version, totalOf(stored), costOf(stored, 'Deck oven')]).toEqual([
      2,
      '$0',
      undefined,
    ]);
  });

  it('opens version 2', async () => {
    const { tree } = await openStored('v2-project.json');
    expect([totalOf(tree), costOf(tree, 'Deck oven')]).toEqual(['$0', undefined]);
  });

  it.each([
    [2, '$0'],
    [1, '$900'],
  ])('reads the 0 in a closed page’s note of version %i as %s', async (version, total) => {
    const closing = await openStored('v1-unfilled.json');
    await closing.suspend();
    edit(closing.tree, (draft) => draft.setField('used', 'cost', usd(0)));
    noteUnsaved(closing);
    const note = JSON.parse(localStorage.getItem(localStorage.key(0)));
    expect(note.version).toBe(2);
    localStorage.setItem(localStorage.key(0), JSON.stringify({ ...note, version }));

    const next = await openStored('v1-unfilled.json');
    rescueUnsaved(next);
    await saved();
    expect(totalOf(next.tree)).toBe(total);
  });
});
