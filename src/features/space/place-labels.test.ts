import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type LabelRequest, overlaps, placeLabels } from './place-labels';
import { Projection } from './projection';

const VIEW = { width: 600, height: 400 };

/** Node 0 is the top, node 1 its only child, and the rest are that one's leaves. */
function requestFor(spots: { x: number; y: number; scale: number }[]): LabelRequest {
  const points = new Projection(new Float32Array(spots.length));
  for (const key of ['x', 'y', 'scale'] as const) points[key].set(spots.map((spot) => spot[key]));
  points.radius.fill(5);
  const model = {
    parents: Int32Array.from(spots, (_, node) => Math.min(node - 1, 1)),
    childCount: Int32Array.from(spots, (_, node) => [1, spots.length - 2][node] ?? 0),
    reach: new Float32Array(spots.length).fill(1),
  };
  const widthOf = (node: number) => 60 + (node % 5) * 30;
  return { ...VIEW, model, points, active: -1, required: [], previous: [], obstacles: [], widthOf };
}

const spot = fc.record({ x: fc.nat(599), y: fc.nat(399), scale: fc.nat(40) });

it('always labels the required nodes, inside the view and never one label over another', () => {
  const property = fc.property(
    fc.array(spot, { minLength: 4, maxLength: 300, size: 'max' }),
    (spots) => {
      const labels = placeLabels({ ...requestFor(spots), active: 2, required: [2, 3] });
      expect(labels.slice(0, 2).map(({ node }) => node)).toEqual([2, 3]);
      labels.forEach((label, at) => {
        expect(labels.slice(0, at).filter((other) => overlaps(label, other))).toEqual([]);
        expect(Math.min(label.x, label.y)).toBeGreaterThanOrEqual(0);
        expect(label.x + label.width).toBeLessThanOrEqual(VIEW.width);
        expect(label.y + label.height).toBeLessThanOrEqual(VIEW.height);
      });
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
});

const TOPS = [
  { x: 300, y: 40, scale: 1 },
  { x: 300, y: 100, scale: 1 },
];

it('labels the main branches from afar, and a leaf only when it is near', () => {
  const leaves = [
    { x: 200, y: 200, scale: 3 },
    { x: 400, y: 300, scale: 20 },
  ];
  const labelled = placeLabels(requestFor([...TOPS, ...leaves])).map(({ node }) => node);
  expect(labelled.sort()).toEqual([0, 1, 3]);
});

it('keeps a label on its side while its node passes the parent', () => {
  const at = (x: number) => requestFor([...TOPS, { x, y: 300, scale: 20 }]);
  const previous = placeLabels(at(295));
  const sideIn = (request: LabelRequest) => placeLabels(request).at(-1)?.side;
  expect([sideIn(at(305)), sideIn({ ...at(305), previous })]).toEqual(['right', 'left']);
});

it('picks the front node of two, a near miss, and nothing further off', () => {
  const { points } = requestFor([...TOPS, { x: 302, y: 100, scale: 9 }]);
  const picks = [100, 48, 70].map((y) => points.pick({ x: 300, y }, 6));
  expect(picks).toEqual([2, 0, -1]);
});
