import { expect, it } from 'vitest';
import { planOf } from '../../test/support/plans';
import { NodeFinder } from '../assistant/node-finder';
import { chunksOf } from '../merge/match/tokens';
import { termsOf } from '../research/steps/terms';
import { fold, lettersOf, withoutAccents, withoutAccentsInPlace } from './fold';

const SPELLINGS = [
  ['Łódź', 'lodz'],
  ['Straße', 'strasse'],
  ['Œuvre', 'oeuvre'],
  ['Søren', 'soren'],
  ['İzmir', 'izmir'],
  ['Ёлка', 'елка'],
  ['Αθήνας', 'αθηνασ'],
  ['Cafe\u0301', 'cafe'],
  ['𠮷野𠮷', '𠮷野𠮷'],
];

it.each(SPELLINGS)(
  'reads %s as %s in search, the chat, the matcher and research',
  (name, typed) => {
    expect(fold(name)).toBe(typed);
    const finder = new NodeFinder(planOf(['a', 'b'], { b: { name } }), []);
    for (const words of [name, typed]) {
      expect(finder.find(words)).toMatchObject({ fit: 'exact', nodes: [{ id: 'b' }] });
    }
    const terms = (text: string) =>
      chunksOf(text).flatMap(({ tokens }) => tokens.map(({ term }) => term));
    expect(terms(name)).toEqual(terms(typed));
    expect(termsOf(name)).toEqual(termsOf(typed));
  },
);

it('keeps the marks that a script spells with', () => {
  for (const word of ['ガス', '한국', 'किताब']) expect(withoutAccents(word)).toBe(word);
});

it('keeps positions where asked to', () => {
  expect(withoutAccentsInPlace('Große Łódź')).toBe('Große Lodz');
});

it('takes no trade mark for letters', () => {
  expect(['Nike™', 'NIKE®', 'Ｎｉｋｅ'].map(lettersOf)).toEqual(['nike', 'nike', 'nike']);
});
