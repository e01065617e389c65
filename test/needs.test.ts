// @vitest-environment node
// Which need of the plan some options and their add-ons are for, from the question to the plan.
import { describe, expect, it } from 'vitest';
import { describeAccepting } from '../src/app/review/effect';
import { choose, offerOfRun } from '../src/app/review/offer';
import { startWorkflow } from '../src/app/runs/start';
import { previewProposal } from '../src/merge/preview';
import { GROUP_KEY } from '../src/merge/proposal';
import { childrenOf } from '../src/tree/walk';
import { cited } from './scenarios/answers';
import { numberOf, pointAt } from './scenarios/selecting';
import { acceptFindings, lastRun, useApp } from './support/app';
import { costing, totalOf } from './support/cafe';
import { edit, nodeNamed, planOf } from './support/plans';

const { standIn, openApp } = useApp();

const FIRST = [
  ['Belmark CX5', '$3,200'],
  ['Quorvex T20', '$4,100'],
];
const SECOND = [
  ['Tessaly T3', '$150'],
  ['Norvik N9', '$200'],
];
const SECOND_NAMES = ['Tessaly T3', 'Norvik N9'];
const ALL_NAMES = ['Belmark CX5', 'Quorvex T20', ...SECOND_NAMES];

/** $41,900 in all. */
function bakery(more = [], content = {}) {
  const branches = {
    Kitchen: { Oven: 9000, Dishwasher: 2500, Installation: 800, 'Walk-in fridge': 6000 },
    'Front of house': { Chairs: 1200, 'POS system': 900 },
    Admin: { Insurance: 1500, Van: 20000 },
  };
  const lines = Object.entries(branches).flatMap(([name, rows]) => [
    name,
    ...Object.keys(rows).map((row) => `  ${row}`),
  ]);
  const costs = Object.values(branches).flatMap((rows) => Object.entries(rows));
  const priced = Object.fromEntries(costs.map(([name, cost]) => [name, costing(cost)]));
  return planOf([...lines, ...more], { ...priced, ...content });
}

const shops = () =>
  planOf(['Shop Leeds', '  Leeds', 'Shop York', '  York', 'Shop Hull', '  Signs'], {
    Leeds: { name: 'Flooring', ...costing(4000) },
    York: { name: 'Flooring', ...costing(6000) },
  });

function answering(optionsFor, found) {
  const says = ([name, price]) => `The ${name} costs ${price}.`;
  const bullets = found.map((one) => `* ⟦${one[0].replace(/\W/g, '').toLowerCase()}|${says(one)}⟧`);
  const prose = `Here is what I found.\n\n${bullets.join('\n')}`;
  return (request) => {
    if (request.kind !== 'structure') return cited(prose);
    const suggestedNodes = found.map((one) => ({
      name: one[0],
      role: one[2] ?? 'option',
      sentences: [numberOf(request, says(one))],
      values: [{ field: 'cost', ...pointAt(request, one[1], says(one)) }],
    }));
    return { json: { summary: [1], findings: [], suggestedNodes, optionsFor } };
  };
}

async function open(plan) {
  const { app } = await openApp('gemini');
  app.workspace.create(plan);
  const { tree } = app.project.peek();
  const offer = () => offerOfRun(lastRun(app));
  const preview = () => previewProposal(tree, offer().proposal, offer().review.choices);
  const ask = async (question, selected, optionsFor, found) => {
    standIn.respond(answering(optionsFor, found));
    const selection = [selected ?? tree.rootId];
    await startWorkflow(app, app.workflow('research'), { text: `Research ${question}`, selection });
    return preview();
  };
  const accept = () => acceptFindings(app);
  return {
    tree,
    ask,
    accept,
    add: (...asked) => ask(...asked).then(accept),
    words: async () => describeAccepting(tree, await preview()),
    join: (id) => choose(app, offer(), { sameAs: { [GROUP_KEY]: id } }),
    under: (id) => childrenOf(tree, id).map(({ name }) => name),
  };
}

describe('a branch that the question names', () => {
  it.each([
    ['flooring for Shop York', null, 'flooring'],
    ['flooring for Shop York', null, 'flooring for Shop York'],
    ['flooring for the York shop', null, 'flooring'],
    ['flooring in York', null, 'flooring'],
    ['York shop flooring', null, 'York shop flooring'],
    ['flooring for Shop York', 'Leeds', 'flooring'],
  ])('gets the options of "%s" (%s selected, for %s)', async (question, selected, need) => {
    const { add, ask, accept, words, under } = await open(shops());
    await add('flooring', 'Leeds', 'flooring', FIRST);
    await ask(question, selected, need, FIRST);
    expect((await words()).changes).toBe('Will add 2 rows under “Shop York › Flooring”.');
    await accept();
    await add(question, selected, need, SECOND);
    expect(under('York')).toEqual(ALL_NAMES);
    expect(under('Leeds')).toHaveLength(2);
  });

  it.each([
    ['flooring for Shop Hull', null],
    ['flooring', 'Shop Hull'],
  ])('gets a group of its own for "%s"', async (question, selected) => {
    const { add, under } = await open(shops());
    await add('flooring', 'Leeds', 'flooring', FIRST);
    await add(question, selected, 'Flooring', [FIRST[0], SECOND[0]]);
    expect(under('Shop Hull')).toEqual(['Signs', 'Flooring']);
    expect(under('Leeds')).toHaveLength(2);
  });

  it.each([false, true])('is not guessed among namesakes (both groups: %s)', async (areBoth) => {
    const { add, ask, join, accept, under } = await open(shops());
    await add('flooring', 'Leeds', 'flooring', FIRST);
    if (areBoth) await add('flooring', 'York', 'flooring', FIRST);
    const { group } = await ask('flooring for the shop', null, 'flooring', SECOND);
    expect(group.id).toBeNull();
    expect([group.possibly, ...group.others].map(({ id }) => id).sort()).toEqual(['Leeds', 'York']);
    join('York');
    await accept();
    expect(under('York').slice(-2)).toEqual(SECOND_NAMES);
  });
});

describe('a narrower need', () => {
  describe.each([true, false])('is offered the wider one (a group: %s)', (isGroup) => {
    it.each([
      ['microwave ovens', 'Kitchen', 'Oven'],
      ['microwave ovens', null, 'Oven'],
      ['van insurance', 'Van', 'Insurance'],
      ['insurance for the van', 'Admin', 'Insurance'],
      ['office chairs', null, 'Chairs'],
      ['high chairs', 'Front of house', 'Chairs'],
    ])('%s with %s selected', async (need, selected, wider) => {
      const { add, ask, accept, under, tree } = await open(bakery());
      if (isGroup) await add(wider, wider, wider, FIRST);
      const before = tree.get(wider);
      const { group } = await ask(need, selected, need, SECOND);
      expect(group).toMatchObject({ id: null, possibly: { id: wider } });
      await accept();
      expect(tree.get(wider)).toBe(before);
      await add(need, selected, need, FIRST);
      expect(under(nodeNamed(tree, 'Norvik N9').parent)).toHaveLength(4);
    });
  });

  it('joins the row that it was started from', async () => {
    const { add, under } = await open(bakery());
    await add('deck ovens', 'Oven', 'deck ovens', FIRST);
    await add('gas ovens', 'Oven', 'gas ovens', SECOND);
    expect(under('Oven')).toEqual(ALL_NAMES);
  });
});

describe('a need in other words', () => {
  it.each([
    ['bread oven', 'pizza ovens', [FIRST[0], SECOND[0]]],
    ['dough mixers', 'cheaper spiral mixers for dough', SECOND],
    ['CRM tools', 'customer relationship management', SECOND],
    ['electronic shelf labels', 'ESL', SECOND],
  ])('is offered "%s" for "%s"', async (first, second, found) => {
    const { add, ask } = await open(planOf(['Kitchen', '  Sink']));
    await add(first, 'Kitchen', first, FIRST);
    const { group } = await ask(second, 'Kitchen', second, found);
    expect(group).toMatchObject({ id: null, possibly: { name: first } });
  });

  it('is offered by its initials, and joins the row that the model names', async () => {
    const { add, ask, under } = await open(bakery());
    await add('POS systems', 'POS system', 'POS systems', FIRST);
    const words = 'point of sale systems';
    expect((await ask(words, null, words, SECOND)).group.possibly.id).toBe('POS system');
    await add('tills', 'Front of house', 'POS system', SECOND);
    expect(under('POS system')).toEqual(ALL_NAMES);
  });
});

describe('an option', () => {
  it.each([null, 'Kitchen', 'Oven'])(
    'joins its group alone, with %s selected',
    async (selected) => {
      const { add, under } = await open(bakery());
      await add('ovens', 'Oven', 'oven', FIRST);
      await add('a gas oven', selected, 'oven', [SECOND[0]]);
      expect(under('Oven')).toEqual(ALL_NAMES.slice(0, 3));
    },
  );

  it('does not come on top of the estimate for its need', async () => {
    const { add, tree } = await open(bakery());
    await add('ovens', 'Oven', 'oven', [FIRST[0]]);
    expect(totalOf(tree)).toBe('$36,100');
  });

  it('that is a plain row already is said to count as well', async () => {
    const { ask, words } = await open(bakery(['  Belmark CX5'], { 'Belmark CX5': costing(3000) }));
    await ask('mixers', 'Admin', 'mixer', [FIRST[0], ...SECOND]);
    expect((await words()).warnings).toEqual([
      expect.stringMatching(/^“Belmark CX5” is one of these options, but stays outside/),
    ]);
  });

  it.each([
    ['alternatives to this', 'oven', true],
    ['alternatives to this', null, true],
    ['competitors of the Belmark CX5', 'Belmark CX5', true],
    ['gas ovens', 'gas ovens', true],
    ['Belmark CX5 suppliers', 'Belmark CX5', false],
  ])('gets rivals from "%s" (for %s): %s', async (question, need, areRivals) => {
    const { add, under, tree } = await open(bakery());
    await add('ovens', 'Oven', 'oven', FIRST);
    const { id } = nodeNamed(tree, 'Belmark CX5');
    await add(question, id, need, SECOND);
    expect(under(areRivals ? 'Oven' : id)).toEqual(areRivals ? ALL_NAMES : SECOND_NAMES);
  });
});

describe('an add-on', () => {
  const delivery = (price) => ['Delivery', price, 'add-on'];

  it('is one for each item, however often that is researched', async () => {
    const { add, ask, accept, under, tree } = await open(bakery());
    const prices = { Dishwasher: '$150', Oven: '$150', 'Walk-in fridge': '$600' };
    for (const [item, price] of Object.entries(prices)) {
      const models = SECOND.map(([name, cost]) => [`${name}${item.length}`, cost]);
      const { rows } = await ask(item, item, item, [...models, delivery(price)]);
      expect(rows[2].match ?? rows[2].possibly).toBeUndefined();
      await accept();
    }
    await add('ovens', 'Kitchen', 'ovens', [...SECOND, delivery('$150')]);
    await add('delivery for this', 'Oven', null, [delivery('$150')]);
    expect(under('Kitchen').slice(4)).toEqual(
      Object.keys(prices).map((one) => `Delivery (${one})`),
    );
    expect(totalOf(tree)).toBe('$25,750–$25,900');
  });

  it('is only offered a row that does not say what it is for', async () => {
    const { ask, tree } = await open(bakery());
    const found = [...FIRST, ['Installation', '$500', 'add-on']];
    const rowOf = async () => (await ask('ovens', 'Oven', 'oven', found)).rows[2];
    expect(await rowOf()).toMatchObject({ status: 'new', possibly: { id: 'Installation' } });
    edit(tree, (draft) => draft.update('Installation', { name: 'Oven installation' }));
    expect((await rowOf()).match.id).toBe('Installation');
  });
});
