// A rule of thumb, in English, for a sentence that misleads when it stands alone. It only flags.
import type { Sentence } from '../../evidence/numbered';
import type { NumberedAnswer } from '../../research/steps/numbered-answer';
import { hasInference } from './inference';

/** A warning, and the sentence that it is about where the answer has one. */
export interface Leaning {
  readonly warning: string;
  readonly neighbour?: Sentence;
}

const POINTING = [
  'its?|they|their|he|she|his|her|such|both|those',
  '(?:this|that|these)(?! (?:year|quarter|month|week|spring|summer|autumn|fall|winter)\\b)',
  'the (?:company|brand|firm|group|campaign|move|deal|figure|former|latter|same)',
].join('|');
const TURNING = 'however|but|yet|instead|in fact|in reality|nevertheless';
/** At the start, or after an opening such as "In August,". */
const OPENS_BACKWARDS = new RegExp(
  `^(?:(?:${TURNING})|(?:(?:in|on|by|during|since|according to) [^,]{1,40}, )?(?:${POINTING}))\\b`,
  'i',
);
const NAMES_A_CLAIM =
  /\b(?:(?:the|that|this|these|those|such) (?:claims?|rumou?rs?|allegations?)|(?:denied|denies|disputed|disputes) (?:it|this|that\.|the reports?))(?!\w)/i;
const DENIAL = /\b(?:not|no|never|false|untrue|wrong|denied|denies)\b|n['’]t\b/i;

const refersBack = ({ text, cell }: Sentence): boolean =>
  !cell && (OPENS_BACKWARDS.test(text) || NAMES_A_CLAIM.test(text));

/** A conclusion drawn from a fact leaves the fact standing, and has no place in the report. */
const onlyConcludes = ({ text }: Sentence): boolean => hasInference(text) && !DENIAL.test(text);

/** Each finding is a node of its own, so it leans on a neighbour even if that was chosen too. */
export function leaningsOf(numbered: NumberedAnswer, sentence: Sentence): Leaning[] {
  const leanings: Leaning[] = [];
  if (refersBack(sentence)) {
    const neighbour = numbered.sentence(sentence.number - 1);
    leanings.push({ warning: 'It seems to lean on an earlier sentence.', neighbour });
  }
  const next = numbered.sentence(sentence.number + 1);
  if (next && refersBack(next) && !onlyConcludes(next)) {
    leanings.push({ warning: 'The next sentence seems to refer back to it.', neighbour: next });
  }
  return leanings;
}

/** Says so where the sources of the sentence do not stand behind its neighbour. */
export function describeLeaning({ warning, neighbour }: Leaning, { sources }: Sentence): string {
  if (!neighbour) return warning;
  const isCitedAlike = sources.every((source) => neighbour.sources.includes(source));
  return `${warning} That reads${isCitedAlike ? '' : ', without this citation'}: “${neighbour.text}”`;
}
