// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { isMarketSearch, METER_UPC } from '../../../test/scenarios/listing';
import { numberOf, pointAt } from '../../../test/scenarios/selecting';
import { useListings } from '../../../test/support/listings';
import { accept, planOf } from '../../../test/support/plans';
import { type Account, requestFor, runFor } from '../../../test/support/runs';
import { DEFAULT_PRICES } from '../../providers/prices';
import { executeRun } from '../../research/engine';
import type { Run } from '../../research/run';
import { withReply, withRetry } from '../../research/run-changes';
import { NOT_READ } from '../../research/steps/quote-value';
import { toResearchResult } from '../../research/steps/research-result';
import { fieldIn } from './draft';
import { type ItemEdits, OWN_WORK_NOTES } from './item';
import { LISTING_MEASURES } from './measures';
import { draftsOf } from './report';
import { listingWorkflow } from './workflow';

const { runs, inventory, play, start, research, only, edited, doubtsOf } = useListings();

it.each<Account>(['gemini', 'openai', 'anthropic'])(
  'asks before a batch, then fills the three queues, on %s',
  async (account) => {
    play();
    const tree = inventory();
    const run = runFor(listingWorkflow, requestFor('', { tree, selection: ['Surplus'] }));
    const asking = await runs.finish(listingWorkflow, run, [account]);
    expect(asking.question).toMatchObject({ kind: 'plan', searches: 9 });
    expect(runs.standIn.requests).toEqual([]);

    const done = await runs.finish(listingWorkflow, withReply(asking, true), [account]);
    expect(done.report?.status).toBe('complete');
    expect(draftsOf(done).map(({ queue }) => queue)).toEqual(['ready', 'spotCheck', 'fullReview']);
    expect(JSON.stringify(done)).not.toContain('data:image');

    await accept(tree, done);
    expect(tree.get('Multimeter')).toMatchObject({
      fields: { upc: METER_UPC, model: 'QM-87', price: { amount: 255.38, currency: 'USD' } },
      evidence: { upc: { source: { domain: 'upcitemdb.com' } } },
    });
    expect(tree.get('Blue pump')?.fields).toEqual({ colour: 'Blue', condition: 'Used' });
  },
);

describe('identifying', () => {
  const identifying = () =>
    runs.sent('search').filter(({ prompt }) => prompt.includes('<identify>'));

  it('stops at the first method that is sure enough', async () => {
    play();
    await research('Multimeter');
    expect(identifying().map(({ prompt }) => prompt.split('\n')[1])).toEqual([`UPC ${METER_UPC}`]);
  });

  it('follows the plan, tries each other method once, and marks the best guess', async () => {
    const json = { visualAssessment: '', tools: ['hint_search', 'telepathy', 'hint_search'] };
    play(({ schemaName }) => schemaName === 'listing_plan' && { json });
    const done = await research('Blue pump');
    expect(identifying().map(({ images }) => images.length)).toEqual([0, 1]);
    expect(done.steps[2]?.message).toMatch(/^Best guess: Nimbral NP-40/);
    expect(only(done)).toMatchObject({ isBestGuess: true, queue: 'fullReview' });
    expect(only(edited(done, { fields: { model: 'NP-40' } })).isBestGuess).toBe(false);
  });

  it('drops a value that its sentence does not hold, and a name that the answer lacks', async () => {
    play((request) => {
      if (request.schemaName !== 'listing_product') return false;
      const facts = [
        { field: 'model', value: pointAt(request, 'QM-87', 'MODEL:') },
        { field: 'ean', value: { sentence: numberOf(request, 'UPC:'), words: '4006381333931' } },
        { field: 'size', value: { sentence: numberOf(request, 'MODEL:'), words: 'Large' } },
        { field: 'category', value: pointAt(request, 'multimeter', 'This is') },
      ];
      const json = { name: 'Stolen QM-87', confidence: 1, facts };
      return { json };
    });
    const draft = only(await research('Multimeter'));
    const keys = ['model', 'ean', 'size', 'category'] as const;
    expect(keys.map((key) => fieldIn(draft, key).value)).toEqual(['QM-87', '', '', '']);
    expect(draft.dossier.identity?.name).toBe('QM-87');
  });

  it('skips the later goals when its search fails', async () => {
    play(({ kind }) => kind === 'search' && { error: 'bad-request' });
    const done = await research('Multimeter');
    expect(done.report?.status).toBe('failed');
    expect(done.steps.map(({ status }) => status).join()).toBe(
      'completed,failed,skipped,skipped,skipped,skipped',
    );
  });
});

describe('pictures', () => {
  const scoresOf = (run: Run) => only(run).valuation.rows.map(({ score }) => score);

  it('scores only those whose page was retrieved, and compares none twice', async () => {
    play();
    const first = await research('Halden drill');
    expect(scoresOf(first)).toEqual([0.85, 0.85, 0.85, 0.5, 0.5]);
    await research('Halden drill', { earlier: [first] });
    expect(runs.sent('read').map(({ readUrls }) => readUrls.length)).toEqual([5, 2]);
  });

  it('compares a pasted one with a single further call', async () => {
    play();
    const first = await research('Halden drill');
    const sent = runs.standIn.requests.length;
    const id = only(first).valuation.rows[4]?.id ?? '';
    const pasted = edited(first, {
      comparables: { [id]: { picture: 'data:image/png;base64,AA==' } },
    });
    expect(scoresOf(await runs.finish(listingWorkflow, pasted))[4]).toBe(0.85);
    expect(runs.standIn.requests.slice(sent).map(({ images }) => images.length)).toEqual([2]);
  });
});

it('keeps an edit through a Retry, which sends only what failed', async () => {
  play((request) => isMarketSearch(request) && { error: 'bad-request' });
  const partial = await research('Multimeter');
  expect(partial.report?.status).toBe('partial');
  const searches = runs.sent('search').length;
  play();
  const retry = withRetry(edited(partial, { fields: { colour: 'Ochre' } }));
  const { report } = await runs.finish(listingWorkflow, retry);
  expect(report?.status).toBe('complete');
  expect(report?.proposal?.suggestions[0]?.fields).toMatchObject({ colour: 'Ochre', price: {} });
  expect(runs.sent('search').slice(searches).map(isMarketSearch)).toEqual([true]);
});

it('takes up a cancelled run where it stopped', async () => {
  const control = executeRun(start('Multimeter'), listingWorkflow.run, runs.environment());
  play((request) => {
    if (isMarketSearch(request)) control.cancel();
    return false;
  });
  const cancelled = await control.finished;
  expect(cancelled.report?.message).toMatch(/^Cancelled/);
  play();
  expect(only(await runs.finish(listingWorkflow, withRetry(cancelled))).queue).toBe('ready');
  expect(runs.sent('structure').filter((one) => one.schemaName === 'listing_plan')).toHaveLength(1);
});

it('drafts and prices when no reply can be read, and ticks nothing that was not', async () => {
  play(({ kind }) => kind === 'structure' && { text: 'Sorry!' });
  const tree = planOf(['Multimeter'], { Multimeter: { notes: METER_UPC } });
  const done = await research('Multimeter', { tree });
  expect(fieldIn(only(done), 'listingTitle').value).toBe('Quorvex QM-87');
  expect(only(done)).toMatchObject({ isBestGuess: true, valuation: { tier: 'recommended' } });
  expect(only(done).queue).not.toBe('ready');
  expect(doubtsOf(done)).toMatchObject({ price: NOT_READ, brand: NOT_READ, mpn: NOT_READ });
  expect(runs.sent('search')).toHaveLength(3);
  await accept(tree, done);
  expect(tree.get('Multimeter')?.fields).toEqual({});
});

it('offers Retry for copy that no model wrote', async () => {
  play(({ schemaName }) => schemaName === 'listing_copy' && { error: 'bad-request' });
  const { report } = await research('Multimeter');
  expect(report).toMatchObject({ status: 'complete', message: expect.stringMatching(/Retry/) });
});

it('says why the comparables are unread, and retries that call alone', async () => {
  play(({ schemaName }) => schemaName === 'listing_comparables' && { error: 'bad-request' });
  const done = await research('Multimeter');
  expect(done.report).toMatchObject({
    status: 'complete',
    message: expect.stringMatching(/Retry/),
  });
  expect([only(done).queue, doubtsOf(done).price]).toEqual(['spotCheck', NOT_READ]);
  const sent = runs.standIn.requests.length;
  play();
  expect(only(await runs.finish(listingWorkflow, withRetry(done))).queue).toBe('ready');
  expect(runs.standIn.requests.slice(sent).map(({ schemaName }) => schemaName)).toEqual([
    'listing_comparables',
  ]);
});

it('takes the model’s word that the answer states nothing', async () => {
  const json = { name: '', confidence: 0.9, facts: [], comparables: [] };
  play(({ schemaName = '' }) => /product|comparables/.test(schemaName) && { json });
  const draft = only(await research('Multimeter'));
  expect([fieldIn(draft, 'model').value, draft.valuation.rows]).toEqual(['', []]);
});

it('cites only sentences, and never its own copy or estimate', async () => {
  play();
  const tree = inventory();
  const done = await research('Multimeter');
  const { findings, answer } = toResearchResult(done);
  const lines = answer.split('\n').map((line) => line.replace(/^- |\*\*/g, ''));
  const cited = findings.filter(({ source }) => source);
  expect(cited.length).toBeGreaterThan(10);
  expect(cited.filter(({ detail }) => !lines.includes(detail))).toEqual([]);
  expect(findings.filter(({ source }) => !source).map(({ topic }) => topic)).toEqual(
    expect.arrayContaining(['Title', 'Price', 'Price range', 'Listing text']),
  );
  await accept(tree, done);
  const { evidence = {}, notes } = tree.get('Multimeter') ?? {};
  expect(Object.keys(evidence).join()).toBe('brand,model,mpn,upc,asin,category');
  expect(evidence.model).toMatchObject({ quote: 'MODEL: QM-87', marked: { start: 7, end: 12 } });
  expect(notes).toBe(`${OWN_WORK_NOTES.copy}\n${OWN_WORK_NOTES.price}`);
});

it('replaces a text that invents a figure', async () => {
  const json = { title: 'Quorvex QM-87', description: 'Comes with 24 months of warranty.' };
  play(({ schemaName }) => schemaName === 'listing_copy' && { json });
  const { value } = fieldIn(only(await research('Multimeter')), 'listingDescription');
  expect(value).toMatch(/^Quorvex QM-87 multimeter\nBrand: Quorvex/);
});

it('takes an item from the message, and refuses none or too many', () => {
  const prepare = (text: string, rest = {}) => listingWorkflow.prepare(requestFor(text, rest));
  expect(prepare('Sell my Halden HD-18 on Amazon')).toMatchObject({
    input: { items: [{ name: 'Halden HD-18', marketplace: 'Amazon' }] },
  });
  expect(prepare('price all these items', { tree: inventory() })).toMatchObject({
    title: '3 listings',
  });
  expect(prepare('')).toHaveProperty('refusal');
  const shelf = (length: number) => planOf(Array.from({ length }, (_, index) => `Item ${index}`));
  expect(prepare('', { tree: shelf(50) })).toHaveProperty('input');
  expect(prepare('', { tree: shelf(51) })).toHaveProperty('refusal');
});

it('measures what the user left standing', async () => {
  play();
  const done = await research('Multimeter');
  const measure = (label: string, fields: ItemEdits['fields']) =>
    LISTING_MEASURES.measures
      .find((one) => one.label === label)
      ?.of(edited(done, { fields }), DEFAULT_PRICES);
  const kept = (amount: number) =>
    measure('Prices left within 10%', { price: { amount, currency: 'USD' } });
  expect([kept(280.91), kept(281)]).toEqual([1, 0]);
  expect(measure('Identifications left uncorrected', { model: 'QM-88' })).toBe(0);
  expect(measure('Identifications left uncorrected', { colour: 'Ochre' })).toBe(1);
  expect(measure('Override rate', { colour: 'Ochre' })).toBe(1 / 12);
  expect(measure('Override rate', { colour: 'Yellow' })).toBe(0);
  expect(measure('Mean comparable score', {})).toBeCloseTo(0.95);
  expect(measure('Auto-approve rate', {})).toBe(1);
});
