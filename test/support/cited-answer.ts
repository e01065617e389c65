import { mergeRanges } from '../../src/evidence/claims';
import { plainText } from '../../src/evidence/markdown';
import { type Answer, type CitedSpan, EMPTY_ANSWER } from '../../src/evidence/source';

/** An answer in which each quoted stretch of the text cites pages on the given hosts. */
export function citedAnswer(text: string, cites: Record<string, string[]> = {}): Answer {
  const hosts = [...new Set(Object.values(cites).flat())];
  const sources = hosts.map((domain) => ({
    url: `https://${domain}/page`,
    title: domain,
    domain,
    retrieved: '2026-12-25',
  }));
  const spans = Object.entries(cites).map(([quote, cited]) => {
    const start = text.indexOf(quote);
    if (start < 0) throw new Error(`The text lacks "${quote}".`);
    return { start, end: start + quote.length, sources: cited.map((host) => hosts.indexOf(host)) };
  });
  return { ...EMPTY_ANSWER, text, sources, spans, searched: true };
}

/** The plain text that spans cover, a line for each stretch: for one source, or for all. */
export function citedText(answer: Answer, sourceIndex?: number): string {
  const cites = ({ sources }: CitedSpan): boolean =>
    sourceIndex === undefined ? sources.length > 0 : sources.includes(sourceIndex);
  return mergeRanges(answer.spans.filter(cites))
    .flatMap(({ start, end }) => answer.text.slice(start, end).split('\n'))
    .map((line) => plainText(line.replace(/^\s*(?:[-*+]|#{1,6}|\d{1,2}\.) /, '')))
    .filter(Boolean)
    .join('\n');
}
