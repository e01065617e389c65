import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cafe, costing, usd } from '../../../test/support/cafe';
import { edit } from '../../../test/support/plans';
import { countedRows } from '../../estimate/counted';
import { formatTotal } from '../../estimate/total';
import { Totals } from '../../estimate/totals';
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
  quantity: maybe(fc.constantFrom(4, 4, '30 m²')),
  unitPrice: fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, amount),
  percent: fc.constantFrom(undefined, undefined, undefined, 5, 10),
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
      valueTicks: fc.array(maybe(fc.boolean()), { minLength: 9, maxLength: 9 }),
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

const LABELS = {
  cost: 'Cost',
  fee: 'Fee',
  leadTime: 'Lead time',
  line_quantity: 'Quantity',
  line_price: 'Unit price',
  line_percent: 'Percentage',
};
const VALUES = ['description', 'notes', 'cost:each', ...Object.keys(LABELS)];

/** Every amount is another one, so that the words cannot fit it by chance. */
function contentOf({ name, cost, fee, leadTime, description, notes, ...line }, serial: number) {
  const money = (drawn, offset) =>
    drawn && {
      ...usd(drawn.amount && drawn.amount * 100 + serial * 3 + offset),
      ...(drawn.per && { per: drawn.per }),
    };
  const fields = Object.entries({
    cost: money(cost, 0),
    fee: money(fee, 1),
    leadTime,
    line_quantity: line.quantity,
    line_price: money(line.unitPrice, 2),
    line_percent: line.percent,
  });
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

/** The rows whose own amounts count, by totals that are built afresh. */
function countingIn(tree: Tree, field: string): string[] {
  const rows = [...countedRows(new Totals(tree, field), tree.rootId)];
  return rows.filter(({ own }) => !own.problem).map(({ node }) => node.id);
}

const shown = (value) =>
  value?.currency
    ? `$${value.amount.toLocaleString('en')}${value.per ? '/mo' : ''}`
    : String(value ?? 'empty');

/** Which field gives a row its amount, and how that reads. Written again, to lean on no code. */
function lineIn(tree: Tree, id: string) {
  const { fields } = tree.get(id);
  const key = ['cost', 'line_percent', 'line_price'].find((one) => fields[one]);
  const price = fields[key];
  if (!key || key === 'line_percent') return { key, words: key && `${price}%` };
  let holder = tree.get(id);
  while (!holder.fields.line_quantity && tree.get(holder.parent)?.alternatives)
    holder = tree.get(holder.parent);
  const quantity = holder.fields.line_quantity;
  const isProduct = price.per ? quantity === 4 : key === 'line_price' && quantity;
  const product = shown(usd(Number.parseInt(quantity, 10) * price.amount));
  return { key, words: isProduct ? `${quantity} × ${shown(price)} = ${product}` : shown(price) };
}

const totalIn = (tree: Tree) => formatTotal(new Totals(tree).of(tree.rootId));

it('says so whenever a typed value changes or stops counting, and only then', async () => {
  const seen = { replaced: 0, computed: 0, uncounted: 0, waiting: 0 };
  const property = fc.asyncProperty(cases, async (drawn) => {
    const { tree, idAt } = planFrom(drawn.nodes);
    const { proposal, choices } = offerFrom(drawn, idAt);
    const typed = [...tree.nodes()];
    const lines = new Map(typed.map(({ id }) => [id, lineIn(tree, id)]));
    const counted = ['cost', 'fee'].map((field) => [field, countingIn(tree, field)] as const);
    const total = totalIn(tree);
    const preview = await previewProposal(tree, proposal, choices);
    const words = await describeAccepting(tree, preview);
    const { patch } = applyPreview(tree, preview);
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
      const [was, is] = [lines.get(before.id), lineIn(tree, before.id)];
      for (const [field, value] of Object.entries(before.fields)) {
        const isLine = field === was.key;
        if (shown(value) === shown(fields[field]) && (!isLine || is.key === field)) continue;
        const [label, from, to] = isLine
          ? ['Cost', was.words, is.words]
          : [LABELS[field], shown(value), shown(fields[field])];
        due.push(`Your ${label} for “${name}” is replaced: ${from} becomes ${to}.`);
        seen[isLine && field !== 'cost' ? 'computed' : 'replaced']++;
      }
    }
    for (const [field, ids] of counted) {
      const totals = new Totals(tree, field);
      for (const id of ids.filter((one) => !countingIn(tree, field).includes(one))) {
        const { name, fields } = typed.find((node) => node.id === id);
        const amount = field === 'cost' ? lines.get(id).words : shown(fields[field]);
        const isGroup = tree.get(id).alternatives && totals.optionsOf(tree.get(id)).length > 0;
        if (isGroup)
          due.push(`Your ${amount} for “${name}” stops counting: its options count instead.`);
        // Otherwise it, or an option that outranks it, has a new value.
        else expect(words.warnings.length).toBeGreaterThan(0);
        seen.uncounted++;
      }
    }
    const losses = words.warnings.filter((line) => /is replaced|stops counting/.test(line));
    expect(losses.sort()).toEqual(due.sort());

    const totals = new Totals(tree);
    for (const [was, is] of patch.changes) {
      const { key } = lineIn(tree, is.id);
      const { problem } = totals.ownOf(is);
      if (!problem || key === 'line_percent' || shown(was?.fields[key]) === shown(is.fields[key]))
        continue;
      expect(words.warnings.join()).toContain(`will not count yet. ${problem}`);
      seen.waiting++;
    }
    if (total !== totalIn(tree))
      expect(words.total).toBe(`Plan total ${total || 'none'} → ${totalIn(tree) || 'none'}`);
    expect(words.changes === '').toBe(patch.changes.length === 0);
  });
  await fc.assert(property, { numRuns: 1000 });
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(10);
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
