import { describe, expect, it } from 'vitest';
import { accept, eur, nodeNamed, outlineOf, plan } from '../../test/support/plans';
import { DEFAULT_PROJECT } from '../tree/tree';
import { proposalFromPhases } from './from-phases';
import { findSemanticDuplicate, mergeItemUpdates } from './items';

describe('findSemanticDuplicate', () => {
  const items = [
    { name: 'Transformer T2' },
    { name: 'T1 transformers' },
    { name: 'Transformer T1' },
  ];

  it('gives the best match itself, or null', () => {
    expect(findSemanticDuplicate(items, { name: 'Transformer T1' })).toBe(items[2]);
    expect(findSemanticDuplicate(items, { name: 'Transformer T3' })).toBeNull();
  });

  it('honours the threshold', () => {
    expect(findSemanticDuplicate([items[1]], items[2], 1)).toBeNull();
    expect(findSemanticDuplicate([items[0]], items[2], 0.1)).toBe(items[0]);
  });

  it('never matches two nameless items', () => {
    expect(findSemanticDuplicate([{ name: '' }, {}], { name: ' ' })).toBeNull();
  });
});

describe('mergeItemUpdates', () => {
  it('fills, appends and unites, and changes neither item', () => {
    const url = 'https://a.example';
    const existing = {
      name: 'Pump',
      cost: 0,
      vendor: 'Acme',
      notes: 'Mine',
      sources: [{ url }],
      subItems: [{ name: 'Seals' }],
    };
    const incoming = {
      name: 'Pumps',
      cost: 9,
      vendor: 'Borel',
      notes: 'Found',
      sources: [{ url: `${url}/` }, { url: 'https://b.example' }],
      children: [{ name: 'Seal', cost: 1 }, { name: 'Hose' }],
    };
    const copies = structuredClone([existing, incoming]);
    const result = mergeItemUpdates(existing, incoming);
    expect(result).toEqual({
      name: 'Pump',
      cost: 9,
      vendor: 'Acme',
      notes: 'Mine\n\nFound',
      sources: [{ url }, { url: 'https://b.example' }],
      subItems: [{ name: 'Seals', cost: 1 }, { name: 'Hose' }],
    });
    expect([existing, incoming]).toEqual(copies);
    expect(mergeItemUpdates(result, incoming)).toEqual(result);
  });

  it('keeps a __proto__ key inert', () => {
    const result = mergeItemUpdates({ name: 'A' }, JSON.parse('{"name":"A","__proto__":{"x":1}}'));
    expect(result.x).toBeUndefined();
  });
});

describe('proposalFromPhases', () => {
  const importInto = (tree, phases) =>
    accept(tree, proposalFromPhases({ phases }, DEFAULT_PROJECT));

  it('joins phases by name, makes the missing ones and counts only items', async () => {
    const tree = plan('Build (Crane hire, Pump, Quorvex P40)');
    const outcome = await importInto(tree, [
      { name: 'build', items: [{ name: 'Pump' }, { name: 'Build' }] },
      {
        name: 'Builds',
        items: [
          { name: 'Crane rental' },
          { name: 'Quorvex P40', cost: 5 },
          { name: 'Fence', subItems: [{ name: 'Gate' }] },
        ],
      },
      { name: 'Run', items: [{ name: 'Fences' }] },
    ]);
    expect(outlineOf(tree)).toBe(
      'Build (Crane hire, Pump, Quorvex P40, Build), Builds (Crane rental, Fence (Gate)), Run (Fences)',
    );
    expect(outcome).toMatchObject({ added: 5, updated: 1, unchanged: 1 });
  });

  it('types loose values, and keeps what it cannot read', async () => {
    const tree = plan('Build');
    const items = [
      { name: 'Pump', cost: 5, currency: 'eur', source: 'https://www.a.example/p' },
      { name: 'Hose', cost: '€1.250,50', sources: ['javascript:alert(1)'] },
      { name: 'Gate', cost: 'ask us' },
    ];
    await importInto(tree, [{ name: 'Build', items }]);
    expect(nodeNamed(tree, 'Pump')).toMatchObject({
      fields: { cost: eur(5) },
      sources: [{ domain: 'a.example' }],
    });
    expect(nodeNamed(tree, 'Hose')).toMatchObject({ fields: { cost: eur(1250.5) }, sources: [] });
    expect(nodeNamed(tree, 'Gate').notes).toBe('Cost: ask us');
  });

  const loop = { name: 'Loop', children: [] };
  loop.children.push(loop);

  it.each([
    [null, 'needs "phases"'],
    [{ phases: [{ items: [] }] }, 'Phase 1 has no name'],
    [{ phases: [{ name: 'A', items: 'x' }] }, '"items" of "A" must be a list'],
    [{ phases: [{ name: 'A', items: [{ name: 'B' }, null] }] }, 'Item 2 of "A" has no name'],
    [{ phases: [loop] }, 'deeper than 1,000 levels'],
  ])('refuses bad data (%#)', (data, message) => {
    expect(() => proposalFromPhases(data, DEFAULT_PROJECT)).toThrow(message);
  });
});
