import { locateNumbers } from '../../evidence/locate-figures';
import { overlaps } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import type { Source } from '../../evidence/source';
import type { Finding } from '../report';
import { isCited, type NumberedAnswer } from './numbered-answer';

export const UNATTRIBUTED = 'The provider attributes this to no source.';

const FEWEST_WORDS_OF_A_CLAIM = 5;

export function uniqueSources(sources: readonly Source[]): Source[] {
  return [...new Map(sources.map((source) => [source.url, source])).values()];
}

export function sourcesOf(sentences: readonly Sentence[]): Source[] {
  return uniqueSources(sentences.flatMap(({ sources }) => sources));
}

export function textOf(sentences: readonly Sentence[], separator = ' '): string {
  return sentences.map(({ text }) => text).join(separator);
}

/** Digits that no citation reaches, as when a span ends early. Those of its headings are names. */
function hasUncitedFigure(sentence: Sentence): boolean {
  const { text, cited, lead } = sentence;
  const from = cellStart(sentence) || (lead && text.startsWith(lead) ? lead.length : 0);
  return locateNumbers(text).some(
    (figure) => figure.start >= from && !cited.some((stretch) => overlaps(stretch, figure)),
  );
}

/** A sentence is shown whole, so it must be said where its citation does not reach. */
function shortfallOf(sentence: Sentence): string | undefined {
  if (hasUncitedFigure(sentence)) return 'The citation stops short of a figure in this sentence.';
  const tail = sentence.text.slice(Math.max(...sentence.cited.map(({ end }) => end)));
  const words = tail.match(/[^\s,;]+/g) ?? [];
  if (words.length < FEWEST_WORDS_OF_A_CLAIM) return undefined;
  return `The citation stops short of “${words.slice(0, FEWEST_WORDS_OF_A_CLAIM).join(' ')}…”.`;
}

/** One finding a sentence, so that each stands beside its own sources and no others. */
export function findingsOf(
  numbered: NumberedAnswer,
  topic: string,
  sentences: readonly Sentence[],
  stepId: string,
): Finding[] {
  return sentences.map((sentence) => {
    const { text: detail, sources } = sentence;
    const finding = { topic, detail, sources, stepId };
    if (!isCited(sentence)) return { ...finding, doubt: UNATTRIBUTED };
    const { source, passage } = numbered.confirmation(detail, sources) ?? {};
    if (source && passage) return { ...finding, confirmed: { url: source.url, passage } };
    const doubt = shortfallOf(sentence);
    return doubt ? { ...finding, doubt } : finding;
  });
}
