// @vitest-environment node

import { strFromU8, unzipSync } from 'fflate';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { App } from '../src/app/app';
import { pressButton } from '../src/app/chat/act';
import { fallbacksFor } from '../src/app/runs/fallbacks';
import { routeMessage } from '../src/assistant/intent/route';
import { guidanceOf, passSteps, stepsOf } from '../src/features/draft/guide';
import { unsourcedName } from '../src/features/draft/unsourced';
import { draftedKeys, isDraft } from '../src/tree/drafted';
import { rootOf, Tree } from '../src/tree/tree';
import { branchOf } from '../src/tree/walk';
import { BAKERY, draftScenario, UNTIDY_DRAFT } from './scenarios/draft';
import { chooseOwnModel } from './stand-in';
import { acceptFindings, lastRun, startPlan, useApp } from './support/app';
import { INTENT_TARGETS, intentRows } from './support/intent-rates';
import { openFile, say } from './support/page';
import { open, reopen, saveText } from './support/plan-files';
import { nodeNamed } from './support/plans';
import { PLAN } from './support/research-page';
import { describeShared } from './support/shared-data';
import { WORDINGS } from './support/wordings';

const { standIn, openApp } = useApp();

beforeEach(() => {
  vi.useFakeTimers({
    now: new Date('2027-01-04T09:00'),
    toFake: ['Date'],
    shouldAdvanceTime: true,
  });
  standIn.respond(draftScenario);
});
afterEach(() => vi.useRealTimers());

const treeOf = (app: App) => app.project.value.tree;
const rowNamed = (app: App, name: string) =>
  [...treeOf(app).nodes()].find((one) => one.name === name);
const packText = async () => (await window.treebeard.exportAs('html')).text();
const notesOf = (app: App) => lastRun(app).report.detail.notes;

function remarksOf(app: App) {
  const rows = lastRun(app).report.proposal.suggestions.flatMap((top) => top.children ?? top);
  return Object.fromEntries(
    rows.flatMap(({ name, omissions }) => (omissions ? [[name, omissions]] : [])),
  );
}

async function drafted(sentence = BAKERY) {
  const opened = await openApp('gemini');
  await say(opened.page, `draft_plan: ${sentence}`);
  return opened;
}

describe('a draft', () => {
  it.each(['gemini', 'openai', 'anthropic', 'own model'] as const)(
    'comes from %s with no search, and lands with its brief in one undo step',
    async (vendor) => {
      const { app, page } = await openApp(vendor === 'own model' ? 'wikipedia' : vendor);
      if (vendor === 'own model') await chooseOwnModel(page, standIn);
      app.settings.configure({ webResearch: false });
      const empty = rootOf(treeOf(app));
      await say(page, BAKERY);
      expect(standIn.requests.map(({ kind }) => kind)).toEqual(['structure']);
      expect(treeOf(app).size).toBe(1);

      expect(await acceptFindings(app)).toBe('11 added');
      expect(rootOf(treeOf(app))).toMatchObject({
        name: 'Leeds bakery fit-out',
        fields: { pmDueDate: '2027-06-30' },
        project: {
          currency: 'GBP',
          brief: { place: 'Leeds, United Kingdom', description: BAKERY },
        },
      });
      expect([...treeOf(app).nodes()].every(isDraft)).toBe(true);
      expect(app.project.value.schedule().problems).toEqual([]);
      const { finish } = window.treebeard.schedule();
      expect(finish).toBe('2027-05-04');
      expect(lastRun(app).report.header).toContainEqual([
        'Finish',
        '4 May 2027, without lead times',
      ]);
      window.treebeard.undo();
      expect([...treeOf(app).nodes()]).toEqual([empty]);
    },
  );

  it('says what it changed or left out', async () => {
    const { app } = await drafted();
    expect(notesOf(app)).toEqual([
      'This draft finishes on 4 May 2027, 57 days before the deadline. Its dates are the earliest possible.',
      'The deadline is a guess: “in June” is taken as 30 June 2027.',
      '6 rows have a remark in the list below.',
    ]);
    expect(remarksOf(app)).toMatchInlineSnapshot(`
      {
        "Building control approval": [
          "A link is left out: it waits for “99”, which is no row.",
        ],
        "Deck oven": [
          "The model wrote a figure or a source here. It is left out, as nothing backs it.",
          "Duration left out: "5" has no unit. Add days, weeks or months.",
        ],
        "Electrics (2)": [
          "The model listed this name before. Untick it if it is the same work.",
          "Quantity left out: "as needed" is not a quantity. Write one like 4, 340 m² or 12 months.",
          "Duration left out: "ongoing" is not a duration. Write one like 6 weeks or 3–4 months.",
          "A link is left out. That would make a cycle: Electrics (2) → Resin floor → Electrics → Electrics (2).",
        ],
        "Resin floor": [
          "The model wrote a figure or a source here. It is left out, as nothing backs it.",
        ],
        "Spiral mixer": [
          "The model wrote a figure or a source here. It is left out, as nothing backs it.",
          "A link is left out. A node cannot depend on itself.",
        ],
        "Strip-out": [
          "Duration: “a fortnight” is taken as 10 days of work, which leaves out weekends.",
        ],
      }
    `);
    await acceptFindings(app);
    expect(rowNamed(app, 'Deck oven')).toMatchObject({
      description: '',
      fields: { line_quantity: 2 },
      dependencies: [{ on: rowNamed(app, 'Resin floor').id }],
    });
    expect(rowNamed(app, 'Strip-out').dependencies).toEqual([{ on: rowNamed(app, 'Design').id }]);
  });

  it('says that it finishes after the deadline', async () => {
    standIn.respond({
      json: { ...UNTIDY_DRAFT, deadline: { words: 'by Easter', day: '2027-03-28' } },
    });
    const { app } = await drafted('Open a bakery in Leeds by Easter for £80,000');
    expect(notesOf(app).slice(0, 3)).toEqual([
      'This draft finishes on 4 May 2027, 37 days after the deadline.',
      'The deadline is a guess: “by Easter” is taken as 28 March 2027.',
      expect.stringContaining('names an amount'),
    ]);
  });

  it('takes no deadline that the sentence lacks', async () => {
    const { app } = await drafted('Open a bakery');
    expect(notesOf(app)[0]).toContain('not in your sentence');
    await acceptFindings(app);
    expect(rootOf(treeOf(app)).fields).toEqual({});
  });

  it.each([
    ['gemini', 'max-tokens'],
    ['openai', 'max-tokens'],
    ['anthropic', 'max-tokens'],
    ['gemini', undefined],
  ] as const)('keeps the whole rows of a reply that %s cut off (%s)', async (vendor, finish) => {
    const whole = JSON.stringify(UNTIDY_DRAFT);
    standIn.respond({ text: whole.slice(0, whole.indexOf('Electrics')), finish });
    const { app, page } = await openApp(vendor);
    await say(page, BAKERY);
    expect(lastRun(app).report).toMatchObject({
      status: 'partial',
      message: expect.stringContaining('The draft stops after 4 rows'),
    });
    expect(await acceptFindings(app)).toBe('4 added');
  });

  it.each([
    [200, '200 added', []],
    [503, '500 added', ['A draft holds 500 rows, so 3 more are left out.']],
  ])('takes %i rows', async (count, added, notes) => {
    const rows = Array.from({ length: count }, (_, at) => ({
      id: at + 1,
      phase: `Floor ${String.fromCharCode(65 + at / 20)}`,
      name: `Room ${String.fromCharCode(65 + (at % 20))}`,
      duration: '1 day',
      after: at || '',
    }));
    standIn.respond({ json: { rows } });
    const { app } = await drafted();
    expect(notesOf(app)).toEqual(notes);
    expect(await acceptFindings(app)).toBe(added);
  });

  it('leaves the brief and the rows of a plan that has some as the user’s', async () => {
    const { app, page } = await openApp('gemini');
    await openFile(page, 'plan.json', {
      ...PLAN,
      children: [{ name: 'Design', items: [{ name: 'Measured survey' }] }],
    });
    await say(page, 'Draft a plan for a bakery in Leeds, opening in June');
    await acceptFindings(app);
    expect(rootOf(treeOf(app))).toMatchObject({ name: PLAN.name, project: { currency: 'USD' } });
    expect(isDraft(rowNamed(app, 'Design'))).toBe(false);
    expect(draftedKeys(rowNamed(app, 'Measured survey'))).toEqual(['work_duration']);
  });

  it('offers the sample where there is no model', async () => {
    const { app, page } = await openApp('wikipedia');
    await say(page, BAKERY);
    expect(fallbacksFor(app, lastRun(app)).map(({ label }) => label)).toEqual(['Try a sample']);
    expect(standIn.requests).toEqual([]);
  });
});

it('marks a value until it is changed or confirmed, in a file and in the pack too', async () => {
  const { app, page } = await drafted();
  await acceptFindings(app);
  window.treebeard.setField(rowNamed(app, 'Strip-out').id, 'Duration', '3 days');
  await openFile(page, 'copy.json', await (await window.treebeard.exportAs('json')).text());
  expect(draftedKeys(rowNamed(app, 'Strip-out'))).toEqual(['name', 'line_quantity']);
  expect(await packText()).toContain('not yet confirmed: 15 rows, and the brief with its deadline');
  expect(await packText()).toContain('300 sqm</bdi> <span class="tag">draft</span>');

  window.treebeard.select(rowNamed(app, 'Design').id);
  expect(app.commands.perform('confirm_draft')).toBe('4 rows confirmed');
  expect(await packText()).toContain('not yet confirmed: 11 rows');
  window.treebeard.select(treeOf(app).rootId);
  app.commands.run('confirm_draft');
  expect(await packText()).not.toMatch(/draft/i);
});

describe('an export of a draft', () => {
  const marksOf = (tree) =>
    branchOf(tree, tree.rootId).map((node) => [node.name, node.notes, draftedKeys(node).sort()]);

  async function draftedPlan() {
    const { app } = await drafted();
    await acceptFindings(app);
    window.treebeard.setField(rowNamed(app, 'Strip-out').id, 'Duration', '3 days');
    return treeOf(app);
  }

  it('names the model’s values, and opens with its marks', async () => {
    const tree = await draftedPlan();
    for (const format of ['csv', 'markdown', 'opml', 'xlsx'] as const) {
      if (format !== 'xlsx') {
        const text = await saveText(tree, format);
        expect(text, format).toContain('Model’s draft');
        expect(text, format).toMatch(/name “Strip-out”, quantity “300 sqm”(?!, duration)/);
      }
      const again = await reopen(tree, format);
      expect([marksOf(again.tree), again.warnings], format).toEqual([marksOf(tree), []]);
    }
  });

  it('gives no mark to a value that was changed in the file', async () => {
    const csv = await saveText(await draftedPlan(), 'csv');
    const { tree } = await open('plan.csv', csv.replace(/(,Strip-out,+)300/, '$1280'));
    expect(draftedKeys(nodeNamed(tree, 'Strip-out'))).toEqual(['name']);
  });

  it('tells MS Project in the notes, and as estimated durations', async () => {
    const tasks = (await saveText(await draftedPlan(), 'mspdi')).split('<Task>');
    const [changed, next] = tasks.slice(tasks.findIndex((task) => task.includes('>Strip-out<')));
    expect(changed).toMatch(/<Estimated>0<.*Model’s draft: name “Strip-out”/s);
    expect(next).toMatch(/<Estimated>1<.*Model’s draft: .*duration “/s);
  });
});

it.each([
  ['Oven (about £12k)', 'Oven'],
  ['Oven – 9,000 to 12,000 EUR', 'Oven'],
  ['[Oven](https://a.example/) at $900', 'Oven'],
  ['Oven, cost 9000', 'Oven'],
  ['Oven (Source: Trade News)', 'Oven'],
  ['Paving R350 per m²', 'Paving'],
  ['Tent, roughly 2 lakh', 'Tent, roughly'],
  ['Pintura 3.500', 'Pintura'],
  ['Labour 15,000/=', 'Labour'],
  ['Stühle (je 120.–)', 'Stühle'],
  ['Stühle (je 20.–)', 'Stühle'],
  ['Chairs, 20 Euro', 'Chairs'],
  ['Node.js 20 server (2 cores)', 'Node.js 20 server (2 cores)'],
  ['Budget review 2 weeks before opening', 'Budget review 2 weeks before opening'],
  ['Budget 2027', 'Budget 2027'],
  ['20 Euro pallets', '20 Euro pallets'],
  ['Resin floor £60/m² fitted', 'Resin floor'],
  ['£900 oven', 'oven'],
  ['Electrician 500 per day', 'Electrician'],
  ['Chairs EUR 45 each', 'Chairs'],
  ['Survey fee of 1200', 'Survey'],
  ['Sign-off at', 'Sign-off at'],
])('takes prices and sources out of the name %s', (name, kept) => {
  expect(unsourcedName(name, [20, 2027])).toBe(kept);
});

it.each([
  ...['ISO 9001 audit', 'Phase 2', 'M25 junction', 'Cat 6 cabling', 'BS 7671', 'ISO 9001:2015'],
  ...['Fee for BS 7671 certificate', 'Cost audit ISO 9001', 'IEC 61850-9-2 relays', 'Form 1099'],
  ...['R410A refrigerant', 'Recharge R32', 'PHP 8 upgrade', 'Euro 6 van', 'CAD 3D drawings'],
  ...['Projector 4K', 'Wi-Fi 802.11ax', 'Python 3.11', 'Cable 2.5 mm²', 'Pump 200 L/min'],
  ...['10,000 leaflets', 'Section 106 agreement', 'DIN 18040 Prüfung', 'Room 101', '24/7 support'],
])('keeps the number of the name %s, and takes a price off it', (name) => {
  expect([unsourcedName(name), unsourcedName(`${name} (£4,500)`)]).toEqual([name, name]);
  expect(unsourcedName(`${name}, about £4,500`)).toBe(name);
});

describe('in the chat', () => {
  const goesTo = async (message: string, plan?: object) => {
    const { app, page } = await openApp('wikipedia');
    if (plan) await openFile(page, 'plan.json', plan);
    await say(page, message);
    return lastRun(app)?.workflow;
  };

  it.each([
    BAKERY,
    'I want to open a dental practice in Cork by March',
    'We’re renovating our kitchen this summer',
    'Organise a 200-person conference in Lisbon',
    'Build a garden office before winter',
    'Set up a recording studio in Bristol',
    'Launch a podcast by September',
    'plan a wedding for 80 guests',
    'Write a thesis on soil carbon by 2029',
  ])('%s begins an empty plan', async (message) => {
    expect(await goesTo(message)).toBe('draft_plan');
  });

  it.each([
    'Wedding for 120 in Jaipur on 14 Feb',
    'Kitchen reno, Austin TX, $45k, done by thanksgiving',
    'Abrir una cafetería en Madrid en junio',
    'Write and publish a cookbook by Christmas',
    'What do I need to open a bakery?',
    'what is the total?',
  ])('%s is offered a draft in an empty plan', async (message) => {
    const { app, page } = await openApp('gemini');
    await say(page, message);
    const offers = app.chat.thread.value
      .at(-1)
      .actions.filter(({ label }) => label === 'Draft a plan from it');
    expect(offers).toHaveLength(1);
    await pressButton(app, offers[0].argument);
    expect(lastRun(app)).toMatchObject({ workflow: 'draft_plan', input: { sentence: message } });
  });

  it.each([['help'], ['Research ovens'], ['Wedding in Jaipur', PLAN]])(
    '%s is offered none',
    async (message, plan?) => {
      const { app, page } = await openApp('wikipedia');
      if (plan) await openFile(page, 'plan.json', plan);
      await say(page, message);
      expect(JSON.stringify(app.chat.thread.value)).not.toContain('Draft a plan from it');
    },
  );

  it.each([
    ['How much does it cost to fit out a bakery in Leeds?'],
    ['What do I need to open a bakery?'],
    ['Research bakery fit-out firms in Leeds'],
    ['Run a search for deck ovens'],
    ['add Ovens'],
    ['open the settings'],
    [BAKERY, PLAN],
    ['draft an email to the vendor', PLAN],
  ])('%s drafts nothing', async (message, plan?) => {
    expect(await goesTo(message, plan)).not.toBe('draft_plan');
  });
});

describeShared('labelled messages', 'intent', () => {
  it.each(INTENT_TARGETS)('none of $set is taken for a project', ({ set }) => {
    const context = { ...WORDINGS, tree: Tree.empty('Untitled plan'), selection: [], commands: [] };
    const routes = intentRows(set).map(({ text }) => routeMessage(text, context));
    expect(routes.filter(({ workflow }) => workflow === 'draft_plan')).toEqual([]);
  });
});

describe('the sample', () => {
  it('gives up its name to the user’s own draft', async () => {
    const { app, page } = await openApp('gemini');
    await say(page, 'sample_story');
    await say(page, `draft_plan: ${BAKERY}`);
    await acceptFindings(app);
    expect(rootOf(treeOf(app)).name).toBe('Leeds bakery fit-out');
    expect(await packText()).not.toContain('This is a sample.');
  });

  it('goes from the sentence to a pack that says it is fiction, with no request', async () => {
    const { app, page } = await openApp('gemini');
    await say(page, 'sample_story');
    const id = lastRun(app).id;
    const draft = () => app.runs.get(id).run;
    expect(remarksOf(app)).toEqual({});
    await acceptFindings(app);
    expect(guidanceOf(app, draft()).step.label).toBe('Price this plan');

    await say(page, 'Price this plan');
    expect(guidanceOf(app, draft()).openRun.state).toBe('asking');
    await startPlan(app);
    expect(lastRun(app).report.counts).toEqual(['11/11 found']);
    expect(JSON.stringify(lastRun(app).report)).not.toMatch(/"doubt"|"fieldDoubts":\{"/);
    await acceptFindings(app);
    expect(window.treebeard.total()).toMatchObject({
      amount: 109_310,
      currency: 'GBP',
      leftOut: [],
    });
    expect(rowNamed(app, 'Deck oven').evidence.line_price).toMatchObject({
      quote: expect.stringContaining('fictional Emberlow Ovens costs £16,900 each'),
      source: { url: 'https://emberlow.sample.example/prices' },
    });
    expect(guidanceOf(app, draft()).step.label).toBe('See the Timeline');
    expect(await packText()).toContain('This is a sample.');
    expect(await packText()).toContain('draft quantity');
    const workbook = await (await window.treebeard.exportAs('xlsx')).arrayBuffer();
    const parts = Object.values(unzipSync(new Uint8Array(workbook))).map((part) => strFromU8(part));
    expect(parts.join('')).toContain('not yet confirmed: 15 rows.');
    window.treebeard.rename(treeOf(app).rootId, 'My bakery');
    expect(await packText()).toContain('This plan holds sample research');
    expect(standIn.requests).toEqual([]);

    passSteps(app, draft(), stepsOf(app));
    expect(guidanceOf(app, draft())).toBeUndefined();
  });
});

it.each([
  ['Try a sample', 'Sample: a fictional bakery in Leeds'],
  ['try_sample', 'Sample: 5 MW solar farm'],
])('answers “%s” with “%s”, and lists one sample', async (message, name) => {
  const { app, page } = await openApp('wikipedia');
  await say(page, message);
  expect(rootOf(treeOf(app)).name).toBe(name);
  const listed = app.commands.all.filter((one) => /sample/i.test(one.title) && !one.isUnlisted);
  expect(listed.map(({ id }) => id)).toEqual(['sample_story']);
});
