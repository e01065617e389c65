import { expect, it } from 'vitest';
import { firstValue } from '../scenarios/selecting';
import { createGate, type Script } from '../stand-in';
import { openFile, reload, saved } from '../support/page';
import {
  answering,
  ask,
  button,
  nodeNamed,
  research,
  select,
  seriousViolations,
  useResearchPage,
} from '../support/research-page';

const { standIn, openPlan, searches } = useResearchPage();

const QUOTED: Script = {
  prose: [
    { text: 'Three presses are on sale.\n\n' },
    {
      text: '- The Quorvex P40 costs $3,900.\n',
      sources: [
        {
          url: 'https://quorvex.example/p40',
          quote: 'P40 press: $3,900.00 &amp; free setup. More...',
        },
      ],
    },
    {
      text: '- The Belmark H2 costs $5,200.\n',
      sources: [{ url: 'https://belmark.example/h2', quote: 'The H2 is our best seller...' }],
    },
  ],
};
const PASSAGE =
  'https://quorvex.example/p40#:~:text=P40%20press%3A%20%243%2C900.00%20%26%20free%20setup';

const suggestions = (page) => page.getByRole('list', { name: 'Suggestions' });

it('shows each value in its sentence, whether it is new or would replace one', async () => {
  const page = await openPlan();
  await research(page);
  await suggestions(page).waitFor();
  const marks = suggestions(page).locator('mark');
  expect(await marks.allInnerTexts()).toEqual(['$3,900', '$5,200']);
  expect(
    await marks.evaluateAll((all) => all.map((mark) => mark.parentElement.textContent)),
  ).toEqual(['The Quorvex P40 costs $3,900.', 'The Belmark H2 costs $5,200.']);
  expect(await page.getByText('Confirmed on the page').count()).toBe(0);
});

it("confirms a figure that stands in the page's own words, and keeps that with the plan", async () => {
  const page = await openPlan('anthropic');
  standIn.respond(answering(QUOTED));
  await research(page);
  const confirmed = suggestions(page).getByRole('link', { name: 'Confirmed on the page' });
  expect(await confirmed.getAttribute('href')).toBe(PASSAGE);
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole('checkbox', { name: 'Cost $3,500 → $3,900' }).check();
  await button(page, 'Add findings to tree').click();
  // A figure that the short quote lacks is not held against its source.
  await expect.poll(() => nodeNamed(page, 'Belmark H2')).toMatchObject({ fields: { cost: 5200 } });

  const file = await page.evaluate(async () => (await window.treebeard.exportAs('json')).text());
  await openFile(page, 'again.json', file);
  await saved(page);
  await reload(page);
  await select(page, 'press');
  const details = page.locator('.details');
  expect(
    await details.getByRole('link', { name: 'Confirmed on the page' }).getAttribute('href'),
  ).toBe(PASSAGE);
  expect(await details.locator('mark').innerText()).toBe('$3,900');
});

it('says why an answer was split locally, leaves its values unticked, and retries that call alone', async () => {
  const page = await openPlan('openai');
  standIn.respond((sent) =>
    sent.kind === 'structure' ? { error: 'rate-limit', retryAfterSeconds: 600 } : answering()(sent),
  );
  await research(page);
  await page.getByText('Research complete').waitFor();
  await page.getByText(/analyses the findings failed.*10 min/).waitFor();
  const isTicked = (name) => page.getByRole('checkbox', { name, exact: true }).isChecked();
  expect([await isTicked('Belmark H2'), await isTicked('Cost $5,200')]).toEqual([true, false]);

  standIn.respond(answering());
  await button(page, 'Retry').click();
  await page.getByText(/analyses the findings failed/).waitFor({ state: 'detached' });
  await button(page, 'Add findings to tree').click();
  await expect.poll(() => nodeNamed(page, 'Belmark H2')).toMatchObject({ fields: { cost: 5200 } });
  expect(searches()).toHaveLength(1);
});

it('is partial when cancelled during that call', async () => {
  const page = await openPlan();
  const gate = createGate();
  standIn.respond((sent) => ({ ...answering()(sent), ...(sent.kind === 'structure' && { gate }) }));
  await ask(page);
  await page.getByText('Analysing findings').waitFor();
  await button(page, 'Cancel').click();
  await page.getByText('Partial result').waitFor();
  gate.release();
  await button(page, 'Retry').click();
  await page.getByText('Research complete').waitFor();
  expect(searches()).toHaveLength(1);
});

it("has a cell's sentence in sight on the card, under the pointer and in the footer", async () => {
  const page = await openPlan();
  const text = `After a long preamble ${'that goes on and on '.repeat(20)}the lead time is 6 weeks.`;
  standIn.respond((sent) =>
    sent.kind === 'structure'
      ? firstValue(sent)
      : { prose: [{ text, sources: ['https://a.example/'] }] },
  );
  await select(page, 'lathe');
  await ask(page, 'research_column:lead time');
  await button(page, 'Start research').click();
  expect(await page.getByRole('list', { name: 'Values found' }).locator('mark').innerText()).toBe(
    '6 weeks',
  );

  await page.getByRole('radio', { name: 'Table' }).check();
  await page.getByRole('button', { name: /^Accept the proposed Lead time/ }).hover();
  expect(await page.getByRole('tooltip').locator('mark').innerText()).toBe('6 weeks');
  await page.getByRole('gridcell', { name: /6 weeks/ }).click({ position: { x: 8, y: 8 } });
  const quote = page.locator('.table-footer q');
  expect(await quote.innerText()).toBe(text);
  const [mark, footer] = await Promise.all([
    quote.locator('mark').boundingBox(),
    page.locator('.table-footer').boundingBox(),
  ]);
  expect(mark.y + mark.height).toBeLessThanOrEqual(footer.y + footer.height);
});

it('shows a price’s conditions, a missed minimum and another dollar in the Table', async () => {
  const page = await openPlan();
  const value = { amount: 4, currency: 'USD' };
  const conditions = ['The minimum order is 50 units.'];
  const source = { url: 'https://a.example/', domain: 'a.example' };
  const evidence = { value, quote: 'Mugs are $4 each.', conditions, source };
  const treebeard = { fields: { line_price: value }, evidence: { line_price: evidence } };
  const mugs = { name: 'Mugs', line_quantity: 20, line_price: 4, treebeard };
  const rates = { USD: { price: 1.5, in: 'AUD' } };
  const plan = { name: 'Shop', children: [mugs], treebeard: { currency: 'AUD', rates } };
  await openFile(page, 'shop.json', JSON.stringify(plan));
  await page.getByRole('radio', { name: 'Table' }).check();
  await page.getByRole('gridcell', { name: /^US\$4\b/ }).hover({ position: { x: 8, y: 8 } });
  expect(await page.getByRole('tooltip').innerText()).toContain(
    '“Mugs are $4 each.” “The minimum order is 50 units.” — a.example',
  );
  await page.getByRole('gridcell', { name: /^US\$80\b/ }).click();
  expect(await page.locator('.table-footer .table-warning').innerText()).toBe(
    '20 × US$4 = A$120. Its price has a minimum (“50 units”), and the row has only 20.',
  );
});

it("searches from the user's country, and flags a dollar sign that stays ambiguous", async () => {
  const page = await openPlan('openai', { locale: 'en-CA' });
  await research(page);
  expect(searches()[0].body.tools[0].user_location).toMatchObject({ country: 'CA' });
  await page.getByText('“$” could be CAD or USD here.').first().waitFor();
  await button(page, 'Add findings to tree').click();
  await expect.poll(async () => (await nodeNamed(page, 'Belmark H2'))?.fields).toEqual({});
});
