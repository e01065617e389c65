import { Draft } from '../../src/tree/draft';
import type { NodeContent } from '../../src/tree/node';
import { Tree } from '../../src/tree/tree';

const usd = (amount: number) => ({ amount, currency: 'USD' });

const PHASES: Record<string, Record<string, NodeContent['fields']>> = {
  'Phase 1': {
    Design: { cost: usd(12_000), pmStatus: 'Done', pmAssignee: 'Ana' },
    Permits: { pmDueDate: '2027-01-05', pmAssignee: 'Ben', pmStatus: 'Blocked' },
    Testing: {},
  },
  'Phase 2: Build': {
    Fencing: { cost: usd(8000), pmDueDate: '2026-12-01' },
    'Grid connection': { pmDueDate: '2026-12-27', pmAssignee: 'Ana' },
    Testing: {},
  },
  Procurement: {
    Inverters: { cost: usd(35_000), vendor: 'Voltway', leadTime: '12 weeks' },
    'Transformer T1': { cost: usd(90_000) },
    'Transformer T2': { cost: { amount: 70_000, currency: 'EUR' } },
    Cables: {},
  },
  Marketing: { 'Go to market': {}, 'Literature review': {}, 'Café opening': {} },
};

/** A small made-up plan. A node's id is its name, with the phase's before it where that repeats. */
export function solarPlan() {
  const tree = Tree.empty('Solar farm');
  const draft = new Draft(tree);
  for (const [phase, items] of Object.entries(PHASES)) {
    draft.add(tree.rootId, { id: phase, name: phase });
    for (const [name, fields] of Object.entries(items)) {
      draft.add(phase, { id: draft.get(name) ? `${phase}/${name}` : name, name, fields });
    }
  }
  tree.apply(draft.toPatch('Plan'));
  return tree;
}
