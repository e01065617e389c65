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
  '\\b(?:might|could|may) (?:well |also )?(?:have|explain|help)\\b',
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

const OPINION = new RegExp(
  [...ADVICE, ...GUESSES, ...CAUSES_OF_METRIC, ...INSTRUCTIONS].join('|'),
  'i',
);

/** Whether a text seems to conclude, advise or give orders. It goes by English wording, so it only doubts. */
export function hasInference(text: string): boolean {
  return sentencesOf(text).some(({ start, end }) => OPINION.test(text.slice(start, end)));
}
