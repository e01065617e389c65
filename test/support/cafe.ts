import { formatTotal } from '../../src/estimate/total';
import { Totals } from '../../src/estimate/totals';
import type { NodeContent } from '../../src/tree/node';
import type { Tree } from '../../src/tree/tree';
import { planOf } from './plans';

export const usd = (amount: number) => ({ amount, currency: 'USD' });
export const costing = (amount: number) => ({ fields: { cost: usd(amount) } });

/** A cafe fit-out of $20,000, with more lines after its own. Each node's id is its name. */
export function cafe(more: string[] = [], content: Record<string, Partial<NodeContent>> = {}) {
  const lines = [
    ...['Design', 'Build', '  Plumbing', '  Electrical work', '  Painting'],
    ...['Launch', 'Equipment', '  Espresso machine', '  Dishwasher', '  Fridge'],
  ];
  return planOf([...lines, ...more], {
    Plumbing: costing(5000),
    'Electrical work': costing(6000),
    'Espresso machine': costing(9000),
    ...content,
  });
}

export const totalOf = (tree: Tree) => formatTotal(new Totals(tree, 'cost').of(tree.rootId));
