import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runAtOnce } from '../../common/steps';
import { layOutCones as layOutInSteps, type Shape } from './cone-layout';

const layOutCones = (shape: Shape) => runAtOnce(layOutInSteps(shape));

/** From each node's number of children, in breadth-first order. The rest are leaves. */
function shapeOf(fans: number[]) {
  const firstChild: number[] = [];
  const childCount: number[] = [];
  const parents = [-1];
  for (let node = 0; node < parents.length; node++) {
    firstChild.push(parents.length);
    childCount.push(fans[node] ?? 0);
    for (let child = 0; child < childCount[node]; child++) parents.push(node);
  }
  return {
    firstChild: Int32Array.from(firstChild),
    childCount: Int32Array.from(childCount),
    parents,
  };
}

const anyShape = fc
  .array(fc.oneof(fc.constant(0), fc.nat(4), fc.nat(4), fc.nat(50)), { maxLength: 40, size: 'max' })
  .map((fans) => shapeOf([3, ...fans]));

it('keeps nodes apart, each below its parent and within its reach', () => {
  const property = fc.property(anyShape, (shape) => {
    const { positions, reach } = layOutCones(shape);
    const points = shape.parents.map((_, node) => positions.subarray(node * 3, node * 3 + 3));
    let closest = Number.POSITIVE_INFINITY;
    points.forEach(([x, y, z], node) => {
      for (const other of points.slice(0, node)) {
        closest = Math.min(closest, Math.hypot(x - other[0], y - other[1], z - other[2]));
      }
      if (node > 0) expect(y).toBeLessThan(points[shape.parents[node]][1]);
      expect(Math.hypot(x, z)).toBeLessThanOrEqual(reach[0]);
    });
    expect(closest).toBeGreaterThan(1.5);
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

it('puts a few children on one ring, clockwise from above', () => {
  const { positions } = layOutCones(shapeOf([4]));
  const signs = [1, 2, 3, 4].map((node) =>
    [positions[node * 3], positions[node * 3 + 2]].map(Math.sign).join(),
  );
  expect(signs).toEqual(['1,-1', '1,1', '-1,1', '-1,-1']);
});

it('fills a disc with a flat branch of 10,000', () => {
  expect(layOutCones(shapeOf([10_000])).reach[0]).toBeLessThan(1.25 * Math.sqrt(10_000));
});

it('grows only in step with the depth of a lopsided tree of 1,000 levels', () => {
  const { positions, reach } = layOutCones(shapeOf([2, ...Array(999).fill([2, 0]).flat()]));
  expect(positions.length / 3).toBe(2001);
  expect(reach[0]).toBeLessThan(2000);
  expect(positions.at(-2)).toBeGreaterThan(-5000);
});
