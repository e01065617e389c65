import { describe, expect, it } from 'vitest';
import { edit, eur, idOf, nodeNamed, outlineOf, plan } from '../../test/support/plans';
import { draftedKeys } from '../tree/drafted';
import { findDuplicateGroups } from './duplicate-groups';
import { mergeNodes } from './merge-nodes';

describe('findDuplicateGroups', () => {
  it('groups what is one thing, and passes over headings and labelled parents', async () => {
    const tree = plan(`
      Build (Crane hire (Pricing), Pump T1 (Pricing), Pump T2), Run (Hire a crane, Crane rental),
      Block A (Roof), Block B (Roof)
    `);
    const { groups, complete } = await findDuplicateGroups(tree);
    expect(groups.map(({ nodes }) => nodes.map(({ name }) => name))).toEqual([
      ['Crane hire', 'Hire a crane', 'Crane rental'],
    ]);
    expect(complete).toBe(true);
  });

  it('says when it stopped at its limit', async () => {
    expect((await findDuplicateGroups(plan('Pump,'.repeat(600)))).complete).toBe(false);
  });

  it('can be cancelled', async () => {
    await expect(findDuplicateGroups(plan('Pump'), AbortSignal.abort())).rejects.toThrow();
  });
});

describe('mergeNodes', () => {
  const merge = (tree, keep, drop) =>
    edit(tree, (draft) => mergeNodes(draft, idOf(tree, keep), idOf(tree, drop)));

  it('keeps values, children and dependencies of both', () => {
    const tree = plan('Pump (Seals), Pumps (Seal, Hose), Wiring');
    edit(tree, (draft) => {
      draft.update(idOf(tree, 'Pump'), { fields: { cost: eur(5) } });
      draft.update(idOf(tree, 'Pumps'), { fields: { cost: eur(9), vendor: 'Acme' } });
      draft.update(idOf(tree, 'Wiring'), { dependencies: [{ on: idOf(tree, 'Seal') }] });
    });
    merge(tree, 'Pump', 'Pumps');
    expect(outlineOf(tree)).toBe('Pump (Seals, Hose), Wiring');
    expect(nodeNamed(tree, 'Pump')).toMatchObject({
      fields: { cost: eur(5), vendor: 'Acme' },
      notes: 'Merged with “Pumps”\nCost: €9',
    });
    expect(nodeNamed(tree, 'Wiring').dependencies).toEqual([{ on: idOf(tree, 'Seals') }]);
  });

  it('keeps the mark of a drafted value that it takes over', () => {
    const tree = plan('Pump, Pumps');
    const fields = { duration: '3 days', quantity: 2 };
    edit(tree, (draft) => {
      draft.update(idOf(tree, 'Pump'), { fields: { quantity: 2 } });
      draft.update(idOf(tree, 'Pumps'), { fields, drafted: { name: 'Pumps', ...fields } });
    });
    merge(tree, 'Pump', 'Pumps');
    expect(draftedKeys(nodeNamed(tree, 'Pump'))).toEqual(['duration']);
  });

  it('keeps options as options, with their choice', () => {
    const tree = plan('Pump (Seals), Pumps (Acme, Borel)');
    const alternatives = { chosen: idOf(tree, 'Borel') };
    edit(tree, (draft) => draft.update(idOf(tree, 'Pumps'), { alternatives }));
    merge(tree, 'Pump', 'Pumps');
    expect(outlineOf(tree)).toBe('Pump (Seals, Pumps (Acme, Borel))');
    expect(nodeNamed(tree, 'Pumps').alternatives).toEqual(alternatives);
  });

  it('makes no node depend on itself', () => {
    const tree = plan('Pump, Pumps');
    edit(tree, (draft) =>
      draft.update(idOf(tree, 'Pump'), { dependencies: [{ on: idOf(tree, 'Pumps') }] }),
    );
    merge(tree, 'Pump', 'Pumps');
    expect(nodeNamed(tree, 'Pump').dependencies).toEqual([]);
  });

  it('refuses to merge a node into its own child', () => {
    expect(() => merge(plan('Pump (Pumps)'), 'Pumps', 'Pump')).toThrow('its own children');
  });
});
