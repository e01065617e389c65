import { describe, expect, it } from 'vitest';
import { accept, edit, eur, idOf, nodeNamed, outlineOf, plan } from '../../test/support/plans';
import { runAtOnce } from '../common/steps';
import { formatTotal } from '../estimate/total';
import { invert } from '../tree/patch';
import { projectOf } from '../tree/tree';
import { applyPreview } from './apply';
import { suggestionsFromTree } from './from-tree';
import { effectOnTotals, summarise } from './outcome';
import { previewProposal } from './preview';

const source = {
  url: 'https://a.example/p',
  title: 'A',
  domain: 'a.example',
  retrieved: '2026-12-01',
};
const evidence = (value, researched) => ({
  value,
  question: 'Cost?',
  quote: 'q',
  source,
  researched,
});
const named = (name, rest = {}) => ({ key: name, name, ...rest });
const offer = (suggestions, rest = {}) => ({
  label: 'Add',
  destination: null,
  suggestions,
  ...rest,
});
const statuses = async (tree, proposal, choices) =>
  (await previewProposal(tree, proposal, choices)).rows.map(({ status }) => status);

describe('new findings', () => {
  it('land in a made phase with sources and note lines, as one step', async () => {
    const tree = plan('Build');
    const proposal = offer([named('Coda', { sources: [source] })], { researched: '2026-12-25' });
    const outcome = await accept(tree, proposal);
    expect(outlineOf(tree)).toBe('Build, Research Findings (Coda)');
    expect(nodeNamed(tree, 'Coda')).toMatchObject({
      sources: [source],
      notes: 'Source: A (https://a.example/p)\nResearched: 2026-12-25',
    });
    expect(summarise(outcome)).toBe('1 added');
    tree.apply(invert(outcome.patch));
    expect(outlineOf(tree)).toBe('Build');
  });

  it('make no phase when all are there already', async () => {
    const outcome = await accept(plan('Tools (Coda)'), offer([named('Coda Inc.')]));
    expect(outcome).toMatchObject({ unchanged: 1, patch: { changes: [] } });
  });

  it('merge with each other, even when the first is unticked', async () => {
    const proposal = offer([
      named('Crane hire'),
      named('Hire a crane', { fields: { cost: eur(9) } }),
    ]);
    const tree = plan('Build');
    expect(summarise(await accept(tree, proposal))).toBe('1 added, 1 updated');
    expect(nodeNamed(tree, 'Crane hire').fields.cost).toEqual(eur(9));
    const other = plan('Build');
    await accept(other, proposal, { ticks: { 'Crane hire': false } });
    expect(outlineOf(other)).toBe('Build, Research Findings (Hire a crane)');
  });

  it('stay apart when they name different vendors', async () => {
    const quote = (vendor) => ({ key: vendor, name: 'Inverter', fields: { vendor } });
    const tree = plan('Build');
    const proposal = offer([quote('Acme'), quote('Borel')]);
    expect((await accept(tree, proposal)).added).toBe(2);
    expect(await statuses(tree, proposal)).toEqual(['present', 'present']);
  });

  it('leave out what is in doubt, and keep a ticked child', async () => {
    const tree = plan('Build');
    const pump = named('Pump', { fields: { cost: eur(9) }, fieldDoubts: { cost: 'Not cited' } });
    await accept(tree, offer([named('Rumour', { doubt: 'No source', children: [pump] })]));
    expect(outlineOf(tree)).toBe('Build, Research Findings (Pump)');
    expect(nodeNamed(tree, 'Pump').fields).toEqual({});
  });

  it('bring the columns that the project lacks', async () => {
    const tree = plan('Build');
    const ships = { key: 'ships', label: 'Ships?', type: 'checkbox' };
    const columns = [ships, { key: 'cost', label: 'Cost', type: 'money' }];
    await accept(tree, offer([named('Pump', { fields: { ships: false } })], { columns }));
    expect(projectOf(tree).columns).toEqual([ships]);
    expect(nodeNamed(tree, 'Pump').fields).toEqual({ ships: false });
  });
});

describe('where a match may be', () => {
  it('merges children into a matched node, and not into their namesakes elsewhere', async () => {
    const tree = plan('Tools (Coda (Pricing), Notion (Team wiki))');
    const children = [named('Pricing'), named('Team wiki')];
    const slite = named('Slite', { children: [{ key: 'second', name: 'Pricing' }] });
    await accept(
      tree,
      offer([named('Coda', { children }), slite], { destination: idOf(tree, 'Tools') }),
    );
    expect(outlineOf(tree)).toBe(
      'Tools (Coda (Pricing, Team wiki), Notion (Team wiki), Slite (Pricing))',
    );
  });

  it('keeps the parts of two labelled parents apart', async () => {
    const tree = plan('Building A (Roof)');
    await accept(
      tree,
      offer([named('Building B', { children: [named('Roof')] })], { destination: 'root' }),
    );
    expect(outlineOf(tree)).toBe('Building A (Roof), Building B (Roof)');
  });

  it('is never the root, nor a destination that is merely alike', async () => {
    const tree = plan('Tools (Tesla Megapack)');
    const proposal = offer([named('Plan'), named('Tools'), named('Tesla Megapack battery')], {
      destination: idOf(tree, 'Tesla Megapack'),
    });
    expect(await statuses(tree, proposal)).toEqual(['new', 'new', 'new']);
  });

  it('is for the user to settle on a near miss', async () => {
    const tree = plan('Build (Site survey)');
    const key = 'Geotechnical site survey';
    const proposal = offer([named(key, { description: 'Boreholes' })]);
    const [row] = (await previewProposal(tree, proposal)).rows;
    expect(row).toMatchObject({ status: 'new', possibly: { name: 'Site survey' } });
    await accept(tree, proposal, { sameAs: { [key]: row.possibly.id } });
    expect(nodeNamed(tree, 'Site survey').description).toBe('Boreholes');
  });

  it('follows renames and deletions between previews', async () => {
    const tree = plan('Tools (Slite), Other');
    const coda = named('Coda', { proper: true });
    const proposal = offer([coda], { destination: idOf(tree, 'Other') });
    expect(await statuses(tree, proposal)).toEqual(['new']);
    edit(tree, (draft) => draft.update(idOf(tree, 'Slite'), { name: 'Coda' }));
    expect(await statuses(tree, proposal)).toEqual(['present']);
    edit(tree, (draft) => draft.remove(idOf(tree, 'Coda')));
    expect(await statuses(tree, proposal)).toEqual(['new']);
  });
});

describe('merging', () => {
  function pumpPlan(content) {
    const tree = plan('Build (Pump), Run');
    const id = idOf(tree, 'Pump');
    edit(tree, (draft) => draft.update(id, content));
    return { tree, id };
  }

  it('fills blanks and appends notes, and overwrites only on a tick', async () => {
    const { tree, id } = pumpPlan({ notes: 'Mine', fields: { cost: eur(5), vendor: '' } });
    const fields = { cost: eur(9), vendor: 'Acme' };
    const pumps = named('Pumps', { notes: 'Found', fields, sources: [source] });
    const proposal = offer([pumps], { destination: idOf(tree, 'Build') });
    await accept(tree, proposal);
    expect(tree.get(id)).toMatchObject({
      name: 'Pump',
      notes: 'Mine\n\nFound',
      fields: { cost: eur(5), vendor: 'Acme' },
      sources: [source],
    });
    const { changes } = (await previewProposal(tree, proposal)).rows[0];
    expect(changes).toMatchObject([
      { before: eur(5), after: eur(9), overwrites: true, ticked: false },
    ]);
    await accept(tree, proposal, { ticks: { [changes[0].key]: true } });
    expect(tree.get(id).fields.cost).toEqual(eur(9));
  });

  it('refreshes the evidence of a value that still holds', async () => {
    const fields = { cost: eur(5) };
    const { tree, id } = pumpPlan({ fields, evidence: { cost: evidence(eur(5), '2026-01-01') } });
    const fresh = { cost: evidence(eur(5), '2026-12-25') };
    await accept(
      tree,
      offer([named('x', { target: id, fields, evidence: fresh, confirms: true })]),
    );
    expect(tree.get(id).evidence).toEqual(fresh);
  });

  it('follows a moved target, shows an edit, and asks about a deleted one', async () => {
    const { tree, id } = pumpPlan({ fields: { cost: eur(7) } });
    const proposal = offer([
      named('Pump', { target: id, seen: { cost: null }, fields: { cost: eur(9) } }),
    ]);
    edit(tree, (draft) => draft.move(id, idOf(tree, 'Run')));
    expect((await previewProposal(tree, proposal)).rows).toMatchObject([
      { match: { id }, changes: [{ editedMeanwhile: true, ticked: false }] },
    ]);
    edit(tree, (draft) => draft.remove(id));
    expect((await previewProposal(tree, proposal)).needsDestination).toBe(true);
    const settled = await previewProposal(tree, proposal, { destination: idOf(tree, 'Run') });
    expect(settled.needsDestination).toBe(false);
  });

  it('asks about a deleted destination', async () => {
    const preview = await previewProposal(
      plan('Build'),
      offer([named('Pump')], { destination: 'gone' }),
    );
    expect(preview.needsDestination).toBe(true);
  });

  it('spares a value typed after the preview', async () => {
    const { tree, id } = pumpPlan({});
    const preview = await previewProposal(
      tree,
      offer([named('Pump', { fields: { cost: eur(9) } })], { destination: idOf(tree, 'Build') }),
    );
    edit(tree, (draft) => draft.setField(id, 'cost', eur(1)));
    expect(applyPreview(tree, preview).patch.changes).toEqual([]);
  });

  it('adds a finding whose match was deleted after the preview', async () => {
    const { tree, id } = pumpPlan({});
    const pump = named('Pump', { description: 'Found', proper: true });
    const preview = await previewProposal(tree, offer([pump]));
    expect(preview.rows[0].match?.id).toBe(id);
    edit(tree, (draft) => draft.remove(id));
    tree.apply(applyPreview(tree, preview).patch);
    expect(outlineOf(tree)).toBe('Build, Run, Research Findings (Pump)');
  });
});

describe('accepting twice', () => {
  const coda = named('Coda', { notes: 'Found', sources: [source], children: [named('Pricing')] });
  const proposal = offer([coda], { researched: '2026-12-25' });

  it('changes nothing, with the old preview or a new one', async () => {
    const tree = plan('Build');
    const preview = await previewProposal(tree, proposal);
    tree.apply(applyPreview(tree, preview).patch);
    expect(applyPreview(tree, preview).patch.changes).toEqual([]);
    expect((await accept(tree, proposal)).patch.changes).toEqual([]);
  });

  it('changes nothing after a rename and a move', async () => {
    const tree = plan('Build');
    const { sameAs } = await accept(tree, proposal);
    edit(tree, (draft) => {
      draft.update(sameAs.Coda, { name: 'Our favourite' });
      draft.move(sameAs.Pricing, idOf(tree, 'Build'));
    });
    expect((await accept(tree, proposal, { sameAs })).patch.changes).toEqual([]);
  });
});

describe('options', () => {
  const quotes = ['Acme', 'Borel', 'Corvo'].map((name, at) =>
    named(name, { fields: { cost: eur(at + 1) } }),
  );
  const into = (tree, name) =>
    offer(quotes, { destination: idOf(tree, name), options: { groupName: 'Quotes' } });

  it.each([
    ['Build (Pump)', 'Pump', 'Build (Pump (Acme, Borel, Corvo))'],
    ['Build', 'Build', 'Build (Quotes (Acme, Borel, Corvo))'],
    ['Build (Pump (Seals))', 'Pump', 'Build (Pump (Seals, Quotes (Acme, Borel, Corvo)))'],
    ['Build (Quotes)', 'Build', 'Build (Quotes (Acme, Borel, Corvo))'],
    ['Build (Quotes (Fee))', 'Build', 'Build (Quotes (Fee), Quotes (Acme, Borel, Corvo))'],
  ])('in %s under %s give a range, once', async (before, destination, after) => {
    const tree = plan(before);
    const proposal = into(tree, destination);
    const { patch } = applyPreview(tree, await previewProposal(tree, proposal));
    const effect = effectOnTotals(tree, patch, 'cost');
    expect([effect.before, effect.after].map(formatTotal)).toEqual(['', '€1–€3']);
    expect(effectOnTotals(tree, patch, 'cost')).toEqual(effect);
    tree.apply(patch);
    expect(effectOnTotals(tree, invert(patch), 'cost')).toEqual({
      before: effect.after,
      after: [],
    });
    expect(outlineOf(tree)).toBe(after);
    expect((await accept(tree, proposal)).patch.changes).toEqual([]);
  });

  it('land as plain children when the user says so', async () => {
    const tree = plan('Build');
    await accept(tree, into(tree, 'Build'), { asAlternatives: false });
    expect(outlineOf(tree)).toBe('Build (Acme, Borel, Corvo)');
  });

  it('keep their group when it is unticked, or its node has other children', async () => {
    const laptops = (rest) =>
      offer([named('Laptops', { alternatives: { chosen: null }, children: quotes, ...rest })]);
    const tree = plan('Build');
    await accept(tree, laptops({ doubt: 'No source' }));
    expect(nodeNamed(tree, 'Laptops').alternatives).toEqual({ chosen: null });
    const other = plan('Build (Laptops (Bags))');
    const proposal = { ...laptops({}), destination: idOf(other, 'Laptops') };
    await accept(other, proposal);
    expect(outlineOf(other)).toBe('Build (Laptops (Bags, Options (Acme, Borel, Corvo)))');
    expect(nodeNamed(other, 'Options').alternatives).toEqual({ chosen: null });
    expect((await accept(other, proposal)).patch.changes).toEqual([]);
  });
});

describe('an appended file', () => {
  const append = (tree, file) =>
    accept(tree, offer(runAtOnce(suggestionsFromTree(file)), { destination: 'root' }));

  it('keeps its own repeated rows, and adds nothing the second time', async () => {
    const file = plan('Build (Pump, Pump, Pumps), Run (Crane hire)');
    const tree = plan('Site (Hire a crane)');
    await append(tree, file);
    expect(outlineOf(tree)).toBe(
      'Site (Hire a crane), Build (Pump, Pump, Pumps), Run (Crane hire)',
    );
    expect((await append(tree, file)).patch.changes).toEqual([]);
  });

  it('has its dependencies and choices pointed at the fresh ids', async () => {
    const file = plan('Pump (Acme, Borel), Wiring');
    edit(file, (draft) => {
      draft.update(idOf(file, 'Pump'), {
        alternatives: { chosen: idOf(file, 'Borel') },
        dependencies: [{ on: idOf(file, 'Wiring'), lagDays: 2 }, { on: 'gone' }],
      });
    });
    const tree = plan('Site');
    await append(tree, file);
    expect(idOf(tree, 'Borel')).not.toBe(idOf(file, 'Borel'));
    expect(nodeNamed(tree, 'Pump')).toMatchObject({
      alternatives: { chosen: idOf(tree, 'Borel') },
      dependencies: [{ on: idOf(tree, 'Wiring'), lagDays: 2 }],
    });
  });

  it('may be 1,000 levels deep', async () => {
    const file = plan(`${'Level ('.repeat(999)}End${')'.repeat(999)}`);
    const tree = plan('Site');
    expect((await append(tree, file)).added).toBe(1000);
    expect((await append(tree, file)).unchanged).toBe(1000);
  });
});
