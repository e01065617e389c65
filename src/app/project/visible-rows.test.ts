import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyEdit, makeEdit, treeOf } from '../../../test/support/plan-edits';
import { readParsed } from '../../formats/json/read-json';
import { WIDE } from '../../tree/child-cache';
import { branchOf, walk } from '../../tree/walk';
import { toggleFold, zoomTo } from '../editing/folding';
import { addNode } from '../editing/structure';
import { Project } from './project';

const SHAPE = { a: { b: { c: {} }, d: {} }, e: { f: {} }, g: {} };
const wide = Object.fromEntries(Array.from({ length: WIDE + 1 }, (_, at) => [`w${at}`, {}]));

async function readTree(shape: object) {
  const nodeOf = (id: string, beneath: object) => ({
    id,
    name: id,
    children: Object.entries(beneath).map(([child, rest]) => nodeOf(child, rest)),
  });
  return (await readParsed(nodeOf('root', shape))).tree;
}

function shownRows({ rows: { value: rows } }: Project) {
  return rows.slice(0, rows.count).map(({ node, depth }) => `${depth}:${node.id}`);
}

function rebuiltRows({ tree, zoom, folded }: Project) {
  const rows: string[] = [];
  walk(tree, zoom.value, (node, depth) => {
    rows.push(`${depth}:${node.id}`);
    return depth === 0 || !folded.value.has(node.id);
  });
  return rows;
}

const anyStep = fc.tuple(
  fc.constantFrom('edit', 'edit', 'edit', 'fold', 'fold', 'zoom', 'undo', 'redo'),
  anyEdit,
  fc.boolean(),
);

it.each([
  ['a small plan', SHAPE, treeOf],
  ['a very wide branch', { a: { b: {} }, e: wide }, treeOf],
  ['a plan that has just been read', { ...SHAPE, h: { i: wide, j: { k: { l: {} } } } }, readTree],
])(
  'matches a full rebuild after any edits, folds, zooms and undos in %s',
  async (_, shape, make) => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyStep, { minLength: 10, maxLength: 30 }), async (steps) => {
        const project = new Project('p', await make(shape));
        expect(shownRows(project)).toEqual(rebuiltRows(project));
        for (const [at, [action, change, look]] of steps.entries()) {
          const nodes = branchOf(project.tree, 'root');
          const { id } = nodes[change.subject % nodes.length];
          if (action === 'edit') project.edit('Edit', (draft) => makeEdit(draft, change, `n${at}`));
          else if (action === 'fold') toggleFold(project, id);
          else if (action === 'zoom') zoomTo(project, change.index > 0 ? 'root' : id);
          else project[action]();
          if (!look) continue;
          const expected = rebuiltRows(project);
          expect(shownRows(project)).toEqual(expected);
          expect(project.rows.value.indexOf(id)).toBe(
            expected.findIndex((row) => row.endsWith(`:${id}`)),
          );
        }
      }),
    );
  },
);

it('shows a filter’s nodes and the way to them, and whatever is added meanwhile', () => {
  const project = new Project('p', treeOf(SHAPE), ['a']);
  project.filter.value = { ids: new Set(['c', 'gone']), label: 'Stale' };
  expect(shownRows(project)).toEqual(['0:root', '1:a', '2:b', '3:c']);
  const added = addNode(project, { parent: 'e' }, 'New');
  expect(shownRows(project).slice(4)).toEqual(['1:e', `2:${added}`]);
  project.edit('Move', (draft) => draft.move('c', 'g'));
  expect(shownRows(project).slice(-2)).toEqual(['1:g', '2:c']);
});

it('drops the filter to reveal a node that it hides', () => {
  const project = new Project('p', treeOf(SHAPE));
  project.filter.value = { ids: new Set(['c']), label: 'Stale' };
  project.select('b');
  expect(project.filter.value).not.toBeNull();
  project.select('g');
  expect(project.filter.value).toBeNull();
});

it('keeps siblings in the chosen order as they are edited', () => {
  const project = new Project('p', treeOf({ a: {}, b: {}, c: {} }));
  const nameAt = (id: string) => project.tree.get(id)?.name ?? '';
  project.order.value = (siblings) =>
    siblings.toSorted((first, second) => nameAt(second).localeCompare(nameAt(first)));
  expect(shownRows(project)).toEqual(['0:root', '1:c', '1:b', '1:a']);
  project.edit('Rename', (draft) => draft.update('a', { name: 'z' }));
  expect(shownRows(project)).toEqual(['0:root', '1:a', '1:c', '1:b']);
});

it('reaches the bottom of 20,000 levels', () => {
  const project = new Project('p', treeOf({}));
  const deepest = project.edit('Build', (draft) => {
    let id = 'root';
    for (let level = 0; level < 20_000; level++) id = draft.add(id, {});
    draft.setField(id, 'cost', { amount: 5, currency: 'USD' });
    return id;
  });
  expect(project.rows.value.rowOf(deepest)).toMatchObject({ index: 20_000, depth: 20_000 });
  expect(project.totalOf('root')).toMatchObject([{ max: 5 }]);
});
