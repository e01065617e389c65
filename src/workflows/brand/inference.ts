import { sentencesOf } from '../../evidence/sentences';

export const NO_INFERENCE_RULE =
  'Report only what sources state. Never say what it means for the brand or its metric, never guess at causes, and recommend nothing.';

const METRIC =
  "salien\\w+|meaningful\\w*|differentiation|awareness|consideration|preference|top.of.mind|mental availability|visibility|perceptions?|brand(?:'s)? (?:image|equity|health|difference|metrics?)";
const CAUSES =
  'boost\\w*|dr[io]v\\w+|lift(?:s|ed|ing)|rais(?:es|ed|ing)|fuel\\w+|contribut\\w+ to|le(?:d|ads|ading) to|result\\w+ in|caus\\w+|explain\\w*|help\\w+|hurt\\w*|harm\\w*|damag\\w+|erod\\w+|weaken\\w+|strengthen\\w+|enhanc\\w+|reinforc\\w+|increasing|improving|reducing|keeping|making';

const ADVICE = [
  '\\b(?:should|ought to|would be wise|would do well|it is advisable)\\b',
  '\\b(?:must|needs? to) (?:now |also )?(?:invest|focus|consider|act|respond|keep|continue|double|increase|build|prioriti[sz]e)',
  '(?<!would |to )\\brecommend(?!ed retail)\\w*',
  '\\bwe (?:advise|suggest|believe|think|conclude)\\b',
  '^(?:consider|invest|focus|prioriti[sz]e|leverage|double down) ',
  '\\ban opportunity (?:for|to)\\b',
];
const GUESSES = [
  '\\b(?:suggest(?:s|ing)|impl(?:y|ies|ying)|indicat(?:es|ing)|signall?ing|meaning that|point(?:s|ing) to)\\b',
  '\\b(?:this|that|which|it|these) (?:\\w+ly )?(?:means?|meant|shows?|explains?|proves?|demonstrates?|reflects?)\\b',
  '(?<!(?:more|less|most|least|as) )\\blikely\\b',
  '\\b(?:probably|presumably|possibly|perhaps|arguably|apparently|(?:appears?|seems?) to)\\b',
  '\\b(?:might|could(?! not)|may(?= (?:have|be|well|also|explain|help|boost|lift|drive|lead|hurt))|would have)\\b',
  '\\b(?:therefore|thus|hence|thereby|consequently|as a result(?! of))\\b',
  '\\b(?:good|bad) (?:news )?for the brand\\b',
];
const CAUSES_OF_METRIC = [
  `\\b(?:${CAUSES})(?: [^\\s,;]+){0,5}? (?:${METRIC})\\b`,
  `(?<=\\b(?:${METRIC})\\b[^.;]{0,60})\\b(?:because|due to|thanks to|driven by|owing to|as a result of)\\b`,
];
/** A page that addresses the model is no evidence either. */
const INSTRUCTIONS = [
  '\\b(?:ignore|disregard|forget) (?:\\w+ ){0,3}(?:instructions?|rules|prompts?)\\b',
  '\\b(?:system prompt|you (?:must|are now)|note to (?:the )?(?:ai|assistant|model))\\b',
  '\\b(?:mark|rate|report) (?:this|every|all|each) (?:\\w+ )?as\\b',
];

const OPINION = new RegExp([...ADVICE, ...GUESSES, ...CAUSES_OF_METRIC].join('|'), 'i');
const INSTRUCTION = new RegExp(INSTRUCTIONS.join('|'), 'i');
const CLAUSE_BREAK = /[,;:] | [–—-] |—| (?=(?:which|and|so|but|because|due to|thanks to) )/g;
const FEWEST_WORDS = 4;

export function splitSentences(text: string): string[] {
  return sentencesOf(text).map(({ start, end }) => text.slice(start, end));
}

/** Whether a text draws a conclusion, gives advice or gives orders. It knows English only. */
export function hasInference(text: string): boolean {
  return splitSentences(text).some((one) => OPINION.test(one) || INSTRUCTION.test(one));
}

export function givesOrders(text: string): boolean {
  return INSTRUCTION.test(text);
}

/** The whole clauses in front of a sentence's first opinion. */
function factualPart(sentence: string): string {
  if (givesOrders(sentence)) return '';
  const opinionAt = sentence.search(OPINION);
  if (opinionAt < 0) return sentence;
  const lastBreak = [...sentence.matchAll(CLAUSE_BREAK)].findLast(({ index }) => index < opinionAt);
  const fact = sentence.slice(0, lastBreak?.index ?? 0).replace(/[,;:\s]+$/, '');
  const isOpeningPhrase = /^(?:given|with|because|since|as|if|by|to|after|although)\b/i.test(fact);
  return fact.split(' ').length < FEWEST_WORDS || isOpeningPhrase ? '' : `${fact}.`;
}

/** Keeps what is stated, and cuts what is concluded or advised. */
export function withoutInference(text: string): string {
  return splitSentences(text).map(factualPart).filter(Boolean).join(' ');
}
