// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { isMarketSearch, METER_UPC } from '../../../test/scenarios/listing';
import { pointAt } from '../../../test/scenarios/selecting';
import type { Script } from '../../../test/stand-in';
import { useListings } from '../../../test/support/listings';
import { accept } from '../../../test/support/plans';
import { withReply } from '../../research/run-changes';
import { CONDITIONS, conditionFit } from './condition';
import { fieldIn } from './draft';
import { definitionOf } from './fields';
import type { ListingDetail } from './item';
import { draftsOf } from './report';
import { listingWorkflow } from './workflow';

const { runs, inventory, play, start, research, followUp, only, edited, doubtsOf } = useListings();

describe('the seller against the photos', () => {
  const planning = (statedCondition: string, conditionWords = '') =>
    play(
      ({ schemaName }) =>
        schemaName === 'listing_plan' && {
          json: { visualAssessment: '', statedCondition, conditionWords },
        },
    );

  it.each([
    ['a field', { fields: { condition: 'For parts' } }, 'Not stated', 'For parts'],
    [
      'words that the model reads',
      { description: 'Geht nicht mehr an.' },
      'For parts',
      'For parts',
    ],
    ['words that the model missed', { description: 'For parts.' }, 'Not stated', 'Used'],
    ['a better condition', { description: 'Still in its wrapping.' }, 'New', 'Used'],
  ])('forces a review over %s', async (_, content, read, shown) => {
    planning(read, 'description' in content ? content.description : '');
    const done = await research('Multimeter', { tree: inventory({ Multimeter: content }) });
    expect(only(done).queue).toBe('fullReview');
    expect(fieldIn(only(done), 'condition')).toMatchObject({ value: shown, isFlagged: true });
    expect(doubtsOf(done).condition).toMatch(/^You.+The photos show “Used”/);
    expect(doubtsOf(edited(done, { fields: { condition: shown } }))).toEqual({});
    expect(only(edited(done, { fields: { condition: 'Used' } })).queue).not.toBe('fullReview');
  });

  it.each([
    ['used, dead, for parts only', 'used', 'Read by the model', 'fullReview', /“For parts”/],
    ['From the bench.', 'well worn', 'Read by the model', undefined, /no words of yours/],
    ['Gebraucht.', 'Gebraucht', 'Read by the model', undefined, /^$/],
    ['Used, works.', '', 'User input', undefined, /^$/],
  ])('says who read “Used” in "%s"', async (description, words, origin, queue, doubt) => {
    planning('Used', words);
    const tree = inventory({ Multimeter: { description, photos: [] } });
    const draft = only(await research('Multimeter', { tree }));
    const field = fieldIn(draft, 'condition');
    expect(field).toMatchObject({ value: 'Used', origin, isDisputed: queue !== undefined });
    expect(field.doubt ?? '').toMatch(doubt);
    if (queue) expect(draft.queue).toBe(queue);
  });

  it('does so for any field that the seller filled in', async () => {
    play();
    const withColour = async (colour: string) =>
      only(
        await research('Multimeter', { tree: inventory({ Multimeter: { fields: { colour } } }) }),
      );
    expect((await withColour('Red')).queue).toBe('fullReview');
    expect((await withColour('yellow and black')).queue).toBe('ready');
  });
});

describe('the condition of comparables', () => {
  const OFFERS = [
    ['NEW sealed kit', '130 USD', 'New'],
    ['FOR PARTS', '50 USD', 'For parts'],
    ['Overhauled', '90 USD', 'Refurbished'],
    ['Scuffed', '60 USD', 'Used'],
    ['Tool only', '70 USD', 'Not stated'],
    ['In its case', '80 USD', 'Used'],
  ];

  function offering(read = (condition: string) => condition) {
    play((request) => {
      const prose = OFFERS.map(([title, price], index) => ({
        text: `- **${title}**: sold for ${price}, UPC ${METER_UPC}.\n`,
        sources: [`https://www.ebay.com/itm/${index}`],
      }));
      if (isMarketSearch(request)) return { prose };
      if (request.schemaName !== 'listing_comparables') return false;
      const comparables = OFFERS.map(([title, price, condition]) => ({
        price: pointAt(request, price, title),
        kind: 'whole item',
        sold: true,
        condition: read(condition),
      }));
      return { json: { comparables } };
    });
    return research('Multimeter');
  }
  const usesOf = (run: Parameters<typeof only>[0]) =>
    only(run)
      .valuation.rows.map(({ use }) => use)
      .join(' ');

  it('prices a used item from used ones, and follows a correction of either', async () => {
    const done = await offering();
    expect(usesOf(done)).toBe('otherCondition otherCondition half full full full');
    expect(only(done).valuation).toMatchObject({ validated: 3, estimate: { amount: 72.86 } });
    expect(usesOf(edited(done, { fields: { condition: 'For parts' } }))).toMatch(
      /^otherCondition full( otherCondition){4}$/,
    );
    const { id } = only(done).valuation.rows[1];
    const reread = edited(done, { comparables: { [id]: { conditionRead: 'Used' } } });
    expect(only(reread).valuation.validated).toBe(4);
  });

  it('leaves out, until they are counted, those whose words the model passed over', async () => {
    const done = await offering(() => 'Not stated');
    expect(usesOf(done)).toBe('doubted doubted full full full full');
    const { id, condition, doubt } = only(done).valuation.rows[1];
    expect([condition, doubt]).toEqual([undefined, expect.stringContaining('“FOR PARTS”')]);
    expect(usesOf(edited(done, { comparables: { [id]: { checked: true } } }))).toMatch(
      /^doubted full/,
    );
  });

  it('stores nothing that is in doubt where an earlier page would count it', async () => {
    const stored = (run: Parameters<typeof only>[0]) =>
      (run.report?.detail as ListingDetail | undefined)?.dossiers[0];
    const prices = (run: Parameters<typeof only>[0]) =>
      stored(run).comparables.map(({ price }) => price);
    const done = await offering();
    expect(prices(done)).toEqual([60, 70, 80]);
    expect(prices(edited(done, { fields: { condition: 'For parts' } }))).toEqual([50]);
    expect(edited(done, {}).report).toEqual(done.report);
    expect(prices(await offering(() => 'Not stated'))).toEqual([90, 60, 70, 80]);

    play(
      ({ schemaName = '' }) =>
        /product|comparables|check/.test(schemaName) && { error: 'bad-request' },
    );
    const unread = await research('Multimeter');
    expect(prices(unread)).toEqual([]);
    expect(stored(unread).facts.filter(({ doubt, citation }) => doubt || citation)).toEqual([]);
    expect(only(unread).valuation.rows).toHaveLength(8);
    expect(fieldIn(only(unread), 'model').value).toBe('QM-87');
  });

  it('knows the conditions of the pattern, and prices nothing broken by what works', () => {
    expect(definitionOf('condition').options).toEqual(CONDITIONS);
    expect([undefined, ...CONDITIONS].map((ours) => conditionFit(ours, 'For parts')).join()).toBe(
      'other,other,other,other,other,same',
    );
  });
});

describe('the copy', () => {
  const description = 'Dial wobbles a bit, no charger';
  const json = { title: 'Quorvex QM-87 with Charger', description: 'Works like new.' };
  function writing(copy: object, check: Script) {
    play(({ schemaName }) => {
      if (schemaName === 'listing_copy') return { json: copy };
      return schemaName === 'listing_copy_check' && check;
    });
    return research('Multimeter', { tree: inventory({ Multimeter: { description } }) });
  }

  it('is held against the words of the seller', async () => {
    const found = { title: ['with Charger'], description: ['like new'], omitted: ['Dial wobbles'] };
    const done = await writing(json, { json: found });
    expect(runs.sent('structure').at(-1)?.prompt).toMatch(/no charger.*with Charger.*like new/s);
    expect(only(done).queue).toBe('spotCheck');
    expect(doubtsOf(done).listingTitle).toContain('“with Charger”');
    expect(doubtsOf(done).listingDescription).toMatch(/“like new”.+leave out your “Dial wobbles”/);
  });

  it('is not vouched for when nothing checked it', async () => {
    const done = await writing(json, { error: 'bad-request' });
    expect(only(done).queue).toBe('spotCheck');
    expect(doubtsOf(done).listingDescription).toMatch(/^Nothing checked/);
    expect(done.report?.message).toContain(
      'a later call or search only if its question then changes',
    );
  });

  it('says when it was replaced, and keeps the words of the seller', async () => {
    const clean = { json: { title: [], description: [], omitted: [] } };
    const done = await writing({ ...json, description: 'With 24 months of warranty.' }, clean);
    expect(fieldIn(only(done), 'listingDescription')).toMatchObject({
      value: expect.stringContaining(description),
      doubt: expect.stringMatching(/stated 24.*the facts and your own words/),
    });
  });
});

describe('a correction', () => {
  it('rewords the title and text, and flags all that rested on the old names', async () => {
    play();
    const done = edited(await research('Multimeter'), {
      fields: { brand: 'QM', model: 'Quorvex 9' },
    });
    expect(fieldIn(only(done), 'listingTitle').value).toBe('QM Quorvex 9 multimeter, used');
    expect(fieldIn(only(done), 'listingDescription').value).toMatch(/^A used QM Quorvex 9 multi/);
    expect(Object.keys(doubtsOf(done))).toEqual(
      expect.arrayContaining(['listingTitle', 'listingDescription', 'price', 'mpn', 'upc', 'asin']),
    );
    expect(only(done).queue).not.toBe('ready');
  });

  it('flags the copy for a change that it cannot make, and leaves the rest', async () => {
    play();
    const done = edited(await research('Multimeter'), { fields: { condition: 'Refurbished' } });
    expect(doubtsOf(done).listingTitle).toBe('Written before you changed: Condition. Check it.');
    expect(doubtsOf(done)).not.toHaveProperty('mpn');
  });

  it('flags, and never rewords, a title of the user’s own', async () => {
    play();
    const fields = { listingTitle: 'My QM87', model: 'QM-88' };
    const done = edited(await research('Multimeter'), { fields });
    expect(fieldIn(only(done), 'listingTitle')).toMatchObject({
      value: 'My QM87',
      doubt: 'It still says “QM-87”.',
    });
  });
});

describe('Research more', () => {
  const searchesFrom = (sent: number) =>
    runs.standIn.requests.slice(sent).filter(({ kind }) => kind === 'search');

  it('searches for the flagged fields of the items that have any, and keeps the edits', async () => {
    play();
    const asked = await runs.finish(listingWorkflow, start('Surplus'));
    const first = await runs.finish(listingWorkflow, withReply(asked, true));
    const earlier = edited(first, { fields: { colour: 'Green', size: 'Compact' } }, 'item2');
    const sent = runs.standIn.requests.length;
    const asking = await runs.finish(listingWorkflow, followUp(earlier));
    expect(asking.question).toMatchObject({
      searches: 5,
      items: [
        expect.stringMatching(/^Halden drill: .*Price, Brand, Model, Category/),
        'Blue pump (1 photo)',
      ],
    });

    const done = await runs.finish(listingWorkflow, withReply(asking, true));
    const forDrill = searchesFrom(sent).filter(({ prompt }) => prompt.includes('Halden'));
    expect(forDrill).toHaveLength(2);
    expect(forDrill.find((one) => !isMarketSearch(one))?.prompt).toMatch(
      /Wanted: Brand, Model, Category\.$/m,
    );
    expect(done.report?.status).toBe('complete');
    const [drill] = draftsOf(done);
    expect(fieldIn(drill, 'size').value).toBe('Compact');
    expect(fieldIn(drill, 'listingTitle').doubt).toBeUndefined();
    expect(drill.valuation.rows).toHaveLength(5);
  });

  it('starts from the corrected name, with nothing of the other product', async () => {
    play();
    const tree = inventory();
    const first = await research('Multimeter');
    const sent = runs.standIn.requests.length;
    const corrected = edited(first, { fields: { brand: 'Halden', model: 'HD-18' } });
    const done = await runs.finish(listingWorkflow, followUp(corrected));
    expect(searchesFrom(sent).map(({ prompt }) => prompt.split('\n')[1])).toEqual([
      'Halden HD-18',
      'Halden HD-18',
    ]);
    await accept(tree, done);
    expect(JSON.stringify(tree.get('Multimeter'))).not.toMatch(/QM-?87/);
    expect(tree.get('Multimeter')?.fields).toMatchObject({ brand: 'Halden', model: 'HD-18' });
  });

  it('only writes the copy again when nothing else is flagged', async () => {
    play();
    const changed = edited(await research('Multimeter'), { fields: { colour: 'Ochre' } });
    const sent = runs.standIn.requests.length;
    const done = await runs.finish(listingWorkflow, followUp(changed));
    expect(runs.standIn.requests.slice(sent)).toMatchObject([
      { schemaName: 'listing_copy', prompt: expect.stringContaining('Colour: Ochre') },
      { schemaName: 'listing_copy_check' },
    ]);
    expect([done.report?.status, only(done).queue]).toEqual(['complete', 'ready']);
  });

  it('says so when nothing is flagged', async () => {
    play();
    const done = await research('Multimeter');
    expect(() => followUp(done)).toThrow(/^No field is flagged/);
  });
});
