// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { ChangeWording } from '../src/app/files/change-words';
import { readIncoming } from '../src/app/files/incoming-file';
import { acceptUpdate, effectOfUpdate, revisionOf } from '../src/app/files/update-file';
import { runAtOnce } from '../src/common/steps';
import { DEFAULT_TICKS, isTicked, withTick } from '../src/merge/revision/ticks';
import { loadProject } from '../src/storage/load-project';
import { csv, dollars, rooms, usePlan } from './support/revisions';

const plan = usePlan();
const NOTHING = { added: 0, changed: 0, moved: 0, removed: 0 };
const SOURCE = { title: 'Quote', url: 'https://example.com/quote' };

async function review(file: File) {
  const incoming = await readIncoming(plan.app(), file);
  const revision = runAtOnce(revisionOf(incoming));
  const wording = new ChangeWording(revision);
  return {
    incoming,
    revision,
    words: revision.changes.map((change) => ({
      kind: change.kind,
      ticked: isTicked(revision, change, DEFAULT_TICKS),
      ...wording.of(change),
    })),
    change: (kind, name) => revision.byKind[kind].find(({ row }) => row.name === name),
  };
}

const idsOf = (...paths: string[]) => paths.map((path) => plan.row(path)?.id);

describe('a revised budget', () => {
  it('changes, adds, moves and removes rows in one undo step', async () => {
    await plan.open(rooms(1));
    const before = plan.rows();
    const ids = idsOf('Kitchen/Labour', 'Kitchen/Tiling', 'Bathroom/Labour');
    expect(await plan.update(rooms(3))).toEqual({ added: 3, changed: 2, moved: 1, removed: 1 });
    expect(plan.total()).toBe(9150);
    expect(plan.paths().join(' ')).toBe(
      'Kitchen Kitchen/Labour Kitchen/Materials Kitchen/Plumbing Bathroom Bathroom/Labour Bathroom/Tiling Bathroom/Plumbing Hall Hall/Labour',
    );
    expect(idsOf('Kitchen/Labour', 'Bathroom/Tiling', 'Bathroom/Labour')).toEqual(ids);
    expect(await plan.update(rooms(3))).toEqual(NOTHING);
    window.treebeard.undo();
    expect(plan.rows()).toEqual(before);
  });

  it('keeps a row, and those under it, where the user says that it was renamed', async () => {
    const fileOf = (...lines) => new File([['Section,Item,Cost', ...lines].join('\n')], 'b.csv');
    await plan.open(fileOf('Hall,Labour,100', 'Hall,Paint,20', 'Loft,Labour,300', 'Loft,Paint,40'));
    const ids = idsOf('Loft', 'Loft/Labour', 'Hall/Paint');
    const revised = fileOf(
      'Hall,Labour,100',
      'Hall,Emulsion,25',
      'Attic,Labour,350',
      'Attic,Paint,45',
    );
    const { incoming, change } = await review(revised);
    const sameRows = new Map([
      [change('added', 'Attic').inFile.id, ids[0]],
      [change('added', 'Emulsion').inFile.id, ids[2]],
    ]);
    const counts = await acceptUpdate(plan.app(), incoming, { ticks: DEFAULT_TICKS, sameRows });
    expect([counts.added, counts.removed, plan.total()]).toEqual([0, 0, 520]);
    expect(idsOf('Attic', 'Attic/Labour', 'Hall/Emulsion')).toEqual(ids);
    expect(await plan.update(revised)).toEqual(NOTHING);
  });

  it('keeps the rows whose number or percentage has changed', async () => {
    const fileOf = (...lines) => new File([['Section,Item,Cost', ...lines].join('\n')], 'b.csv');
    await plan.open(
      fileOf('1. Staff,1.1 Driver,100', '1. Staff,1.2 Cook,230', '2. Other,Fee (7%),45'),
    );
    const ids = idsOf('1. Staff/1.2 Cook', '2. Other/Fee (7%)');
    const revised = fileOf(
      '1. Staff,1.1 Driver,100',
      '1. Staff,1.2 Guard,70',
      '1. Staff,1.3 Cook,260',
      '2. Other,Fee (8%),55',
    );
    expect(await plan.update(revised)).toMatchObject({ added: 1, removed: 0 });
    expect(idsOf('1. Staff/1.3 Cook', '2. Other/Fee (8%)')).toEqual(ids);
  });

  it('takes no deposit of one section for that of another', async () => {
    const fileOf = (...lines) => new File([['Section,Item,Cost', ...lines].join('\n')], 'b.csv');
    const both = ['Roof,Slates,910', 'Kitchen,Oven,470'];
    await plan.open(fileOf(...both, 'Roof,Deposit 30%,305'));
    const revised = fileOf(...both, 'Kitchen,Deposit 50%,1000');
    expect(await plan.update(revised)).toMatchObject({ added: 1, moved: 0 });
  });

  it('says a sheet’s total only of the project that it became', async () => {
    await plan.open(new File(['Item,Cost\nOven,120\nSink,227'], 'b.csv'));
    const { toasts, project } = plan.app();
    expect(toasts.shown.value).toMatchObject([{ projectId: project.value.id }]);
  });

  it('says so where a script’s update removes a row with notes', async () => {
    await plan.open(new File(['Item,Cost\nOven,120\nSink,227\nTap,35'], 'b.csv'));
    window.treebeard.setField(plan.row('Tap').id, 'Notes', 'Brass');
    const revised = new File(['Item,Cost\nOven,120\nSink,227'], 'b.csv');
    expect(await plan.update(revised)).toMatchObject({ removed: 1 });
    expect(plan.app().workspace.notice.value.details.join()).toMatch(/1 row with notes.*“Tap”/);
  });

  it('words each change', async () => {
    await plan.open(rooms(1));
    expect((await review(rooms(3))).words).toMatchObject([
      { kind: 'changed', name: 'Labour', path: 'Kitchen', before: '$3,000', after: '$3,400' },
      { kind: 'changed', name: 'Tiling', before: '$800', after: '$650' },
      { kind: 'added', name: 'Plumbing', path: 'Kitchen', after: '$0' },
      { kind: 'added', name: 'Hall' },
      { kind: 'added', name: 'Labour', path: 'Hall', after: '$400' },
      { kind: 'moved', name: 'Tiling', path: 'Kitchen', after: 'Bathroom' },
      { kind: 'removed', name: 'Materials', path: 'Bathroom', before: '$900', ticked: true },
    ]);
  });

  it('takes only what is ticked, and comes to the total that it showed', async () => {
    await plan.open(rooms(1));
    const { incoming, revision, change } = await review(rooms(3));
    const left = [change('added', 'Hall'), change('removed', 'Materials')];
    const ticks = left.reduce((all, one) => withTick(all, one, false), DEFAULT_TICKS);
    const { before, after } = runAtOnce(effectOfUpdate(incoming, revision, ticks));
    await acceptUpdate(plan.app(), incoming, { ticks });
    expect([before[0].max, after[0].max, plan.total()]).toEqual([9400, 9650, 9650]);
    expect(await plan.update(rooms(3))).toEqual({ ...NOTHING, added: 2, removed: 1 });
  });

  it('shows the same total for more changes than are tried in place', async () => {
    const lines = (cost) => Array.from({ length: 600 }, (_, at) => `Line ${at},${cost}`);
    await plan.open(csv('Item,Cost', ...lines(1)));
    const { incoming, revision } = await review(csv('Item,Cost', ...lines(3)));
    const { before, after } = runAtOnce(effectOfUpdate(incoming, revision, DEFAULT_TICKS));
    expect([before[0].max, after[0].max, plan.total()]).toEqual([600, 1800, 600]);
  });

  it('keeps an edit that is made while it is under review', async () => {
    await plan.open(rooms(1));
    const { incoming } = await review(rooms(3));
    plan.edit((draft) => draft.update(plan.row('Kitchen/Labour').id, { notes: 'Two weeks' }));
    await acceptUpdate(plan.app(), incoming, { ticks: DEFAULT_TICKS });
    expect([plan.row('Kitchen/Labour').notes, plan.total()]).toEqual(['Two weeks', 9150]);
  });

  it('is refused when it has no rows or cannot be read', async () => {
    await plan.open(rooms(1));
    await expect(plan.update(csv('Phase,Item,Cost'))).rejects.toThrow();
    await expect(plan.update(new File(['{"name":"A","children":[]}'], 'a.json'))).rejects.toThrow(
      'no rows',
    );
    await expect(plan.update(new File(['{"name": "cu'], 'a.json'))).rejects.toThrow('damaged');
    expect(plan.total()).toBe(9400);
  });

  it('finds its rows marked after a reload', async () => {
    await plan.open(rooms(1));
    await plan.update(rooms(3));
    await window.treebeard.saved();
    const { tree } = await loadProject(plan.app().project.value.id);
    expect(plan.rows().map(({ id }) => tree.get(id).fileKey)).toEqual(Array(10).fill(''));
  });
});

describe('what the file has no column for', () => {
  it('stays', async () => {
    await plan.open(rooms(1));
    const [labour, tiling] = idsOf('Kitchen/Labour', 'Kitchen/Tiling');
    const own = { notes: 'Ask Sam', sources: [SOURCE], dependencies: [{ on: labour }] };
    plan.edit((draft) => draft.update(tiling, own));
    window.treebeard.setField(tiling, 'Vendor', 'Tiles Ltd');
    plan.addByHand('Kitchen', 'Skip hire', 100);
    await plan.update(rooms(3));
    expect(plan.row('Bathroom/Tiling')).toMatchObject({ ...own, fields: { vendor: 'Tiles Ltd' } });
    expect(plan.total()).toBe(9250);
  });

  it('does not include an emptied cell or a 0', async () => {
    await plan.open(csv('Item,Cost,Vendor', 'Oven,500,Acme', 'Sink,200,Bolt', 'Tap,50,Bolt'));
    await plan.update(csv('Item,Cost,Vendor', 'Oven,,Acme', 'Sink,0,Bolt', 'Tap,50,'));
    expect(plan.rows().map(({ fields }) => fields)).toEqual([
      { vendor: 'Acme' },
      { cost: dollars(0), vendor: 'Bolt' },
      { cost: dollars(50) },
    ]);
  });

  it('includes the quantity and the range behind an amount that still holds', async () => {
    await plan.open(rooms(1));
    window.treebeard.setField(plan.row('Kitchen/Labour').id, 'Cost', '10 x $300');
    const ranged = { ...dollars(800), low: 700, high: 900 };
    plan.edit((draft) => draft.setField(plan.row('Kitchen/Tiling').id, 'cost', ranged));
    expect(await plan.update(rooms(1))).toEqual(NOTHING);
    await plan.update(rooms(3));
    expect([plan.total(), plan.row('Kitchen/Labour').fields.line_quantity]).toEqual([9150, 10]);
  });

  it('includes a percentage’s base, and one of the rows above covers new rows', async () => {
    await plan.open(rooms(1));
    const [fees, reserve] = [plan.addByHand('', 'Fees'), plan.addByHand('Kitchen', 'Reserve')];
    for (const id of [fees, reserve]) window.treebeard.setField(id, 'Cost', '10%');
    plan.edit((draft) => draft.update(fees, { percentOf: idsOf('Bathroom') }));
    await plan.update(rooms(2));
    expect([fees, reserve].map((id) => window.treebeard.total(id).amount)).toEqual([425, 700]);
  });

  it('does not include the citation of an amount that changed', async () => {
    await plan.open(rooms(1));
    for (const path of ['Kitchen/Labour', 'Kitchen/Materials']) {
      const { id, fields } = plan.row(path);
      const cost = { value: fields.cost, question: '', quote: '', source: SOURCE, researched: '' };
      plan.edit((draft) => draft.update(id, { evidence: { cost }, sources: [SOURCE] }));
    }
    const [change] = (await review(rooms(3))).words;
    expect(change).toMatchObject({ caution: 'Its citation goes', ticked: false });
    await plan.update(rooms(3));
    expect(plan.row('Kitchen/Labour').evidence).toBeUndefined();
    expect(plan.row('Kitchen/Materials').evidence.cost.source).toEqual(SOURCE);
  });
});

describe('a row that the file has dropped', () => {
  it('stays, without its amount, over rows added by hand', async () => {
    await plan.open(rooms(1));
    plan.addByHand('Bathroom/Materials', 'Grout', 50);
    expect((await review(rooms(3))).words.at(-1).caution).toMatch(/heading of 1 row not from/);
    await plan.update(rooms(3));
    expect([plan.total(), plan.row('Bathroom/Materials/Grout').name]).toEqual([9200, 'Grout']);
    expect(await plan.update(rooms(3))).toEqual(NOTHING);
  });

  it('starts unticked if it has notes of the user’s', async () => {
    await plan.open(rooms(1));
    plan.edit((draft) => draft.update(plan.row('Bathroom/Materials').id, { notes: 'Ordered' }));
    expect((await review(rooms(3))).words.at(-1)).toMatchObject({ kind: 'removed', ticked: false });
  });

  it('starts unticked if the file seems to be another', async () => {
    await plan.open(rooms(1));
    const { words } = await review(csv('Item,Cost', 'Hedge,300'));
    expect(words.filter(({ ticked }) => ticked)).toMatchObject([{ kind: 'added' }]);
  });

  it('stays in a plan that does not record where its rows came from, until the user says', async () => {
    await plan.open(rooms(1));
    plan.edit((draft) => {
      for (const { id } of plan.rows()) draft.update(id, { fileKey: undefined });
    });
    expect(await plan.update(rooms(3))).toEqual({ added: 3, changed: 2, moved: 1, removed: 0 });
    expect(plan.total()).toBe(10050);
    window.treebeard.undo();
    const { incoming, words } = await review(rooms(3));
    expect(words.at(-1)).toMatchObject({ kind: 'kept', name: 'Materials' });
    await acceptUpdate(plan.app(), incoming, { ticks: DEFAULT_TICKS, claimsUnmarked: true });
    expect(plan.total()).toBe(9150);
    await plan.update(rooms(1));
    expect(plan.total()).toBe(9400);
  });
});

describe('matching', () => {
  it('does not take a new row for a dropped namesake', async () => {
    await plan.open(csv('Phase,Item,Cost', 'A,Labour,1', 'B,Labour,2', 'B,Paint,3', 'A,Tiles,4'));
    const file = csv('Phase,Item,Cost', 'A,Labour,1', 'A,Tiles,4', 'B,Paint,3', 'C,Labour,2');
    expect(await plan.update(file)).toEqual({ ...NOTHING, added: 2, removed: 1 });
  });

  it.each(['update', 'append'])('finds the columns that the file made, on %s', async (way) => {
    const file = () => csv('Item,Qty,Unit price,Shelf,', 'Post,12,4,A1,oak', 'Gate,1,90,B2,ash');
    await plan.open(file());
    const before = [...plan.tree().nodes()];
    await plan[way](file());
    expect([...plan.tree().nodes()]).toEqual(before);
  });

  it('tells siblings of one name apart by what they hold', async () => {
    await plan.open(csv('Item,Cost', 'Labour,100', 'Labour,200'));
    const ids = plan.rows().map(({ id }) => id);
    await plan.update(csv('Item,Cost', 'Labour,50', 'Labour,100', 'Labour,200'));
    expect(plan.rows().map(({ id }) => id)).toEqual([expect.any(String), ...ids]);
  });

  it('knows a renamed section by its rows', async () => {
    await plan.open(rooms(1));
    const text = (await rooms(1).text()).replaceAll('Bathroom', 'Wet room');
    expect(await plan.update(csv(text))).toEqual({ ...NOTHING, changed: 1 });
  });

  it('leaves rows in the groups that the user made for them', async () => {
    await plan.open(rooms(1));
    const group = plan.addByHand('', 'Upstairs');
    plan.edit((draft) => draft.move(plan.row('Bathroom').id, group));
    expect(await plan.update(rooms(3))).toEqual({ added: 3, changed: 2, moved: 1, removed: 1 });
    expect(plan.row('Upstairs/Bathroom/Tiling')).toBeDefined();
  });

  it.each(['json', 'opml', 'markdown', 'csv', 'xlsx'])(
    'finds nothing to change in the plan’s own %s export',
    async (format) => {
      await plan.open(rooms(1));
      const fees = plan.addByHand('', 'Fees');
      window.treebeard.setField(fees, 'Cost', '10%');
      window.treebeard.setField(plan.row('Kitchen/Labour').id, 'Cost', '10 x $300');
      plan.edit((draft) => draft.update(fees, { notes: 'Agreed', sources: [SOURCE] }));
      const file = new File([await window.treebeard.exportAs(format)], `plan.${format}`);
      expect((await review(file)).words).toEqual([]);
    },
  );
});

describe('a plan fed by two files', () => {
  const garden = (...lines) => csv('Phase,Item,Cost', 'Garden,Labour,700', ...lines);

  it('takes each file’s revision without touching the other’s rows', async () => {
    await plan.open(rooms(1));
    await plan.append(garden('Garden,Turf,300', 'Kitchen,Herb pots,20'));
    await plan.update(rooms(3));
    expect(plan.total()).toBe(9150 + 1020);
    expect(await plan.update(garden('Garden,Turf,350'))).toMatchObject({ changed: 1, removed: 1 });
    expect(plan.total()).toBe(9150 + 1050);
  });

  it('updates a file where it was appended', async () => {
    await plan.open(garden('Garden,Turf,300'));
    await plan.append(rooms(1), { destination: plan.addByHand('', 'House') });
    expect(await plan.update(rooms(3))).toEqual({ added: 3, changed: 2, moved: 1, removed: 1 });
    expect([plan.total(), plan.row('House/Hall/Labour').name]).toEqual([10150, 'Labour']);
  });

  it('updates the selected one of two copies', async () => {
    await plan.open(garden());
    for (const name of ['Flat 1', 'Flat 2'])
      await plan.append(rooms(1), { destination: plan.addByHand('', name) });
    window.treebeard.select(plan.row('Flat 2').id);
    await plan.update(rooms(3));
    const totals = idsOf('Flat 1', 'Flat 2').map((id) => window.treebeard.total(id).amount);
    expect(totals).toEqual([9400, 9150]);
  });

  it('counts the rows of an appended revision as the same file’s', async () => {
    await plan.open(rooms(1));
    await plan.append(rooms(2));
    expect(await plan.update(rooms(1))).toEqual({ ...NOTHING, removed: 2 });
  });
});
