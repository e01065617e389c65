// @vitest-environment node
// Where findings land, from the question to the plan.
import { describe, expect, it } from 'vitest';
import type { App } from '../src/app/app';
import { acceptOffer } from '../src/app/review/accept';
import { describeAccepting } from '../src/app/review/effect';
import { choose, offerOfRun } from '../src/app/review/offer';
import { startWorkflow } from '../src/app/runs/start';
import { previewProposal } from '../src/merge/preview';
import { GROUP_KEY } from '../src/merge/proposal';
import { tickAll, tickValues } from '../src/merge/ticks';
import { cited } from './scenarios/answers';
import { planningScenario, questionOf } from './scenarios/planning';
import { numberOf, pointAt } from './scenarios/selecting';
import { LAPTOP_GOAL, shoppingScenario } from './scenarios/shopping';
import type { Handler } from './stand-in';
import { acceptFindings, lastRun, startPlan, useApp } from './support/app';
import { cafe, totalOf, usd } from './support/cafe';
import { nodeNamed, outlineOf } from './support/plans';

const { standIn, openApp } = useApp();

/** A name, what the answer says of it, and the words of its values. */
type Found = [name: string, sentence: string, values?: Record<string, string>];

function answering(
  found: Found[],
  { optionsFor = '', subject = undefined as Found | undefined } = {},
): Handler {
  const bullets = found.map(
    ([name, text]) => `*   **${name}:** ⟦${name.replace(/\W/g, '').toLowerCase()}guide|${text}⟧`,
  );
  const opening = subject
    ? `⟦handbook|${subject[1]}⟧`
    : `Here is what I found on ${optionsFor || 'this'} in 2026.`;
  const prose = `${opening}\n\n### Details\n\n${bullets.join('\n')}\n\nWould you like a comparison?`;
  return (request) => {
    if (request.kind !== 'structure') return cited(prose);
    const nodeOf = ([name, text, values = {}]: Found) => ({
      name,
      sentences: [numberOf(request, text)],
      values: Object.entries(values).map(([field, words]) => ({
        field,
        ...pointAt(request, words, text),
      })),
    });
    const suggestedNodes = found.map(nodeOf);
    return {
      json: {
        summary: [1],
        findings: [],
        suggestedNodes,
        optionsFor,
        subject: subject && nodeOf(subject),
      },
    };
  };
}

const WIKIS: Found[] = [
  ['Coda', 'A workspace for documents that costs $360.', { cost: '$360' }],
  ['Slite', 'A team wiki whose licence costs $240.', { cost: '$240' }],
];
const OVENS: Found[] = [
  ['Belmark CX5', 'A half-size electric unit that sells for $3,200.', { cost: '$3,200' }],
  ['Quorvex Turbo 20', 'It takes five trays and costs $4,100.', { cost: '$4,100' }],
];
const THIRD_OVEN: Found = ['Tessaly T3', 'The gas model is listed at $2,800.', { cost: '$2,800' }];

async function openCafe(tree = cafe()) {
  const { app } = await openApp('gemini');
  app.workspace.create(tree);
  return { app, tree: app.project.peek().tree };
}

async function ask(app: App, workflow: string, text: string, handler: Handler, selected?: string) {
  standIn.respond(handler);
  await startWorkflow(app, app.workflow(workflow), { text, selection: selected ? [selected] : [] });
  if (lastRun(app).state === 'asking') await startPlan(app);
}

const offerIn = (app: App) => offerOfRun(lastRun(app));
const previewIn = (app: App) =>
  previewProposal(app.project.peek().tree, offerIn(app).proposal, offerIn(app).review.choices);
const wordsIn = async (app: App) =>
  describeAccepting(app.project.peek().tree, await previewIn(app));

describe('a selected row', () => {
  it('is left alone by research about something else', async () => {
    const { app, tree } = await openCafe();
    const machine = tree.get('Espresso machine');
    await ask(
      app,
      'research',
      'Research competitors to Notion',
      answering(WIKIS),
      'Espresso machine',
    );
    expect(await wordsIn(app)).toEqual({
      changes: 'Will add 2 rows under “Equipment › Competitors to Notion”.',
      total: 'Plan total $20,000 → $20,240–$20,360',
      warnings: [],
    });
    await acceptFindings(app);
    expect(tree.get('Espresso machine')).toBe(machine);
    expect(totalOf(tree)).toBe('$20,240–$20,360');
  });

  it('takes the options of research about it, and the review says what stops counting', async () => {
    const { app, tree } = await openCafe();
    await ask(
      app,
      'research',
      'Research the best espresso machines',
      answering(OVENS),
      'Espresso machine',
    );
    expect(await wordsIn(app)).toEqual({
      changes: 'Will add 2 rows under “Equipment › Espresso machine”.',
      total: 'Plan total $20,000 → $14,200–$15,100',
      warnings: ['Your $9,000 for “Espresso machine” stops counting: its options count instead.'],
    });
    choose(app, offerIn(app), { sameAs: { [GROUP_KEY]: null } });
    expect((await wordsIn(app)).warnings).toEqual([]);
    await acceptFindings(app);
    expect(totalOf(tree)).toBe('$23,200–$24,100');
  });

  it.each([
    [undefined, 'Equipment'],
    ['Launch', 'Launch'],
    ['Espresso machine', 'Espresso machine'],
  ])('gives way in shopping to "Add under": %s', async (destination, parent) => {
    const { app, tree } = await openCafe();
    await ask(app, 'shop', LAPTOP_GOAL, shoppingScenario, 'Espresso machine');
    if (destination) choose(app, offerIn(app), { destination });
    await acceptFindings(app);
    const need = nodeNamed(tree, 'RTX 4060 laptop');
    expect(need).toMatchObject({ parent, alternatives: { chosen: null } });
    expect(need.children).toHaveLength(4);
    expect(tree.get('Espresso machine').alternatives).toBeUndefined();
    expect(totalOf(tree)).toBe('$20,779–$21,049');
  });
});

describe('a need', () => {
  it('has one group, in whatever words it is researched', async () => {
    const { app, tree } = await openCafe();
    await ask(
      app,
      'research',
      'Research ovens',
      answering(OVENS, { optionsFor: 'Convection oven' }),
    );
    await acceptFindings(app);
    for (const optionsFor of ['Convection oven supplier', 'Baking equipment', '']) {
      const again = answering([OVENS[0], THIRD_OVEN], { optionsFor });
      await ask(app, 'research', 'Research what to bake with', again);
      expect((await previewIn(app)).group.match).toMatchObject({
        name: 'Convection oven',
        path: 'Research Findings',
      });
      await acceptFindings(app);
      expect(outlineOf(tree, nodeNamed(tree, 'Research Findings').id)).toBe(
        'Convection oven (Belmark CX5, Quorvex Turbo 20, Tessaly T3)',
      );
    }
    expect(totalOf(tree)).toBe('$22,800–$24,100');
  });

  it('is not shopped for twice', async () => {
    const { app, tree } = await openCafe();
    await ask(app, 'shop', LAPTOP_GOAL, shoppingScenario, 'Design');
    await acceptFindings(app);
    const reworded: Handler = (request) =>
      request.schemaName === 'shopping_brief'
        ? { json: { product: 'Gaming computer', searchTerms: 'gaming computer' } }
        : shoppingScenario(request);
    await ask(app, 'shop', 'a gaming computer', reworded);
    await acceptFindings(app);
    expect([...tree.nodes()].filter(({ alternatives }) => alternatives)).toHaveLength(1);
    expect(totalOf(tree)).toBe('$20,779–$21,049');
  });
});

describe('a finding', () => {
  const PLUMBING: Found = [
    'Plumbing',
    'Connecting the water and drain is about $600.',
    { cost: '$600' },
  ];
  const DISHWASHER: Found = [
    'Dishwasher',
    'An undercounter dishwasher costs $4,200, with a lead time of 3 weeks.',
    { cost: '$4,200', leadTime: '3 weeks' },
  ];

  it('that is a common noun becomes a child of the enriched row', async () => {
    const { app, tree } = await openCafe();
    const plumbing = tree.get('Plumbing');
    await ask(app, 'enrich_node', '', answering([PLUMBING]), 'Dishwasher');
    expect((await previewIn(app)).rows).toMatchObject([
      { status: 'new', possibly: { id: 'Plumbing', path: 'Build' } },
    ]);
    await acceptFindings(app);
    expect(outlineOf(tree, 'Dishwasher')).toBe('Plumbing');
    expect(tree.get('Plumbing')).toBe(plumbing);
    expect(totalOf(tree)).toBe('$20,600');
  });

  it('that is a product updates it, wherever it is', async () => {
    const { app, tree } = await openCafe(cafe(['Tools', '  Coda']));
    await ask(app, 'research', 'Research competitors to Notion', answering(WIKIS));
    expect(await acceptFindings(app)).toBe('1 added, 1 updated');
    expect(tree.get('Coda').fields.cost).toEqual(usd(360));
  });

  it('is found again after a rename, and is then already there', async () => {
    const { app, tree } = await openCafe();
    await ask(app, 'research', 'Research wikis', answering(WIKIS));
    await acceptFindings(app);
    const { id } = nodeNamed(tree, 'Coda');
    window.treebeard.rename(id, 'Our favourite');
    await ask(app, 'research', 'Research wikis', answering(WIKIS));
    expect((await previewIn(app)).rows).toMatchObject([
      { status: 'present', ticked: false, match: { id, name: 'Our favourite' } },
      { status: 'present', ticked: false },
    ]);
  });

  it('lands with only the value that is ticked', async () => {
    const { app, tree } = await openCafe();
    await ask(app, 'enrich_node', '', answering([PLUMBING], { subject: DISHWASHER }), 'Dishwasher');
    choose(app, offerIn(app), { ticks: tickAll((await previewIn(app)).rows, false) });
    const [row] = (await previewIn(app)).rows;
    const leadTime = row.changes.filter(({ field }) => field === 'leadTime');
    choose(app, offerIn(app), { ticks: tickValues(row, leadTime, true) });
    expect(await acceptFindings(app)).toBe('1 updated');
    const { fields, description, notes, children } = tree.get('Dishwasher');
    expect([fields, description, notes, children]).toEqual([{ leadTime: '3 weeks' }, '', '', []]);
  });

  it('is added once on a double click, with one toast', async () => {
    const { app, tree } = await openCafe();
    await ask(app, 'research', 'Research wikis', answering(WIKIS));
    const offer = offerIn(app);
    const shown = app.toasts.shown.value.length;
    expect(await Promise.all([acceptOffer(app, offer), acceptOffer(app, offer)])).toEqual([
      true,
      true,
    ]);
    expect(await acceptOffer(app, offer)).toBe(true);
    expect(app.toasts.shown.value.slice(shown).map(({ text }) => text)).toEqual(['2 added']);
    expect(totalOf(tree)).toBe('$20,600');
  });
});

describe('deep research', () => {
  const deep =
    (questions: string[], found: Found[]): Handler =>
    (request) => {
      if (request.schemaName === 'findings' || request.kind !== 'structure')
        return answering(questions.includes(questionOf(request)) ? found : [])(request);
      return planningScenario(request);
    };

  it.each(['Typical cost', 'Price range', 'Two-group machines', 'Belmark CX5'])(
    'counts a priced row once when it finds "%s"',
    async (name) => {
      const { app, tree } = await openCafe();
      const found: Found[] = [
        [name, 'Cafes pay about $12,000.', { cost: '$12,000' }],
        ['Water filter', 'A cartridge system costs $300.', { cost: '$300' }],
      ];
      await ask(
        app,
        'deep_research',
        '',
        deep(['Which containers are on sale?'], found),
        'Espresso machine',
      );
      expect((await wordsIn(app)).warnings).toEqual([
        'The new amounts come on top of the $9,000 for “Espresso machine”.',
      ]);
      await acceptFindings(app);
      expect(nodeNamed(tree, name).description).toContain('$12,000');
      expect(totalOf(tree)).toBe('$20,300');
    },
  );

  it('counts a priced row once when it is a question of the outline', async () => {
    const { app, tree } = await openCafe();
    const onMachine: Handler = (request) => {
      if (request.kind === 'structure' && request.schemaName !== 'findings') return { json: {} };
      const found = /Espresso/.test(questionOf(request)) ? OVENS : [];
      return answering(found, { optionsFor: 'Espresso machine' })(request);
    };
    await ask(app, 'deep_research', '', onMachine, 'Equipment');
    await acceptFindings(app);
    expect(outlineOf(tree, 'Espresso machine')).toContain('Belmark CX5, Quorvex Turbo 20');
    expect(totalOf(tree)).toBe('$20,000');
  });

  it('gives each of two rows its own plumbing', async () => {
    const { app, tree } = await openCafe();
    const found: Found[] = [['Plumbing', 'A connection is about $600.', { cost: '$600' }]];
    const everywhere: Handler = (request) =>
      request.schemaName === 'findings' || request.kind !== 'structure'
        ? answering(found)(request)
        : { json: {} };
    await ask(app, 'deep_research', '', everywhere, 'Equipment');
    await acceptFindings(app);
    expect(outlineOf(tree, 'Equipment')).toBe(
      'Espresso machine (Plumbing), Dishwasher (Plumbing), Fridge (Plumbing)',
    );
    expect(tree.get('Plumbing').description).toBe('');
  });
});

it('hands findings back for review when they are undone straight after the click', async () => {
  const { app, tree } = await openCafe();
  const before = outlineOf(tree);
  await ask(app, 'research', 'Research competitors to Notion', answering(WIKIS));
  const accepting = acceptOffer(app, offerIn(app));
  window.treebeard.undo();
  await accepting;
  expect([outlineOf(tree), lastRun(app).review.accepted]).toEqual([before, undefined]);
  window.treebeard.redo();
  expect(lastRun(app).review.accepted).toBeDefined();
});
