import type { Page } from 'playwright-core';
import { connect, type StandIn } from '../stand-in';
import { openFile } from './page';
import { answering, research, select } from './research-page';

export const RANGE = 'CHF 1,234,567.50–2,345,678.00';

const row = (id: string, name: string, children = []) => ({ id, name, children });
const PLAN = row('root', 'Hospital wing, second stage', [
  row('shell', 'Shell and core', [
    row('frame', 'Structural steel frame', [row('beams', 'Long-span beams, fire protected')]),
    row('slab', 'Concrete slabs'),
  ]),
  row('plant', 'Plant', [row('press', 'Quorvex P40'), row('scanner', 'Imported scanner')]),
  row('chillers', 'Chillers', [row('air', 'Air cooled'), row('water', 'Water cooled')]),
  row('flood', 'Flooding of the basement'),
]);
const FIELDS = [
  ['beams', 'Cost', RANGE],
  ['beams', 'Duration', '20–30 days'],
  ['slab', 'Quantity', '12,500 m²'],
  ['slab', 'Unit price', 'CHF 1,180.50–1,240.75'],
  ['slab', 'Duration', '6 weeks'],
  ['slab', 'Depends on', '1.1'],
  ['press', 'Cost', 'CHF 1,111,111.25'],
  ['press', 'Duration', '3 days'],
  ['press', 'Lead time', '10 weeks'],
  ['scanner', 'Cost', '€2,450,000.50'],
  ['air', 'Cost', RANGE],
  ['water', 'Cost', 'CHF 3,456,789.10'],
  ['flood', 'Cost', RANGE],
  ['flood', 'Likelihood', '20%'],
];

const cited = (name: string) => ({
  text: `- The ${name} costs ${RANGE}.\n`,
  sources: [{ url: `https://presses.example/${name.length}`, title: name }],
});
const NAMES = ['Quorvex P40', 'Belmark H2'];
const ANSWER = answering(
  { prose: [{ text: 'Two presses are on sale.\n\n' }, ...NAMES.map(cited)] },
  {
    findings: NAMES.map((topic, at) => ({ topic, sentences: [at + 2] })),
    suggestedNodes: NAMES.map((name, at) => ({
      name,
      sentences: [at + 2],
      values: [{ field: 'cost', sentence: at + 2, words: RANGE }],
    })),
  },
);

/** A plan in millions, with ranges, a foreign amount, options, a risk, a baseline and a proposal. */
export async function openLargeAmounts(page: Page, standIn: StandIn) {
  await openFile(page, 'plan.json', PLAN);
  await page.evaluate(async (fields) => {
    const { treebeard } = window;
    treebeard.setProject({ currency: 'CHF', start: '2027-03-01' });
    treebeard.setField('press', 'Cost', 'CHF 9,876,543.21');
    await treebeard.saveBaseline('Approved');
    for (const [id, field, text] of fields) treebeard.setField(id, field, text);
    treebeard.select('chillers');
    await treebeard.say('toggle_alternatives');
  }, FIELDS);
  await connect(page, standIn, 'gemini');
  standIn.respond(ANSWER);
  await select(page, 'plant');
  await research(page);
}
