// A stand-in that plays a model for drafting a plan, with the slips that models make.
import type { Handler } from '../stand-in';

export const BAKERY = 'Fit out a 300 m² bakery in Leeds, opening in June';

const row = (id, phase, name, quantity, duration, after, description = '') => ({
  id,
  phase,
  name,
  description,
  quantity,
  duration,
  after,
});

export const UNTIDY_DRAFT = {
  name: 'Leeds bakery fit-out',
  place: 'Leeds, United Kingdom',
  currency: 'gbp',
  start: null,
  deadline: { words: 'in June', day: '2027-06-30' },
  rows: [
    row('1', 'Design', 'Measured survey', '', '1 week', ''),
    row(2, 'Design', 'Layout design', null, 'three weeks', 1),
    row('3', 'design ', 'Building control approval', 'N/A', '4-6 weeks', ['2', '99']),
    row('4', 'Building work', 'Strip-out', '300 sqm', 'a fortnight', 'Design'),
    row('5', 'Building work', 'Electrics', '1 lot', '10 working days', '4, 7'),
    row('6', 'Building work', 'Resin floor (approx. £60–£75/m²)', '300 m2', '2 wks', '5'),
    row('7', 'Building work', 'Electrics', 'as needed', 'ongoing', '6'),
    row(
      '8',
      'Equipment',
      'Deck oven [1]',
      'two',
      '5',
      'Resin floor (approx. £60–£75/m²)',
      'Three decks, electric. Typically £15,000 each. See https://ovens.example/deck for more.',
    ),
    row('9', 'Equipment', 'Spiral mixer from mixers.co.uk', '£4,000', '2 days', '6; 9'),
    row('10', 'Opening', 'Staff training', '8 people', '1 week', '8, 9'),
    row('11', '', 'Opening day', '', '0 days', '10'),
  ],
};

export const draftScenario: Handler = ({ kind }) =>
  kind === 'models' ? {} : { json: UNTIDY_DRAFT };
