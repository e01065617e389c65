import { expect, it } from 'vitest';
import { listLines, listNodes } from './draw-list';
import { Projection } from './projection';

/** Specks in the middle of the view, all children of node 0. */
function heapOf(count: number) {
  const points = new Projection(new Float32Array(count));
  points.x.fill(200);
  points.y.fill(200);
  points.radius.fill(1);
  const request = { model: { parents: new Int32Array(count) }, points, width: 400, height: 400 };
  const list = new Float32Array(count);
  const selected = new Uint8Array(count);
  const nodes = () => [...list.subarray(0, listNodes(request, selected, list))];
  const lines = () => [
    ...list.subarray(0, listLines(request, new Uint8Array(count).fill(1), list)),
  ];
  return { points, selected, nodes, lines };
}

it('leaves out a node beyond the view, but not its line, and lines too short to see', () => {
  const { points, nodes, lines } = heapOf(4);
  points.x.set([200, 201, 410, 900]);
  expect(nodes()).toEqual([0, 1, 2]);
  expect(lines()).toEqual([2, 3]);
});

it('lets one speck stand for those on the same spot in a large tree, except the selected', () => {
  const { points, selected, nodes } = heapOf(100_000);
  points.x[70] = 220;
  points.radius[90] = 6;
  selected[95] = 1;
  expect(nodes()).toEqual([0, 70, 90, 95]);
});
