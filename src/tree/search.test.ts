import { describe, expect, it } from 'vitest';
import { Draft } from './draft';
import type { NodeContent } from './node';
import { type SearchHit, searchTree } from './search';
import { Tree } from './tree';

function treeOf(contents: (string | Partial<NodeContent>)[]) {
  const tree = Tree.empty('Plan');
  const draft = new Draft(tree);
  for (const content of contents) {
    draft.add('root', typeof content === 'string' ? { name: content } : content);
  }
  tree.apply(draft.toPatch('Add'));
  return tree;
}

async function search(tree: Tree, query: string, limit?: number) {
  let last: SearchHit[] | undefined;
  for await (const hits of searchTree(tree, query, { limit })) last = hits;
  if (!last) throw new Error('The search gave no answer.');
  return last;
}

const marked = ({ excerpt, ranges }: SearchHit) => ranges.map((range) => excerpt.slice(...range));
const excerpts = async (tree: Tree, query: string, limit?: number) =>
  (await search(tree, query, limit)).map((hit) => hit.excerpt);

describe('searchTree', () => {
  it.each([
    ['crane hire', 'Hire of a crane', ['Hire', 'crane']],
    ['grua', 'Alquilar una grúa', ['grúa']],
    ['GRÚA', 'Una grua', ['grua']],
    ['strasse bau', 'Große Straße: Bau', ['Straße', 'Bau']],
    ['kran', 'Cafe\u0301 Kran', ['Kran']],
    ['工期', '東京の工期は6週間', ['工期']],
    ['οδοσ', 'Νέα ΟΔΌΣ', ['ΟΔΌΣ']],
    ['c++ (draft', 'C++ (draft)', ['C++', '(draft']],
    ['transfromer', 'Main transformer', ['transformer']],
    ['invrter', 'String inverters', ['inverters']],
    ['carne', 'Crane', ['Crane']],
    ['cbale', 'Cable', ['Cable']],
    ['wrie', 'Wire', ['Wire']],
    ['scafoldng', 'Scaffolding', ['Scaffolding']],
    ['pannel', 'Solar panel', ['panel']],
  ])('finds "%s" in "%s" and marks it', async (query, name, marks) => {
    const hits = await search(treeOf(['Other work', name]), query);
    expect(hits.map((hit) => [hit.excerpt, marked(hit)])).toEqual([[name, marks]]);
  });

  it.each([
    ['', 'Crane'],
    ['crane boat', 'Crane'],
    ['t1000', 'T1001'],
    ['cat', 'Car'],
    ['inverter', 'Investment'],
    ['.*', 'Crane'],
  ])('does not find "%s" in "%s"', async (query, name) => {
    expect(await search(treeOf([name]), query)).toEqual([]);
  });

  it('looks in descriptions, notes and fields, and says which', async () => {
    const tree = treeOf([
      { name: 'A', description: 'From Quorvex' },
      { name: 'B', notes: `${'Long ago. '.repeat(40)}\nAsk Quorvex.${' More.'.repeat(40)}` },
      { name: 'C', fields: { vendor: 'Quorvex', cost: { amount: 12500, currency: 'EUR' } } },
    ]);
    const hits = await search(tree, 'quorvex');
    expect(hits.map((hit) => hit.field)).toEqual(['description', 'notes', 'vendor']);
    expect(hits.flatMap(marked)).toEqual(['Quorvex', 'Quorvex', 'Quorvex']);
    expect(hits[1].excerpt).toMatch(/^….{140}…$/);
    expect(await excerpts(tree, '12500')).toEqual(['12500 EUR']);
    expect(await excerpts(tree, '12,500')).toEqual(['12,500 EUR']);
  });

  it('lets the words of a query fall in different parts of a node', async () => {
    const tree = treeOf([{ name: 'Crane', fields: { vendor: 'Quorvex' } }, 'Crane']);
    expect(await search(tree, 'quorvex crane')).toHaveLength(1);
  });

  it('ranks the exact name first and typos last, and keeps the best within the limit', async () => {
    const tree = treeOf(['Crate', { name: 'X', notes: 'A crane' }, 'Big crane', 'Cranes', 'Crane']);
    const ranked = ['Crane', 'Cranes', 'Big crane', 'A crane', 'Crate'];
    expect(await excerpts(tree, 'crane')).toEqual(ranked);
    expect(await excerpts(tree, 'crane', 2)).toEqual(ranked.slice(0, 2));
  });

  it('yields nothing once it is aborted', async () => {
    const yields = [];
    const signal = AbortSignal.abort();
    for await (const hits of searchTree(treeOf(['Crane']), 'crane', { signal })) yields.push(hits);
    expect(yields).toEqual([]);
  });
});
