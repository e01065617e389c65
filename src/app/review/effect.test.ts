import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cafe, costing, usd } from '../../../test/support/cafe';
import { edit } from '../../../test/support/plans';
import { applyPreview } from '../../merge/apply';
import { previewProposal } from '../../merge/preview';
import { GROUP_KEY, ROLES } from '../../merge/proposal';
import { Tree } from '../../tree/tree';
import { describeAccepting } from './effect';

const KINDS = ['Oven', 'Plumbing', 'Belmark H2', 'Quorvex P40', 'Typical cost', 'Options'];
const pick = fc.nat(60);
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const amount = fc.record({ amount: fc.nat(9), per: fc.constantFrom(undefined, undefined, 'mo') });
const content = {
  name: fc.constantFrom(...KINDS),
  cost: maybe(amount),
  fee: maybe(amount),
  leadTime: maybe(fc.constantFrom('1 week', '2 weeks')),
  description: fc.constantFrom('', 'One', 'Two'),
  notes: fc.constantFrom('', 'First', 'Second'),
  isGroup: fc.constantFrom(false, false, true),
  chosen: maybe(pick),
  parent: pick,
};

const cases = fc.record({
  nodes: fc.array(fc.record(content), { minLength: 1, maxLength: 9, size: 'max' }),
  suggested: fc.array(
    fc.record({
      ...content,
      target: maybe(pick),
      role: fc.constantFrom('', '', '', 'heading', 'distinct', 'proper', 'doubt'),
      given: maybe(fc.constantFrom(...ROLES)),
      changed: maybe(maybe(fc.constantFrom(...ROLES))),
      tick: maybe(fc.boolean()),
      valueTicks: fc.array(maybe(fc.boolean()), { minLength: 5, maxLength: 5 }),
      sameAs: fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, fc.constant(null), pick),
    }),
    { minLength: 1, maxLength: 6, size: 'max' },
  ),
  need: maybe(fc.constantFrom(...KINDS)),
  isResearch: fc.boolean(),
  selected: maybe(pick),
  picked: maybe(pick),
  group: maybe(fc.option(pick)),
  asAlternatives: maybe(fc.boolean()),
});

const LABELS = { cost: 'Cost', fee: 'Fee', leadTime: 'Lead time' };
const VALUES = ['description', 'notes', ...Object.keys(LABELS)];

/** Every amount is another one, so that the words cannot fit it by chance. */
function contentOf({ name, cost, fee, leadTime, description, notes }, serial: number) {
  const money = (drawn, offset) =>
    drawn && {
      ...usd(drawn.amount && drawn.amount * 100 + serial * 2 + offset),
      ...(drawn.per && { per: drawn.per }),
    };
  const fields = Object.entries({ cost: money(cost, 0), fee: money(fee, 1), leadTime });
  return {
    name,
    description,
    notes,
    fields: Object.fromEntries(fields.filter(([, value]) => value)),
  };
}

function planFrom(nodes) {
  const columns = [{ key: 'fee', label: 'Fee', type: 'money' as const }];
  const tree = Tree.empty('Plan', { pattern: 'generic', currency: 'USD', columns });
  const ids = [tree.rootId];
  edit(tree, (draft) => {
    for (const [at, node] of nodes.entries())
      ids.push(draft.add(ids[node.parent % ids.length], contentOf(node, at)));
    for (const [at, { isGroup, chosen }] of nodes.entries()) {
      const { children } = draft.get(ids[at + 1]);
      const alternatives = { chosen: children[chosen % children.length] ?? null };
      if (isGroup) draft.update(ids[at + 1], { alternatives });
    }
  });
  return { tree, idAt: (at) => (typeof at === 'number' ? ids[at % ids.length] : at) };
}

function offerFrom({ suggested, need, isResearch, selected, picked, group, asAlternatives }, idAt) {
  const lists = [[]];
  const [ticks, roles, sameAs] = [{}, {}, { [GROUP_KEY]: idAt(group) }];
  for (const [at, drawn] of suggested.entries()) {
    const [key, children] = [`s${at}`, []];
    lists[drawn.parent % 2 ? 0 : drawn.parent % lists.length].push({
      ...contentOf(drawn, 20 + at),
      ...(drawn.role && { [drawn.role]: true }),
      ...(drawn.isGroup && { alternatives: { chosen: drawn.chosen ? `s${at + 1}` : null } }),
      key,
      role: drawn.given,
      target: idAt(drawn.target),
      children,
    });
    lists.push(children);
    ticks[key] = drawn.tick;
    roles[key] = drawn.changed;
    sameAs[key] = idAt(drawn.sameAs);
    for (const [index, field] of VALUES.entries())
      ticks[`${key}:${field}`] = drawn.valueTicks[index];
  }
  const proposal = {
    label: 'Add',
    destination: idAt(selected) ?? null,
    researched: isResearch ? '2026-12-25' : undefined,
    options: need && { groupName: need },
    hasRoles: isResearch,
    suggestions: lists[0],
  };
  return { proposal, choices: { ticks, roles, sameAs, asAlternatives, destination: idAt(picked) } };
}

// The rules of adding up, written again so that the test does not lean on the code that it tests.
function countingIn(tree: Tree, field: string, id = tree.rootId): string[] {
  const { alternatives, children, fields } = tree.get(id);
  const own = fields[field] ? [id] : [];
  const counted = alternatives?.chosen ? [alternatives.chosen] : children;
  const below = counted.flatMap((child) => countingIn(tree, field, child));
  return alternatives && below.length > 0 ? below : [...own, ...below];
}

const shown = (value) => (value.currency ? `$${value.amount}${value.per ? '/mo' : ''}` : value);

it('says so whenever a typed value changes or stops counting, and only then', async () => {
  const seen = { replaced: 0, uncounted: 0 };
  const property = fc.asyncProperty(cases, async (drawn) => {
    const { tree, idAt } = planFrom(drawn.nodes);
    const { proposal, choices } = offerFrom(drawn, idAt);
    const typed = [...tree.nodes()];
    const counted = ['cost', 'fee'].map((field) => [field, countingIn(tree, field)] as const);
    const words = await describeAccepting(tree, await previewProposal(tree, proposal, choices));
    const { patch } = applyPreview(tree, await previewProposal(tree, proposal, choices));
    tree.apply(patch);

    const due: string[] = [];
    for (const before of typed) {
      const { name, parent, notes, description, fields, alternatives } = tree.get(before.id);
      expect([name, parent, notes.startsWith(before.notes)]).toEqual([
        before.name,
        before.parent,
        true,
      ]);
      if (before.alternatives) expect(alternatives).toEqual(before.alternatives);
      if (before.description && description !== before.description)
        due.push(`The description of “${name}” is replaced.`);
      for (const [field, value] of Object.entries(before.fields)) {
        if (shown(value) === shown(fields[field])) continue;
        due.push(
          `Your ${LABELS[field]} for “${name}” is replaced: ${shown(value)} becomes ${shown(fields[field])}.`,
        );
        seen.replaced++;
      }
    }
    for (const [field, ids] of counted) {
      for (const id of ids.filter((one) => !countingIn(tree, field).includes(one))) {
        const { name, fields } = typed.find((node) => node.id === id);
        due.push(
          `Your ${shown(fields[field])} for “${name}” stops counting: its options count instead.`,
        );
        seen.uncounted++;
      }
    }
    expect(words.warnings.filter((line) => !line.includes('on top of')).sort()).toEqual(due.sort());
    expect(words.changes === '').toBe(patch.changes.length === 0);
  });
  await fc.assert(property, { numRuns: 1000 });
  expect(Math.min(seen.replaced, seen.uncounted)).toBeGreaterThan(30);
});

it('names what is added, where, and what is updated', async () => {
  const tree = cafe();
  const wordsFor = async (destination, suggestions, ticks = {}) =>
    describeAccepting(
      tree,
      await previewProposal(tree, { label: 'Add', destination, suggestions }, { ticks }),
    );
  const sign = { key: 'sign', name: 'Sign' };
  expect(await wordsFor(null, [sign])).toEqual({
    changes: 'Will add “Sign” under “Research Findings”.',
    total: 'The total stays $20,000',
    warnings: [],
  });
  const plumbing = { key: 'p', name: 'Plumbing', ...costing(600) };
  expect(await wordsFor('Build', [sign, plumbing], { 'p:cost': true })).toEqual({
    changes: 'Will add “Sign” under “Build”, and update “Plumbing”.',
    total: 'Plan total $20,000 → $15,600',
    warnings: ['Your Cost for “Plumbing” is replaced: $5,000 becomes $600.'],
  });
});
