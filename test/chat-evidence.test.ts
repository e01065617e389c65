// @vitest-environment node
import { describe, expect, it } from 'vitest';
import { startApp, useApp } from './support/app';
import { play } from './support/chat-play';
import { plan } from './support/plans';

useApp();

async function said(message, earlier = [], tree = undefined) {
  const { app } = await startApp();
  return play(app, { message, earlier }, tree);
}

describe('beside a plan with rows', () => {
  it.each([
    'dishwahser vendor ikea',
    'ugh not going with brewtech after all, clear the vendor',
    'lets do the party on valentines day',
    'Lovely, thank you very much.',
    'tell facilities about the badge readers',
    'do the handover on christmas eve',
    'have a nice weekend',
    'waiting on legal',
    'prices look steep',
  ])('“%s” starts no search', async (message) => {
    expect(await said(message)).toMatchObject({ searched: false, diff: [] });
  });

  it.each(['standing desk suppliers', 'best pos systems for coffee shops'])(
    '“%s” starts one',
    async (message) => {
      expect((await said(message)).searched).toBe(true);
    },
  );

  it.each([
    ['top 2 costs', [], '“Espresso machine” at $9,000; “Electrical work” at $6,000.'],
    ['Where are we on overall spend?', [], '$20,000'],
    ['build subtotal', [], '$11,000'],
    ['Which items have nobody assigned to them?', [], 'with no owner'],
    ['whats been finished so far', ['mark Fridge as done'], '“Fridge”'],
    [
      'longest lead time?',
      ['set the lead time of Fridge to 20 days', 'set the lead time of Dishwasher to 3 weeks'],
      '3 weeks, for “Dishwasher”',
    ],
    ['dishwasher: hobart, 4.1k, 3wks', [], 'I did not use “hobart”'],
  ])('“%s” is answered', async (message, earlier, answer) => {
    expect((await said(message, earlier)).reply).toContain(answer);
  });

  it.each(['Cleaning is covered, remove it', 'the van is covered, remove it', 'delete it'])(
    '“%s” never offers to delete IT',
    async (message) => {
      const { reply, diff } = await said(message, [], plan('IT (Laptops), Cleaning'));
      expect(diff).toEqual([]);
      expect(reply).not.toContain('“IT”');
    },
  );
});
