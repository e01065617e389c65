// @vitest-environment node
import { describe, expect, it } from 'vitest';
import {
  isMarketSearch,
  LISTING_ITEMS,
  listingScenario,
  METER_UPC,
} from '../../../test/scenarios/listing';
import type { Script, StandInRequest } from '../../../test/stand-in';
import { accept, planOf } from '../../../test/support/plans';
import { type Account, requestFor, runFor, useRuns } from '../../../test/support/runs';
import { DEFAULT_PRICES } from '../../providers/models';
import { executeRun, withReply, withRetry } from '../../research/engine';
import type { Run } from '../../research/run';
import { fieldIn, type ListingDraft } from './draft';
import type { ItemEdits } from './item';
import { LISTING_MEASURES } from './measures';
import { draftsOf, revisionsOf, withRevisions } from './report';
import { listingWorkflow } from './workflow';

const runs = useRuns();

function inventory() {
  const content = LISTING_ITEMS.map(({ id, name, description }) => {
    const photos = [{ id, dataUrl: `data:image/jpeg;base64,${btoa(id)}` }];
    return [name, { description, photos }];
  });
  const rows = LISTING_ITEMS.map(({ name }) => `  ${name}`);
  return planOf(['Surplus', ...rows], Object.fromEntries(content));
}

function play(instead: (request: StandInRequest) => Script | false = () => false) {
  const usual = listingScenario();
  runs.standIn.respond((request) => {
    const script = usual(request);
    return instead(request) || script;
  });
}

const start = (name: string, rest = {}) =>
  runFor(listingWorkflow, requestFor('', { tree: inventory(), selection: [name], ...rest }));
const research = (name: string, rest = {}) => runs.finish(listingWorkflow, start(name, rest));
const only = (run: Run) => draftsOf(run)[0] as ListingDraft;
const edited = (run: Run, item1: ItemEdits) =>
  withRevisions(run, { ...revisionsOf(run), edits: { item1 } });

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

  it('drops a value that no cited passage holds', async () => {
    const facts = [
      { field: 'model', value: 'QM-87', sources: [2] },
      { field: 'ean', value: '4006381333931', sources: [1] },
      { field: 'size', value: 'Large', sources: [2] },
    ];
    const json = { name: 'Quorvex QM-87', confidence: 1, facts };
    play(({ schemaName }) => schemaName === 'listing_product' && { json });
    const draft = only(await research('Multimeter'));
    const values = (['model', 'ean', 'size'] as const).map((key) => fieldIn(draft, key).value);
    expect(values).toEqual(['QM-87', '', '']);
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

it('still drafts and prices when no structured reply can be read', async () => {
  play(({ kind }) => kind === 'structure' && { text: 'Sorry!' });
  const tree = planOf(['Multimeter'], { Multimeter: { notes: METER_UPC } });
  const done = await research('Multimeter', { tree });
  expect(done.report?.status).toBe('complete');
  expect(fieldIn(only(done), 'listingTitle').value).toBe('Quorvex QM-87');
  expect(only(done).valuation.tier).toBe('recommended');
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
