import { rowsLeftOut } from '../../src/estimate/counted';
import { Totals } from '../../src/estimate/totals';
import { projectOf, Tree } from '../../src/tree/tree';
import { branchOf } from '../../src/tree/walk';
import { edit } from './plans';

export const usd = (amount: number, terms = {}) => ({ amount, currency: 'USD', ...terms });

export const SOURCE = {
  url: 'https://rates.example/latest?from=EUR',
  title: 'Rates: today',
  domain: 'rates.example',
  retrieved: '2026-12-24',
};

/** $21,250 + $4,000 + 10% of both, 4 ovens at €1,000 × 1.1, 5% of the floor, and a row left out. */
export function fitOut() {
  const tree = Tree.empty('Fit-out', {
    pattern: 'generic',
    currency: 'USD',
    rates: { EUR: { price: 1.1, in: 'USD', date: '2026-12-24', source: SOURCE } },
    budget: usd(40_000),
    brief: { place: 'Leeds', tax: 'excluded', date: '2027-03-01', description: 'A café: 40 seats' },
  });
  edit(tree, (draft) => {
    const add = (parent: string, name: string, fields = {}, more = {}) =>
      draft.add(parent, { id: name, name, fields, ...more });
    add(tree.rootId, 'Build');
    add('Build', 'Floor', { line_quantity: '340 m²', line_price: usd(62.5) });
    add('Build', 'Doors', { line_quantity: 3, line_price: usd(1250), cost: usd(4000) });
    add('Build', 'Contingency', { line_percent: 10 });
    add(tree.rootId, 'Ovens', { line_quantity: 4 }, { alternatives: { chosen: null } });
    add('Ovens', 'Gas', { line_price: { amount: 1000, currency: 'EUR', low: 800, high: 1200 } });
    add(tree.rootId, 'Fees', { line_percent: 5 }, { percentOf: ['Floor'] });
    add(tree.rootId, 'Paint', { line_price: usd(12, { per: 'm²' }) });
  });
  return tree;
}

export const FIT_OUT_TOTAL = 33_237.5;

/** All that a file must keep of an estimate. Rows go by their place, since readers renew ids. */
export function estimateOf(tree: Tree) {
  const nodes = branchOf(tree, tree.rootId);
  const places = new Map(nodes.map(({ id }, at) => [id, at]));
  const totals = new Totals(tree);
  const { currency, rates, budget, brief } = projectOf(tree);
  const isCounted = ([key]: [string, unknown]) => key.startsWith('line_') || key === totals.field;
  return {
    project: { currency, rates, budget, brief },
    leftOut: rowsLeftOut(totals, tree.rootId).map(({ id }) => places.get(id)),
    rows: nodes.map((node) => ({
      total: totals.of(node.id),
      fields: Object.fromEntries(Object.entries(node.fields).filter(isCounted)),
      evidence: node.evidence,
      percentOf: node.percentOf?.flatMap((id) => places.get(id) ?? []),
    })),
  };
}
