import { expect, it } from 'vitest';
import { readJson } from './read-json';

async function keysOf(last: object) {
  const children = [
    { id: 'a', name: 'Oven' },
    { id: 'b', name: 'Mixer', ...last },
  ];
  const { tree } = await readJson(JSON.stringify({ id: 'root', name: 'Plan', children }), true);
  return ['root', 'a', 'b'].map((id) => tree.get(id)?.fileKey);
}

it('marks the rows as from the file, unless a row says which are', async () => {
  expect(await keysOf({ cost: 5 })).toEqual([undefined, '', '']);
  expect(await keysOf({ treebeard: { fileKey: 'id:7' } })).toEqual([undefined, undefined, 'id:7']);
});
