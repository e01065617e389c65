import fc from 'fast-check';
import { expect, it } from 'vitest';
import { edit, plan } from '../../test/support/plans';
import { NodeFinder } from './node-finder';

const NAMES = ['Pump', 'Pump house', 'Café', 'Crane', 'Gate 2'];

it('finds by the names as they are now, whatever was edited since the last search', () => {
  const step = fc.tuple(
    fc.constantFrom('add', 'rename', 'remove'),
    fc.constantFrom(...NAMES),
    fc.nat(),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const tree = plan('Pump, Crane, Café');
      for (const [action, name, pick] of steps) {
        const rows = [...tree.nodes()].filter(({ parent }) => parent !== null);
        const { id } = rows[pick % rows.length] ?? {};
        edit(tree, (draft) => {
          if (action === 'add' || !id) draft.add(tree.rootId, { name });
          else if (action === 'rename') draft.update(id, { name });
          else draft.remove(id);
        });
        for (const wanted of NAMES) {
          const finder = new NodeFinder(tree, []);
          const holders = [...tree.nodes()].filter((node) => node.name === wanted);
          const { fit, nodes } = finder.find(wanted);
          expect(new Set(fit === 'exact' ? nodes : [])).toEqual(new Set(holders));
          const words = wanted.toLowerCase().replace('é', 'e');
          const mentions = finder.mentionsIn(`is the ${words} late`).map((each) => each.words);
          expect(mentions.includes(words)).toBe(holders.length > 0);
        }
      }
    }),
    { numRuns: 40 },
  );
});
