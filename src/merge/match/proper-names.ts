// Whether a name is that of one product, firm or work, or a common noun such as "Plumbing".
import { escapeForRegExp } from '../../common/text';
import { hasModelCode, LONGEST_NAME, type Profile } from './profile';
import type { Token } from './tokens';
import { ASPECTS, LEGAL_FORMS, TOPICS, termOf } from './vocabulary';

/** "Belmark H2", "Dell XPS 13". */
const MAKE_AND_MODEL = /\p{Lu}\S* \p{Lu}(?:\p{Lu}*-?|\p{L}* )\d/u;
/** "iPhone", "ClickUp". */
const INNER_CAPITAL = /\p{Ll}{2}\p{Lu}|\p{Ll}\p{Lu}\p{Ll}{2}/u;
const TWO_CAPITALS = /\p{Lu}\S* \p{Lu}/u;
/** German gives every noun a capital. */
const GERMAN = /\b(?:und|ist|für|eine|kostet)\b/;

function occurrences(name: string, text: string): { before: string; after: string }[] {
  const written = escapeForRegExp(name.trim().slice(0, LONGEST_NAME));
  const whole = new RegExp(`(?<![\\p{L}./-])${written}(?!\\p{L}|[./-]\\p{L})`, 'gu');
  return [...text.matchAll(whole)].map(({ 0: found, index }) => ({
    before: text.slice(Math.max(0, index - 30), index),
    after: text.slice(index + found.length, index + found.length + 2),
  }));
}

export const hasTwoCapitals = ({ writtenName }: Profile): boolean =>
  TWO_CAPITALS.test(writtenName.slice(0, LONGEST_NAME));

/** Its own form says so, or the text writes it in lower case. */
export function looksCommon(profile: Profile, text: string = profile.description): boolean {
  const { writtenName, name } = profile;
  const last = name.tokens.at(-1);
  if (!last) return true;
  if (ASPECTS.has(last.term) || TOPICS.has(last.term) || last.term === termOf('work')) return true;
  const isSmallWord = ({ kind, capitalised }: Token): boolean => kind === 'word' && !capitalised;
  const isSentenceCase = name.tokens.slice(1).some(isSmallWord) && /\p{Ll}/u.test(writtenName);
  if (isSentenceCase && !hasTwoCapitals(profile)) return true;
  const small = writtenName.toLowerCase();
  if (last.text.endsWith('ing')) return true;
  return small !== writtenName && text !== '' && occurrences(small, text).length > 0;
}

/** A capital that neither opens a sentence nor belongs to a label in Title Case. */
function keepsCapital(profile: Profile, text: string): boolean {
  const { writtenName } = profile;
  if (!text || !/^\p{Lu}\p{Ll}/u.test(writtenName) || GERMAN.test(text)) return false;
  if (occurrences(writtenName.toLowerCase(), text).length > 0) return false;
  return occurrences(writtenName, text).some(({ before, after }) => {
    if (/^(?::| \p{Lu})/u.test(after)) return false;
    return (
      /(?<!\p{L})\p{Ll}+,? $/u.test(before) || (hasTwoCapitals(profile) && / \p{Ll}/u.test(after))
    );
  });
}

/** Only where the name, or the way that a text writes it, shows that it is one. */
export function isProperName(profile: Profile, text: string = profile.description): boolean {
  const name = profile.writtenName.slice(0, LONGEST_NAME);
  const last = profile.name.all.at(-1);
  if (last?.kind === 'stop' && LEGAL_FORMS.has(last.text)) return true;
  if (hasModelCode(profile) || MAKE_AND_MODEL.test(name) || INNER_CAPITAL.test(name)) return true;
  return keepsCapital(profile, text);
}
