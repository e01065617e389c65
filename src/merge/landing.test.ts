import { describe, expect, it } from 'vitest';
import { cafe, costing, totalOf, usd } from '../../test/support/cafe';
import { accept, edit, nodeNamed, outlineOf } from '../../test/support/plans';
import { previewProposal } from './preview';
import { GROUP_KEY } from './proposal';
import { tickAll, tickRow, tickValues } from './ticks';

const page = (url, title = 'Guide') => ({
  url,
  title,
  domain: 'a.example',
  retrieved: '2026-12-01',
});
const GUIDE = page('https://a.example/guide');
const redirect = (id) =>
  page(`https://vertexaisearch.cloud.google.com/grounding-api-redirect/${id}`, 'a.example');
const evidence = (value, source = GUIDE, researched = '2026-12-01') => ({
  value,
  question: '?',
  quote: 'q',
  source,
  researched,
});
const named = (name, rest = {}) => ({ key: name, name, ...rest });
const found = (destination, suggestions, rest = {}) => ({
  label: 'Add',
  destination,
  researched: '2026-12-25',
  suggestions,
  ...rest,
});
const rowsOf = async (tree, proposal, choices?) =>
  (await previewProposal(tree, proposal, choices)).rows;
const GROUP = { alternatives: { chosen: null } };

describe('a name that is also elsewhere in the plan', () => {
  it.each([
    ['Plumbing', 'Plumbing, about $600.'],
    ['Electrical Work', 'Electrical Work: a new circuit.'],
    ['Fridge', 'Fridge: keep it away from the heat.'],
    ['Fridges', 'Most cafes have two fridges.'],
    ['Painting', 'Kosten für Painting und Lack.'],
  ])('is not enough for "%s"', async (name, description) => {
    for (const destination of [null, 'root', 'Launch', 'Dishwasher']) {
      const [row] = await rowsOf(
        cafe(),
        found(destination, [named(name, { description, sources: [GUIDE] })]),
      );
      expect(row, `under ${destination}`).toMatchObject({ status: 'new', possibly: {} });
    }
  });

  it.each([
    ['Belmark H2', {}],
    ['ClickUp', {}],
    ['Halden Ltd', {}],
    ['Tesla Megapack', {}],
    ['Confluence', { description: 'Many teams move to Confluence for its templates.' }],
    ['Coda', { sources: [page('https://www.coda.io/pricing')] }],
    ['Slite', { sources: [GUIDE] }],
    ['Grinder', { fields: { vendor: 'Acme Inc.' } }],
  ])('is enough for "%s"', async (name, content) => {
    const tree = cafe([`  ${name}`], {
      Slite: { sources: [GUIDE] },
      Grinder: { fields: { vendor: 'Acme' } },
    });
    const [row] = await rowsOf(tree, found('Launch', [named(name, content)]));
    expect(row.match).toEqual({ id: name, name, path: 'Equipment' });
  });

  it('gives way to a namesake in the same branch, and two of those are asked about', async () => {
    const tree = cafe(['  Bar', '    Plumbing work']);
    edit(tree, (draft) => draft.update('Plumbing work', { name: 'Plumbing' }));
    const proposal = found('Equipment', [named('Plumbing', { description: 'Found' })]);
    expect((await rowsOf(tree, proposal))[0].match).toMatchObject({ path: 'Equipment › Bar' });
    edit(tree, (draft) => draft.add('Fridge', { name: 'Plumbing' }));
    expect((await rowsOf(tree, proposal))[0]).toMatchObject({ status: 'new', possibly: {} });
  });

  it('can be refused, and taken back', async () => {
    const tree = cafe();
    const proposal = found('Build', [named('Plumbing')]);
    const sameAs = { Plumbing: null };
    expect(await rowsOf(tree, proposal, { sameAs })).toMatchObject([
      { status: 'new', apart: { id: 'Plumbing' } },
    ]);
    await accept(tree, proposal, { sameAs });
    expect(outlineOf(tree, 'Build')).toBe('Plumbing, Electrical work, Painting, Plumbing');
  });
});

describe('a longer name', () => {
  const facts = (amount, vendor = 'Atlassian') => ({
    fields: { cost: usd(amount), vendor },
    sources: [GUIDE],
  });

  it.each([
    ['Atlassian Confluence', facts(600), true],
    ['Confluence by Atlassian', facts(650), true],
    ['Confluence Cloud', facts(600), true],
    ['Confluence Premium', facts(1100), false],
    ['Confluence training', facts(90), false],
    ['Atlassian Jira', facts(600), false],
  ])('"%s" is settled by its vendor, price and source', async (name, content, isSame) => {
    const tree = cafe(['  Confluence'], { Confluence: facts(600) });
    for (const destination of [null, 'Equipment', 'Fridge']) {
      const [row] = await rowsOf(tree, found(destination, [named(name, content)]));
      expect(row.match?.id).toBe(isSame ? 'Confluence' : undefined);
    }
  });
});

describe('a renamed node with the same source', () => {
  const description = 'Slite is a team wiki.';
  const renamed = () =>
    cafe(['  Our wiki'], { 'Our wiki': { description, sources: [redirect('old')] } });
  const rowFor = async (name, text) =>
    (
      await rowsOf(
        renamed(),
        found(null, [named(name, { description: text, sources: [redirect('new')] })]),
      )
    )[0];

  it('is matched by its sentence, asked about by its old name, and else left alone', async () => {
    expect(await rowFor('Slite', description)).toMatchObject({
      status: 'present',
      match: { id: 'Our wiki' },
    });
    expect(await rowFor('Slite', 'It is quick.')).toMatchObject({
      status: 'new',
      possibly: { id: 'Our wiki' },
    });
    expect(await rowFor('Coda', 'It has tables.')).not.toHaveProperty('possibly');
  });
});

describe('options', () => {
  const offers = [named('Belmark H2', costing(10)), named('Quorvex P40', costing(20))];
  const options = (destination, groupName, rest = {}, suggestions = offers) =>
    found(destination, suggestions, { options: { groupName }, question: groupName, ...rest });
  const groupOf = async (tree, proposal, choices?) =>
    (await previewProposal(tree, proposal, choices)).group;
  const ovens = (more = [], content = {}) =>
    cafe(['  Convection oven', '    Belmark H2', '    Acme', ...more], {
      'Convection oven': GROUP,
      'Belmark H2': costing(10),
      Acme: costing(30),
      ...content,
    });

  it.each([
    ['Espresso machine suppliers', true],
    ['Commercial espresso machines in Leeds', true],
    ['Alternatives to the espresso machine', true],
    ['Find quotes for this', true],
    ['Water filters for the espresso machine', false],
    ['Washing machines', false],
    ['Espresso cups', false],
    ['Machine learning tools', false],
  ])('for "%s" go to the selected row: %s', async (need, isAbout) => {
    const tree = cafe();
    await accept(tree, options('Espresso machine', need));
    expect(totalOf(tree)).toBe(isAbout ? '$11,010–$11,020' : '$20,010–$20,020');
    expect(tree.get('Espresso machine').children).toHaveLength(isAbout ? 2 : 0);
  });

  it('go to a row that the user says they are for', async () => {
    const tree = cafe();
    const proposal = options('Espresso machine', 'Lever brewers');
    const { possibly } = await groupOf(tree, proposal);
    await accept(tree, proposal, { sameAs: { [GROUP_KEY]: possibly.id } });
    expect(outlineOf(tree, 'Espresso machine')).toBe('Belmark H2, Quorvex P40');
  });

  it.each([
    [
      'options for something else',
      (id) => options(id, 'Wikis', {}, [named('Coda', costing(1)), named('Slite', costing(1))]),
    ],
    ['a part', (id) => found(id, [named('Extractor hood', costing(1))])],
  ])('of a selected group are not joined by %s', async (_, proposalFor) => {
    const tree = ovens();
    await accept(tree, proposalFor('Convection oven'));
    expect(outlineOf(tree, 'Convection oven')).toBe('Belmark H2, Acme');
    expect(totalOf(tree)).toBe('$20,011–$20,031');
  });

  it.each([
    null,
    'root',
    'Equipment',
    'Launch',
    'Belmark H2',
    'Convection oven',
    'Espresso machine',
  ])('join their group with %s selected', async (selected) => {
    const tree = ovens();
    await accept(tree, options(selected, 'Baking equipment'));
    expect(outlineOf(tree, 'Convection oven')).toBe('Belmark H2, Acme, Quorvex P40');
  });

  it('join it by its name when none is there yet, even a single one', async () => {
    const tree = ovens();
    await accept(tree, options(null, 'Oven vendors', {}, [named('Tessaly', costing(5))]));
    expect(outlineOf(tree, 'Convection oven')).toBe('Belmark H2, Acme, Tessaly');
  });

  it('stay out of another need for which the same firm bids', async () => {
    const tree = ovens();
    await accept(
      tree,
      options('Equipment', 'Extractor hood', {}, [
        named('Acme', costing(900)),
        named('Borel', costing(800)),
      ]),
    );
    expect(outlineOf(tree, nodeNamed(tree, 'Extractor hood').id)).toBe('Acme, Borel');
    expect(tree.get('Acme').fields.cost).toEqual(usd(30));
  });

  it('land where the picker says, with their group on offer', async () => {
    const tree = ovens();
    const proposal = options(null, 'Ovens');
    expect(await groupOf(tree, proposal, { destination: 'Launch' })).toMatchObject({
      id: null,
      possibly: { id: 'Convection oven' },
    });
    await accept(tree, proposal, { destination: 'Launch' });
    expect(outlineOf(tree, 'Launch')).toBe('Ovens (Belmark H2, Quorvex P40)');
  });

  it.each([
    [undefined, 'Equipment'],
    ['Launch', 'Launch'],
  ])('that an older run aimed at the selected row spare it (%s)', async (destination, parent) => {
    const tree = cafe();
    const need = named('Laptop', { ...GROUP, target: 'Espresso machine', children: offers });
    await accept(tree, found('Espresso machine', [need]), { destination });
    expect(nodeNamed(tree, 'Laptop').parent).toBe(parent);
    expect(totalOf(tree)).toBe('$20,010–$20,020');
  });

  it('are needed once in each of two kitchens', async () => {
    const tree = cafe(['Kitchen A', '  Oven', '    Belmark H2', 'Kitchen B'], { Oven: GROUP });
    await accept(tree, options('Kitchen B', 'Oven'));
    expect(outlineOf(tree, 'Kitchen B')).toBe('Oven (Belmark H2, Quorvex P40)');
  });

  it('that two questions find make one group', async () => {
    const tree = cafe();
    const question = (name, need, children) =>
      named(name, { heading: true, children: [named(need, { ...GROUP, children })] });
    const children = [
      question('Which?', 'Ovens', [offers[0]]),
      question('From whom?', 'Oven suppliers', [offers[1]]),
    ];
    await accept(tree, found(null, [named('Baking', { children })]));
    expect(totalOf(tree)).toBe('$20,010–$20,020');
  });

  it('do not gain the parts of one that is left out', async () => {
    const tree = cafe();
    const withPart = [{ ...offers[0], children: [named('Stand', costing(1))] }, offers[1]];
    await accept(tree, options('Fridge', 'Fridges', {}, withPart), {
      ticks: { 'Belmark H2': false },
    });
    expect(outlineOf(tree, 'Equipment')).toBe(
      'Espresso machine, Dishwasher, Fridge (Quorvex P40), Stand',
    );
  });
});

describe('an amount that may be its parent’s own', () => {
  it.each([
    ['Espresso machine', [named('Average price', costing(7))], '$20,000'],
    ['Espresso machine', [named('Espresso machine cost', costing(7))], '$20,000'],
    ['Espresso machine', [named('Installation cost', costing(7))], '$20,007'],
    ['Build', [named('Total budget', costing(7))], '$20,000'],
    ['Fridge', [named('Typical cost', costing(7)), named('Price range', costing(9))], '$20,007'],
    [
      'Fridge',
      [named('Fridge', { target: 'Fridge', ...costing(7) }), named('Purchase price', costing(8))],
      '$20,007',
    ],
    [
      'Launch',
      [named('Coda', { ...costing(7), children: [named('Pricing', costing(7))] })],
      '$20,007',
    ],
  ])('counts once under %s (%#)', async (destination, suggestions, total) => {
    const tree = cafe();
    await accept(tree, found(destination, suggestions));
    expect(totalOf(tree)).toBe(total);
  });

  it('counts when the user ticks it', async () => {
    const tree = cafe();
    await accept(tree, found('Espresso machine', [named('Price', costing(7))]), {
      ticks: { 'Price:cost': true },
    });
    expect(totalOf(tree)).toBe('$20,007');
  });
});

describe('a row that changes nothing', () => {
  it.each([
    [GUIDE, page('http://www.a.example/guide/?utm_source=openai#prices')],
    [redirect('old'), redirect('new')],
  ])('is already there, under a new link and a later date (%#)', async (first, second) => {
    const citing = (source, date) => ({
      ...costing(5),
      sources: [source],
      evidence: { cost: evidence(usd(5), source, date) },
    });
    const tree = cafe([], { Fridge: citing(first, '2026-01-01') });
    const again = named('Fridge', citing(second, '2026-12-25'));
    expect(await rowsOf(tree, found('Equipment', [again]))).toMatchObject([
      { status: 'present', ticked: false },
    ]);
    await accept(tree, found('Equipment', [{ ...again, notes: 'More' }]));
    expect(tree.get('Fridge')).toMatchObject({ notes: 'More', sources: [first] });
  });

  it('is not ticked while all that it has would replace something', async () => {
    const [row] = await rowsOf(cafe(), found('Build', [named('Plumbing', costing(1))]));
    expect(row).toMatchObject({ status: 'update', ticked: false });
    expect(tickAll([row], true)).toEqual({});
    expect(tickRow(row, true)).toEqual({ Plumbing: true, 'Plumbing:cost': true });
  });
});

describe('a tick', () => {
  it('on a row gives no leave to replace what the user types afterwards', async () => {
    const tree = cafe();
    const proposal = found('Equipment', [named('Fridge', costing(5))]);
    const ticks = tickRow((await rowsOf(tree, proposal))[0], true);
    edit(tree, (draft) => draft.setField('Fridge', 'cost', usd(0)));
    await accept(tree, proposal, { ticks });
    expect(tree.get('Fridge').fields.cost).toEqual(usd(0));
  });

  const other = page('https://b.example/');
  const fridge = named('Fridge', {
    description: 'Cold',
    fields: { cost: usd(5), leadTime: '2 weeks' },
    evidence: { cost: evidence(usd(5), other), leadTime: evidence('2 weeks') },
    sources: [other, GUIDE],
  });

  it.each([
    ['an unticked row', fridge, { Fridge: false }],
    ['a doubted row', { ...fridge, doubt: 'Unsure' }, {}],
  ])('on one value of %s brings no other value or source', async (_, suggestion, before) => {
    const tree = cafe();
    const proposal = found('Equipment', [suggestion]);
    const [row] = await rowsOf(tree, proposal, { ticks: before });
    await accept(tree, proposal, {
      ticks: { ...before, ...tickValues(row, row.changes.slice(-1), true) },
    });
    const { description, fields, sources } = tree.get('Fridge');
    expect([description, fields, sources]).toEqual(['', { leadTime: '2 weeks' }, [GUIDE]]);
  });
});
