import { expect, it } from 'vitest';
import { searchesFor } from './keywords';

it.each([
  ['Was ist Frankfurt am Main', 'de-DE', 'de', 'frankfurt am main'],
  ['busca mejores hoteles', 'en-GB', 'es', 'hoteles'],
])('drops from %s only what its own language asks with', (question, browser, language, terms) => {
  expect(searchesFor(question, browser)[0]).toEqual({ language, terms });
});
