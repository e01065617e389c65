import type { TreeNode } from '../../tree/node';
import type { NodeFinder } from '../node-finder';
import { plain } from '../wording/words';
import { baseForm, GLUE, PLAN_WORDS, placeNames } from './vocabulary';

/** What the words of a message are about. */
export interface Subject {
  /** How many nodes and owners of the open plan it names. */
  readonly mentions: number;
  /** How many of its other words could be said of any plan, such as "deadline". */
  readonly planWords: number;
  /** How many bring a subject of their own, such as "eclipse". */
  readonly outsideWords: number;
}

const UNSPACED_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]/g;
const UNSPACED_WORD_LENGTH = 2;
const DETERMINERS = ['the', 'which', 'our', 'my'];
const MOST_LOOKED_UP = 2;
const MOST_HINTS = 8;
/** Alone, as in "is anyone overbooked", it says something of the plan. */
const PARTICIPLE = /^[a-z]{3,}[^e]ed$/;
const FIGURE = /^[\d$€£%/-]*(k|st|nd|rd|th)?$/;

/** `words` is plain text. */
export function subjectOf(words: string, finder: NodeFinder): Subject {
  let rest = ` ${words.replaceAll("'s ", ' ')} `;
  let mentions = 0;
  for (const { words: name } of finder.mentionsIn(words)) {
    if (rest.includes(` ${name} `)) mentions++;
    rest = rest.replace(` ${name} `, ' ');
  }
  const distinctive = rest
    .split(' ')
    .filter((word) => !FIGURE.test(word) && !GLUE.has(baseForm(word)));
  const outside = distinctive.filter((word) => !PLAN_WORDS.has(baseForm(word)));
  const planWords = distinctive.length - outside.length;
  // "the transformer" is the one in the plan, where the plan has one.
  const isInPlan = (word: string): boolean =>
    DETERMINERS.some((determiner) => rest.includes(` ${determiner} ${word} `)) &&
    finder.find(word).fit !== 'none';
  const meant = outside.length <= MOST_LOOKED_UP ? outside.filter(isInPlan).length : 0;
  const unspaced = (rest.match(UNSPACED_SCRIPT)?.length ?? 0) / UNSPACED_WORD_LENGTH;
  const isSubjectless = outside.length === 1 && outside.every((word) => PARTICIPLE.test(word));
  const compounds = outside.filter((word) => word.includes('-')).length;
  const outsideWords = isSubjectless ? 0 : outside.length - meant + compounds + unspaced;
  return { mentions: mentions + meant, planWords, outsideWords };
}

/** The nodes that share a telling word with plain text, as "electrical quote" does with "Electrical work". */
export function hintedAt(words: string, finder: NodeFinder): { word: string; nodes: TreeNode[] }[] {
  return words
    .split(' ')
    .filter(
      (word) => !FIGURE.test(word) && !GLUE.has(baseForm(word)) && !PLAN_WORDS.has(baseForm(word)),
    )
    .slice(0, MOST_HINTS)
    .map((word) => ({ word, nodes: finder.withWord(word) }))
    .filter(({ nodes }) => nodes.length > 0);
}

const AFTER_A_PREPOSITION =
  /(?<= (?:in|into|to|for|from|visit|visiting|enter) (?:the )?)(?=(\S+)( \S+)?)/g;
const CAPITALISED_PLACE = / (?:in|near|around) (\p{Lu}\p{Ll}+)/u;

/** "in Italy", "near Leeds": a place that is no part of the plan. */
export function namesPlace(text: string, finder: NodeFinder): boolean {
  const countries = [...plain(text).matchAll(AFTER_A_PREPOSITION)]
    .flatMap(([, first = '', second = '']) => [first, first + second])
    .filter((words) => placeNames().has(words));
  const place = countries[0] ?? plain(CAPITALISED_PLACE.exec(text)?.[1] ?? '');
  const word = baseForm(place);
  if (place === '' || GLUE.has(word) || PLAN_WORDS.has(word)) return false;
  return finder.find(place).fit === 'none';
}
