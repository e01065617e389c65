import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runAtOnce } from '../common/steps';
import { createNode } from './node';
import { NodeTable } from './node-table';
import { Tree } from './tree';

const anId = fc.oneof(
  fc.nat(400).map((number) => `row-${number}`),
  fc.constantFrom('', '__proto__', 'Łódź', '🌳'),
);
const aStep = fc.tuple(fc.constantFrom('set', 'add', 'delete'), anId);

it('holds what a Map holds, through growth, removals and returns', () => {
  const holdsTheSame = (steps) => {
    const table = new NodeTable();
    const map = new Map();
    for (const [step, id] of steps) {
      const node = createNode({ id });
      const isNew = !map.has(id);
      if (step === 'add') expect(table.add(node)).toBe(isNew);
      else table[step](id, node);
      if (step === 'delete') map.delete(id);
      else if (step === 'set' || isNew) map.set(id, node);
      expect(table.get(id)).toBe(map.get(id));
    }
    expect(table.size).toBe(map.size);
    expect([...table.values()].filter((node) => map.get(node.id) === node)).toHaveLength(map.size);
    expect([...table.values()]).toHaveLength(map.size);
    for (const [id, node] of map) expect(table.get(id)).toBe(node);
  };
  fc.assert(fc.property(fc.array(aStep, { maxLength: 600, size: 'max' }), holdsTheSame), {
    numRuns: 30,
  });
});

it.each([Map, NodeTable])('copies a tree as it is at the call (%#)', (Nodes) => {
  const nodes = new Nodes();
  const [a, b, c] = ['a', 'b', 'c'].map((id) => createNode({ id }));
  for (const node of [a, b]) nodes.set(node.id, node);
  const tree = new Tree('a', nodes);
  const copying = tree.copy([new Map([['c', c]])]);
  tree.apply({ label: '', changes: [[b, null]] });
  expect([...runAtOnce(copying).nodes()]).toEqual([a, b, c]);
  expect([...tree.nodes()]).toEqual([a]);
});

it('lets an iterator skip what is removed and meet what is added', () => {
  const table = new NodeTable();
  for (const id of ['a', 'b', 'c']) table.add(createNode({ id }));
  const met = [];
  for (const { id } of table.values()) {
    met.push(id);
    table.delete('b');
    table.add(createNode({ id: 'd' }));
  }
  expect(met).toEqual(['a', 'c', 'd']);
});

it('hands out only frozen records, in whatever order they are asked for', () => {
  const table = new NodeTable();
  for (const id of ['a', 'b', 'c', 'd']) table.add({ ...createNode({ id }) });
  const copy = table.copy();
  expect(Object.isFrozen(table.get('c'))).toBe(true);
  expect(Object.isFrozen(table.get('a'))).toBe(true);
  table.delete('a');
  table.add({ ...createNode({ id: 'a' }) });
  expect([...table.values(), ...copy.values()].filter(Object.isFrozen)).toHaveLength(8);
});
