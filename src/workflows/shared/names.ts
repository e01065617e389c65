import { clip, oneLine } from '../../common/text';
import { withoutLinks } from '../../evidence/links';
import { foldSigns, withoutAccents } from '../../evidence/text';

const LONGEST_NAME = 120;
/** A word or number. In scripts without spaces, each character. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]|\d+(?:[.,]\d+)*|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}])[\p{L}\p{M}])+/gu;
const OPENING_VERB =
  /^(please\s+)?(research|look up|search( the web)? for|find (out|information) about)[:\s]+/i;
const DENIALS = new Set(['not', 'no', 'never', 'non', 'cannot', 'without', 'nicht', 'kein', 'pas']);

/** A model's words without the addresses and [1] markers that it may have copied or made up. */
export function cleaned(text: string): string {
  return withoutLinks(text)
    .replace(/ ?\[\d+(, ?\d+)*\]/g, '')
    .trim();
}

export function shortName(written: string): string {
  return clip(oneLine(cleaned(written)), LONGEST_NAME);
}

export function tokensOf(text: string): string[] {
  const plain = withoutAccents(foldSigns(text).toLowerCase())
    .replace(/n't\b/g, ' not')
    .replace(/'s\b/g, '');
  return (plain.match(TOKEN) ?? []).map((token) => token.replace(/(?<=\p{L}{3})s$/u, ''));
}

/** Whether a text has a name's words in their order, and no "not" that the name leaves out. */
export function standsIn(name: string, text: string): boolean {
  const wanted = tokensOf(name.replace(/\S*…$/, '').replace(/ (?:and|&) /g, ' '));
  const written = wanted.length > 0 ? tokensOf(text) : [];
  return written.some((first, start) => {
    if (first !== wanted[0] || DENIALS.has(written[start - 1] ?? '')) return false;
    let found = 0;
    for (const token of written.slice(start)) {
      if (token === wanted[found]) found++;
      else if (DENIALS.has(token)) return false;
      if (found === wanted.length) return true;
    }
    return false;
  });
}

export function nameDoubt(name: string): string {
  return `The answer does not use the name “${name}”.`;
}

/** A key that follows the name, so that the user's ticks survive a Retry that reorders the nodes. */
export function keysFor(names: readonly string[], prefix: string): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const key = `${prefix}.${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`;
    const earlier = counts.get(key) ?? 0;
    counts.set(key, earlier + 1);
    return earlier === 0 ? key : `${key}~${earlier}`;
  });
}

/** A question as a title, without the "Research" that opens it. */
export function topicOf(question: string): string {
  return clip(oneLine(question.replace(OPENING_VERB, '')) || question, LONGEST_NAME);
}
