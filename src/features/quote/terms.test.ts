import { expect, it } from 'vitest';
import { quoteTextOf } from './quote-text';
import { readTerms } from './terms';

const read = (text: string, corrected = {}) =>
  readTerms(quoteTextOf(text, 'GBP'), corrected, 'en-GB', '2026-12-31');
const dated = (words: string) =>
  `Ross Joinery Ltd\nDate: 18 December 2026\n\nDoor £500\n\n${words}`;

it.each([
  ['Our insurance is valid until 30 June 2027.\nQuote valid for 14 days.', '2027-01-01'],
  ['Our insurance is valid until 30 June 2027.', ''],
  ['Valid for 10 working days', '2027-01-01'],
  ['valid for two weeks', '2027-01-01'],
  ['This is good for two weeks.', '2027-01-01'],
  ['Valid for a fortnight', '2027-01-01'],
  ['Valid for one month', '2027-01-17'],
  ['Valid for thirty (30) days', '2027-01-17'],
  ['Valid until 15 January', '2027-01-15'],
  ['Valid until:   15 January', '2027-01-15'],
  ['Please accept by January 15, 2027', '2027-01-15'],
  ['Valid through end of January 2027', '2027-01-31'],
  ['Valid until the end of the month.', '2026-12-31'],
  ['Price good till Friday 8th Jan.', '2027-01-08'],
  ['An dieses Angebot halten wir uns 4 Wochen gebunden.', '2027-01-15'],
  ['Das Angebot ist 14 Tage gültig.', '2027-01-01'],
  ['Valid until Friday the 7th of January 2028', '2028-01-07'],
  ['We will hold our rates until 12 February.', '2027-02-12'],
  ['We can hold the date until 12 February.', ''],
  ['Router £90 (your old line contract expires 2 January 2027)\nValid for 30 days', '2027-01-17'],
  ['Your contract price is valid until 2 January 2027', '2027-01-02'],
  ['Expires in 14 days', '2027-01-01'],
  ['Offerte geldig t/m 29 januari 2027.', '2027-01-29'],
  ['Gültig bis 15.01.2027', '2027-01-15'],
  ['Valid from 20 December 2026 to 20 January 2027', '2027-01-20'],
  ['Valid for 10 days from 21 December 2026', '2026-12-31'],
  ['Valid for 30 days, delivery by 4 January', '2027-01-17'],
  ['Valid for stock items only, delivery in 3 weeks', ''],
])('finds the last day of %s', (words, day) => {
  expect(read(dated(words)).terms.validUntil).toBe(day);
});

it('takes no day to come for the date, and calls one from a sentence a guess', () => {
  const about = (day: string) =>
    read(`For your party on ${day} the tent is £900.\nValid for 14 days.`);
  expect(about('12 June 2027').terms).toMatchObject({ date: '', validUntil: '' });
  expect(about('12 June 2026').doubts).toContain('The date is a guess from a sentence.');
});

it('takes the earliest of several last days, and doubts it until it is corrected', () => {
  const text = dated('The discount is valid until 30 June 2027.\nQuote valid for 14 days.');
  expect(read(text)).toMatchObject({
    terms: { validUntil: '2027-01-01' },
    doubts: [expect.stringContaining('2027-06-30')],
  });
  expect(read(text, { validUntil: '2027-06-30' }).doubts).toEqual([]);
});

it('lets an undated quote have expired, and counts nothing from today', () => {
  expect(read('Door £500\nValid until 15 October').terms.validUntil).toBe('2026-10-15');
  expect(read('Door £500\nValid until Friday').terms.validUntil).toBe('');
});

const PAT = 'From: Pat Kim <pat@cafe.example>\nDate: 29 December 2026\nSubject: Fwd: Door\n\n';
const DAVE =
  'From: Dave Ross <dave@ross.example>\nDate: Tue, 1 Dec 2026 at 09:14\nSubject: Door\n\n';
const BODY = 'Door £500\nThis is valid for 14 days.';
const MARK = '---------- Forwarded message ---------\n';

it.each([
  `${PAT}see below\n\n${MARK}${DAVE}${BODY}`,
  `${PAT}Is £500 too much?\n\n${MARK}${DAVE}${BODY}`,
  `${PAT}see below\n\nBegin forwarded message:\n\n${(DAVE + BODY).replace(/^/gm, '> ')}`,
  `${PAT}see below\n\n-----Original Message-----\n${DAVE.replace('Date', 'Sent')}${BODY}`,
  `${PAT}see below\n\n${DAVE}${BODY}`,
  `${PAT}Thanks.\n\nOn Tue, 1 Dec 2026 at 09:14, Dave Ross <dave@ross.example> wrote:\n${BODY.replace(/^/gm, '> ')}`,
  `${DAVE}${BODY}\n\n${PAT}Could you do it for £400?`,
])('takes the terms of the message that holds the prices, %#', (text) => {
  expect(read(text).terms).toEqual({
    vendor: 'Dave Ross',
    date: '2026-12-01',
    validUntil: '2026-12-15',
  });
});

it.each([
  ['PROPOSAL\nPrepared for: Elm School\nPrepared by: Oakley Fencing\nGate £500', 'Oakley Fencing'],
  ['Oakley Ltd\nPrepared by: Sales\nGate £500', 'Oakley Ltd'],
  ['PROPOSAL\nGate £500', ''],
  ['From: Jo <jo@oakleyfence.example>\n\nGate £500\nJo\nOakley Farm Fences', 'Oakley Farm Fences'],
  ['From: Jo <jo@oakleyfence.example>\n\nGate £500\nJo\nOakley Road', 'Jo'],
])('finds the vendor of %j', (text, vendor) => {
  expect(read(text)).toMatchObject({ terms: { vendor }, doubts: [] });
});

it('says that a first line is a guess, until the vendor is corrected', () => {
  const text = 'Garden works\nGate £500';
  expect(read(text).doubts).toEqual([expect.stringContaining('guess')]);
  expect(read(text, { vendor: 'Oakley' }).doubts).toEqual([]);
});

it.each([
  `-----Original Message-----\n${DAVE.replace('Date', 'Sent')}${BODY}`,
  DAVE.replace('Date', 'Sent') + BODY,
  (DAVE + BODY).replace(/^/gm, '> '),
])('doubts whose quote it is under a note with a price, %#', (below) => {
  const { doubts } = read(`${PAT}We had £400 in mind.\n\n${below}`);
  expect(doubts).toEqual([expect.stringContaining('whose quote')]);
});
