// "Canadian dollars" and "Canada", from the browser's own names for them.
import { remembered } from '../common/remembered';
import { escapeForRegExp } from '../common/text';

const LANGUAGES = ['en', 'es'];

const namesOf = (type: 'currency' | 'region', code: string): string[] =>
  LANGUAGES.map((language) =>
    escapeForRegExp(new Intl.DisplayNames(language, { type }).of(code) ?? code),
  );

/** Finds a currency's name, singular or plural, and the short form "NZ dollars". */
export const currencyName = remembered((code): RegExp => {
  const names = namesOf('currency', code);
  const short = /dollar$/i.test(names[0] ?? '') ? [`${code.slice(0, 2)} dollar`] : [];
  const forms = [...names, ...short].map((name) => name.replace(/ |$/g, '(?:e?s)?$&'));
  return new RegExp(`\\b(?:${forms.join('|')})`, 'i');
});

/** Finds "in Canada" for CAD. */
export const inCountryOf = remembered(
  (code): RegExp => new RegExp(`\\b[IiEe]n (?:${namesOf('region', code.slice(0, 2)).join('|')})`),
);
