// @vitest-environment node
import { beforeEach, describe, expect, it } from 'vitest';
import { ChangeWording } from '../src/app/files/change-words';
import { readIncoming } from '../src/app/files/incoming-file';
import {
  acceptUpdate,
  effectOfUpdate,
  mismatchInWords,
  revisionOf,
} from '../src/app/files/update-file';
import { describeAccepting } from '../src/app/review/effect';
import { runAtOnce } from '../src/common/steps';
import { previewProposal } from '../src/merge/preview';
import { DEFAULT_TICKS, isTicked } from '../src/merge/revision/ticks';
import { usePlan } from './support/revisions';

const plan = usePlan();

const sheet = (name: string, lines: string) =>
  new File([`Item,Amount\n${lines.replaceAll('; ', '\n')}`], `${name}.csv`);

const GROUNDWORKS = 'Groundworks,; Excavation,£4200; Skip hire,£1000; Labour,£2000; Subtotal,£7200';
const KITCHEN = 'Kitchen,; Units,£3600; Worktop,£900; Labour,£1100; Sundries,£100; Sundries,£250';
const BUDGET = `${GROUNDWORKS}; ${KITCHEN}; Subtotal,£5950; Contingency 10%,£1315; Total,£14465`;
const ELECTRICIAN = 'Sockets,£900; Labour,£1000; Sundries,£100; Total,£2000';
const PLUMBER = 'Pipework,£600; Labour,£1000; Sundries,£100; Total,£1700';
const WITH_VAT = 'Sockets,£900; Rewire,£1100; Subtotal,£2000; VAT 20%,£400; Total,£2400';

/** The budget's contingency covers whatever joins it. */
const expectAdded = (amount: number) => expect(plan.total()).toBeCloseTo((13150 + amount) * 1.1, 2);

/** Takes the default ticks, and gives what the review showed. */
async function update(name: string, lines: string) {
  const file = await readIncoming(plan.app(), sheet(name, lines));
  const revision = runAtOnce(revisionOf(file));
  const wording = new ChangeWording(revision);
  const changes = revision.changes.map((change) => ({
    kind: change.kind,
    ticked: isTicked(revision, change, DEFAULT_TICKS),
    ...wording.of(change),
  }));
  const mismatch = mismatchInWords(file, runAtOnce(effectOfUpdate(file, revision, DEFAULT_TICKS)));
  await acceptUpdate(plan.app(), file, { ticks: DEFAULT_TICKS });
  return { changes, mismatch };
}

async function appendWarnings(lines: string) {
  const { proposal } = await plan.preview(sheet('quote', lines));
  const preview = await previewProposal(plan.tree(), proposal);
  return (await describeAccepting(plan.tree(), preview)).warnings;
}

beforeEach(() => plan.open(sheet('budget', BUDGET)));

describe('two quotes with lines of one name', () => {
  it.each([
    [PLUMBER, 1700],
    ['Pipework,£600; Labour,£900; Sundries,£50; Total,£1550', 1550],
    ['Labour,£700; Sundries,£50; Total,£750', 750],
    ['Kitchen,; Splashback,£300; Labour,£440; Total,£740', 740],
  ])('both count, once however often they come: %s', async (lines, total) => {
    await plan.append(sheet('electrician', ELECTRICIAN));
    expect(await appendWarnings(lines)).toEqual([]);
    await plan.append(sheet('plumber', lines));
    expectAdded(2000 + total);
    const rows = plan.rows();
    for (const again of [lines, ELECTRICIAN, BUDGET]) await plan.append(sheet('again', again));
    expect(plan.rows()).toEqual(rows);
  });

  it('both count where only the rates are the same', async () => {
    const priced = (lines: string) => new File([`Item,Qty,Unit,Rate,Amount\n${lines}`], 'a.csv');
    await plan.append(priced('Cable,9,m,30,£270\nLabour,4,day,250,£1000'));
    await plan.append(priced('Pipe,5,m,30,£150\nLabour,2,day,250,£500'));
    expectAdded(1920);
  });

  it('go where the selection is', async () => {
    await plan.append(sheet('electrician', ELECTRICIAN));
    window.treebeard.select(plan.addByHand('', 'Plumbing'));
    await plan.append(sheet('plumber', PLUMBER));
    expect(window.treebeard.total(plan.row('Plumbing').id).amount).toBe(1700);
  });

  it('are known again after a row was renamed', async () => {
    await plan.append(sheet('electrician', ELECTRICIAN));
    window.treebeard.rename(plan.row('Sockets').id, 'Sockets (brass)');
    await plan.append(sheet('electrician', ELECTRICIAN));
    expect(plan.paths().filter((path) => path === 'Labour')).toHaveLength(1);
  });

  it('are revised each by its own file', async () => {
    await plan.append(sheet('electrician', ELECTRICIAN));
    await plan.append(sheet('plumber', PLUMBER));
    const revised = PLUMBER.replace('1000', '1200').replace('1700', '1900');
    expect(await update('plumber', revised)).toMatchObject({
      changes: [{ name: 'Labour' }],
      mismatch: '',
    });
    const labour = plan.rows().filter(({ id }) => plan.pathOf(id) === 'Labour');
    expect(labour.map(({ fields }) => fields.cost.amount)).toEqual([1000, 1200]);
  });

  it('have a review that says what is not added, and why', async () => {
    await plan.append(sheet('electrician', ELECTRICIAN));
    expect(await appendWarnings(`Alarm,£500; ${ELECTRICIAN.replace('2000', '2500')}`)).toEqual([
      'Of the file’s total of £2,500, rows worth £2,000 are not added: “Sockets”, “Labour”, “Sundries” are taken for what the plan has already.',
    ]);
  });
});

describe('an appended quote’s percentage', () => {
  it.each([
    [WITH_VAT, 2400],
    [`Electrical,; ${WITH_VAT}`, 2400],
    [`Kitchen,; ${WITH_VAT}`, 2400],
    ['Sockets,£900; Rewire,£1100; Discount 5%,-£100; Total,£1900', 1900],
    ['Sockets,£900; Rewire,£1100; Contingency 10%,£200; Total,£2200', 2200],
    ['Sockets,£900; Rewire,£1100; Fee 10%,£200; Subtotal,£2200; VAT 20%,£440; Total,£2640', 2640],
  ])('is of its own rows: %s', async (lines, total) => {
    for (const _ of [1, 2]) await plan.append(sheet('electrician', lines));
    expectAdded(total);
    await plan.append(
      sheet('roofer', 'Slates,£700; Lead,£300; Subtotal,£1000; VAT 20%,£200; Total,£1200'),
    );
    expectAdded(total + 1200);
  });

  it.each(['update', 'append'])('takes in the new rows of a revision, on %s', async (way) => {
    await plan.append(sheet('electrician', WITH_VAT));
    const lines =
      'Sockets,£900; Rewire,£1100; Alarm,£500; Subtotal,£2500; VAT 20%,£500; Total,£3000';
    await plan[way](sheet('electrician', lines));
    expectAdded(3000);
  });

  it('is of its own rows when a revision brings it', async () => {
    await plan.append(sheet('electrician', 'Sockets,£900; Rewire,£1100; Total,£2000'));
    expect((await update('electrician', WITH_VAT)).mismatch).toBe('');
    expectAdded(2400);
  });
});

describe('a sheet with one heading', () => {
  const revised = `${KITCHEN.replace('1100', '1600')}; Total,£6450`;

  it('has its lines under it', async () => {
    await plan.open(sheet('quote', `Electrical,; ${ELECTRICIAN}`));
    expect(plan.paths().join(' ')).toBe(
      'Electrical Electrical/Sockets Electrical/Labour Electrical/Sundries',
    );
  });

  it('revises the section that it is named after, and no other', async () => {
    expect(await update('kitchen', revised)).toMatchObject({
      changes: [{ name: 'Labour' }],
      mismatch: '',
    });
    expectAdded(500);
  });

  it('under another name, ticks no removal outside that section', async () => {
    const { changes } = await update('quote', revised);
    expect(changes.filter(({ ticked }) => ticked)).toMatchObject([{ name: 'Labour' }]);
    expectAdded(500);
  });
});

describe('a row that the user has worked on', () => {
  it('is told from its namesake by its amount', async () => {
    const { id } = plan.rows().findLast(({ name }) => name === 'Sundries');
    window.treebeard.setField(id, 'Vendor', 'Screwfix');
    const lines = `${GROUNDWORKS}; ${KITCHEN.replace('Sundries,£100; ', '')}; Subtotal,£5850`;
    const { changes } = await update('budget', `${lines}; Contingency 10%,£1305; Total,£14355`);
    expect(changes).toMatchObject([{ kind: 'removed', before: '£100', ticked: true }]);
    expect(plan.row('Kitchen/Sundries').id).toBe(id);
  });

  it.each([
    ['Excavation (bulk dig)', 'Excavation', false],
    ['Bulk dig', 'Excavation', true],
    ['Excavation', 'Excavation and cart away', true],
    ['Excavation', 'Earthworks', true],
  ])('is the same as “%s” in the plan and “%s” in the file', async (inPlan, inFile, ticked) => {
    const { id } = plan.row('Groundworks/Excavation');
    plan.edit((draft) => draft.update(id, { name: inPlan, notes: 'Booked' }));
    const { changes } = await update('budget', BUDGET.replace('Excavation', inFile));
    expect(changes).toMatchObject([{ label: 'Name', caution: 'Taken for the same row', ticked }]);
    expectAdded(0);
  });
});

describe('the file’s total', () => {
  beforeEach(() => plan.append(sheet('electrician', ELECTRICIAN)));

  it('is held against the rows of that file alone', async () => {
    expect(await update('budget', BUDGET)).toEqual({ changes: [], mismatch: '' });
    expect(await update('electrician', ELECTRICIAN)).toEqual({ changes: [], mismatch: '' });
  });

  it('differs where a row that it dropped stays', async () => {
    plan.edit((draft) => draft.update(plan.row('Sundries').id, { notes: 'Paid' }));
    const { mismatch } = await update('electrician', 'Sockets,£900; Labour,£1000; Total,£1900');
    expect(mismatch).toBe(
      'With these ticks, this file’s rows come to £2,000, which is not its total.',
    );
  });
});
