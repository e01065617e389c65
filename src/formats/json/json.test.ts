import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import {
  fixture,
  open,
  openFixture,
  save,
  saveText,
  shape,
  totalOf,
} from '../../../test/support/plan-files';
import { nodeNamed } from '../../../test/support/plans';
import { Draft } from '../../tree/draft';
import { projectOf } from '../../tree/tree';

const openJson = (value) => open('plan.json', JSON.stringify(value));
const savedJson = async (tree) => JSON.parse(await saveText(tree, 'json'));
const plan = (...children) => ({ id: 'root', name: 'Plan', children });

describe('TreeListy JSON', () => {
  it('opens a version 1 file', async () => {
    const { tree, warnings, folded } = await openFixture('version-1.json');
    expect([warnings, folded]).toEqual([[], ['crane']]);
    expect(totalOf(tree)).toBe('€900');
    expect(projectOf(tree)).toMatchObject({ pattern: 'capex', groups: [{ name: 'Critical' }] });
    expect(tree.get('north')).toMatchObject({
      fields: { ships: true },
      evidence: { cost: { quote: 'Hire is 900 EUR.' } },
      photos: [{ id: 'p1' }],
    });
    expect(tree.get('south').pin).toEqual({ x: -10.5, y: 20 });
    expect(tree.get('desks').dependencies).toEqual([{ on: 'crane', type: 'SS', lagDays: 2 }]);
    const again = await open('plan.json', await save(tree, 'json', folded));
    expect([...again.tree.nodes()]).toEqual([...tree.nodes()]);
    expect(again.folded).toEqual(['crane']);
  });

  it('reads the union of the child keys, unfolded', async () => {
    const a = { id: 'a', name: 'A', expanded: false, subtasks: [{ id: 'c', title: 'C' }] };
    const { tree, folded } = await openJson({ ...plan(a), items: [a, { id: 'b', name: 'B' }] });
    expect([shape(tree), folded]).toEqual([['A', '.C', 'B'], []]);
  });

  it('repairs duplicate and missing ids, with a warning', async () => {
    const { tree, warnings } = await openJson(
      plan({ id: 'a', name: 'A' }, { id: 'a', name: 'B' }, { name: 'C' }),
    );
    expect(shape(tree)).toEqual(['A', 'B', 'C']);
    expect(warnings.join()).toMatch(/1 duplicate id.*1 missing id/);
  });

  it('writes unknown keys and odd values back as they came', async () => {
    const node = JSON.parse(`{"id": 7, "name": 2027, "type": "milestone", "__proto__": {"x": 1},
      "cost": "1200", "vendor": ["a"], "notes": ["one", "two"], "pmStatus": "Completed",
      "dependencies": [{"targetId": "z", "why": 1}, null], "canvasX": "left", "items": 3}`);
    const { tree } = await openJson(plan(node));
    expect(tree.get('7').fields).toEqual({
      cost: { amount: 1200, currency: 'USD' },
      pmStatus: 'Done',
    });
    const [saved] = (await savedJson(tree)).children;
    expect(Object.entries(saved)).toEqual(expect.arrayContaining(Object.entries(node)));
    expect({}.x).toBeUndefined();
  });

  it("drops the file's spelling of a value that the user changed or cleared", async () => {
    const { tree } = await openJson(
      plan({ id: 'a', name: 'A', cost: '12', pmStatus: 'Completed' }),
    );
    const draft = new Draft(tree);
    draft.setField('a', 'cost', undefined);
    draft.setField('a', 'pmStatus', 'Blocked');
    tree.apply(draft.toPatch('Edit'));
    const [saved] = (await savedJson(tree)).children;
    expect([saved.cost, saved.pmStatus]).toEqual([undefined, 'Blocked']);
  });

  it.each([12, '12'])(
    'takes the %j that TreeListy wrote, in our currency and unit',
    async (cost) => {
      const file = JSON.parse(fixture('version-1.json').toString());
      file.children[1].cost = cost;
      const { fields } = (await openJson(file)).tree.get('desks');
      expect(fields.cost).toEqual({ amount: 12, currency: 'USD', per: 'user/mo' });
    },
  );

  it('reads a plain list of sources, and saves it as it came until it is changed', async () => {
    const sources = [
      { title: 'Price list', url: 'https://a.example/' },
      'https://b.example/',
      { url: 'javascript:alert(1)' },
    ];
    const { tree } = await openJson(plan({ id: 'a', name: 'A', sources }));
    expect(nodeNamed(tree, 'A').sources.map(({ title }) => title)).toEqual([
      'Price list',
      'b.example',
    ]);
    const [saved] = (await savedJson(tree)).children;
    expect([saved.sources, saved.treebeard]).toEqual([sources, undefined]);

    const draft = new Draft(tree);
    draft.update('a', { sources: [] });
    tree.apply(draft.toPatch('Remove sources'));
    expect(nodeNamed((await openJson(await savedJson(tree))).tree, 'A').sources).toEqual([]);
  });

  it('leaves out sources and photos that are not safe', async () => {
    const treebeard = {
      sources: [{ url: 'javascript:alert(1)' }, { url: 'https://a.example/' }],
      photos: [{ id: 'p', dataUrl: 'https://a.example/pixel.png' }],
    };
    const { tree, warnings } = await openJson(plan({ id: 'a', name: 'A', treebeard }));
    expect(nodeNamed(tree, 'A').sources.map(({ url }) => url)).toEqual(['https://a.example/']);
    expect(nodeNamed(tree, 'A').photos).toBeUndefined();
    expect(warnings.join()).toMatch(/2 invalid values/);
  });

  it('loses nothing that a newer version wrote', async () => {
    const own = { sources: [{ url: 'https://a.example/', rank: 2 }], votes: 3 };
    const treebeard = { version: 9, currency: 'GBP', views: [1] };
    const { tree, warnings } = await openJson({
      ...plan({ id: 'a', name: 'A', treebeard: own }),
      treebeard,
    });
    expect(warnings.join()).toMatch(/newer version/);
    expect(await savedJson(tree)).toMatchObject({ treebeard, children: [{ treebeard: own }] });
  });

  it.each([
    { name: 'left-pad', version: '1.0.0', dependencies: {} },
    [1, 2, 3],
    { total_count: 1, items: [{ id: 1, name: 'repo' }] },
    { name: 'Scores', items: [1, 2] },
    null,
  ])('refuses the unrelated %j', async (value) => {
    await expect(openJson(value)).rejects.toThrow(/not a plan/);
  });

  it('opens a .treelisty archive', async () => {
    const archive = zipSync({ 'tree.json': strToU8(JSON.stringify(plan({ name: 'A' }))) });
    expect(shape((await open('plan.treelisty', archive)).tree)).toEqual(['A']);
  });
});

describe('a file that another program has passed on', () => {
  const inEuros = (amount, rate) => ({
    ...plan({
      id: 'a',
      name: 'Oven',
      cost: 1000,
      treebeard: { fields: { cost: { amount, currency: 'EUR' } } },
    }),
    treebeard: { version: 2, currency: 'USD', rates: { EUR: { in: 'USD', ...rate } } },
  });

  it('reads numbers that became text, and texts that became null', async () => {
    const source = { url: 'https://rates.example/', title: null };
    const { tree, warnings } = await openJson(
      inEuros('1000', { price: '1.1', date: null, source }),
    );
    expect([totalOf(tree), warnings]).toEqual(['$1,100', []]);
  });

  it('says that the total may be wrong where an amount cannot be read', async () => {
    const { warnings } = await openJson(inEuros('a thousand', { price: 1.1 }));
    expect(warnings.at(-1)).toMatch(/^Check the total/);
  });
});

it('reads a node of texts alone as it reads any other', async () => {
  const text = fc.constantFrom('', 'Oven', 7, null);
  const leaves = fc.constantFrom([], [{ name: 'Leaf' }], ['Leaf'], [null], 'none');
  const aNode = fc.record(
    {
      name: text,
      description: text,
      notes: text,
      type: fc.constantFrom('phase', 'item', ''),
      expanded: fc.constantFrom(true, false, 'yes'),
      children: leaves,
      items: leaves,
    },
    { requiredKeys: [] },
  );
  const read = async (node, root) => {
    const { tree, warnings, folded } = await openJson({ ...plan({ id: 'a', ...node }), ...root });
    const { pin: _pin, children, ...rest } = tree.get('a');
    return [rest, children.map((id) => tree.get(id).name), warnings, folded];
  };
  const aRoot = fc.constantFrom({}, { treebeard: { version: 1 } });
  await fc.assert(
    fc.asyncProperty(aNode, aRoot, async (node, root) => {
      const pinned = { ...node, canvasX: 1, canvasY: 2 };
      expect(await read(node, root)).toEqual(await read(pinned, root));
    }),
    { numRuns: 300 },
  );
});

it('reads its own file whole after another program has written every number as text', async () => {
  const text = fixture('version-2-lines.json').toString();
  const quoted = JSON.parse(text, (_, value) => (typeof value === 'number' ? `${value}` : value));
  const [{ tree: original }, { tree }] = [await open('plan.json', text), await openJson(quoted)];
  expect(totalOf(tree)).toBe('$33,237.50');
  for (const name of ['Floor', 'Doors', 'Contingency', 'Gas', 'Fees', 'Paint']) {
    expect(nodeNamed(tree, name).fields).toEqual(nodeNamed(original, name).fields);
  }
});
