import { expect, it } from 'vitest';
import { open, saveText, shape } from '../../test/support/plan-files';
import { nodeNamed } from '../../test/support/plans';
import { describeShared, readShared, readSharedJson } from '../../test/support/shared-data';
import { projectOf } from '../tree/tree';
import { childrenOf } from '../tree/walk';

const openShared = (path) => open(path.split('/').at(-1), readShared(path));

describeShared('files that other outliners saved', 'outlines', () => {
  const samples = readSharedJson('outlines/expected.json');

  it.each(samples.filter(({ nodes }) => nodes))('$file has its counts', async (sample) => {
    const { tree } = await openShared(`outlines/${sample.file}`);
    expect(tree.size).toBe(sample.nodes + (sample.file.endsWith('.opml') ? 1 : 0));
    expect([...tree.nodes()].filter(({ notes }) => notes !== '')).toHaveLength(sample.notes);
  });

  it.each(samples.filter(({ rows }) => rows))('$file has its cells', async (sample) => {
    const { tree } = await openShared(`outlines/${sample.file}`);
    const expected = readSharedJson(`outlines/${sample.expected}`).map((row) =>
      Object.values(row)
        .filter(Boolean)
        .map((cell) => cell.replaceAll('\r', ''))
        .sort(),
    );
    const cells = childrenOf(tree, tree.rootId).map(({ name, fields }) =>
      [name, ...Object.values(fields)].filter(Boolean).map(String).sort(),
    );
    expect(cells).toEqual(expected);
  });

  it('reads Mac Roman that claims to be UTF-8', async () => {
    const { tree } = await openShared('outlines/opml/multimarkdown-macroman.opml');
    expect(nodeNamed(tree, '>>Preamble<<').notes.trim()).toBe('ü é ø ç');
  });
});

/** Every node's keys in outline order, without its children and its folding. */
function records({ children, items, subItems, subtasks, expanded: _, ...record }) {
  return [
    record,
    ...[children, items, subItems, subtasks].flatMap((list) => list ?? []).flatMap(records),
  ];
}

describeShared("TreeListy's own files", 'treelisty/trees', () => {
  it.each([
    ['welcome-to-treelisty', 47, 'generic'],
    ['napoleon-lifetree', 46, 'lifetree'],
    ['stubs', 11, 'generic'],
    ['generic-test-tree', 16, 'generic'],
  ])('%s opens whole and survives saving', async (name, nodes, pattern) => {
    const path = `treelisty/trees/${name}.json`;
    const { tree, folded } = await openShared(path);
    expect([shape(tree).length + 1, projectOf(tree).pattern, folded]).toEqual([nodes, pattern, []]);
    expect(records(JSON.parse(await saveText(tree, 'json')))).toMatchObject(
      records(readSharedJson(path)),
    );
  });
});
