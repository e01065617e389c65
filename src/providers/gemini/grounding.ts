import type { Candidate, GroundingChunk, GroundingSupport, Segment } from '@google/genai';
import type { Range } from '../../evidence/markdown';
import type { AnswerDraft, NamedPage } from '../answer-draft';
import { indexFinder } from '../offsets';

const pageOf = ({ web }: GroundingChunk): NamedPage => ({ url: web?.uri, title: web?.title });

function nearest(text: string, quote: string, expected: number): Range | undefined {
  const found = [text.lastIndexOf(quote, expected), text.indexOf(quote, expected)];
  const [start] = found
    .filter((index) => index >= 0)
    .sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
  return start === undefined ? undefined : { start, end: start + quote.length };
}

/** Byte offsets sometimes drift, so the segment's own words decide. */
function locate(
  { startIndex = 0, endIndex = 0, text: quote }: Segment,
  text: string,
  indexAt: (offset: number) => number,
): Range | undefined {
  const start = indexAt(startIndex);
  if (!quote?.trim()) return { start, end: indexAt(endIndex) };
  return nearest(text, quote, start) ?? nearest(text, quote.trim(), start);
}

/** Gathers a stream's grounding metadata, whose offsets count across the whole answer. */
export class Grounding {
  readonly #draft: AnswerDraft;
  #chunks: GroundingChunk[] = [];
  #supports: GroundingSupport[] = [];

  constructor(draft: AnswerDraft) {
    this.#draft = draft;
  }

  read({ groundingMetadata = {}, urlContextMetadata = {} }: Candidate): void {
    const draft = this.#draft;
    const {
      groundingChunks = [],
      groundingSupports = [],
      webSearchQueries = [],
    } = groundingMetadata;
    // A later event may repeat the earlier chunks, or list only the new ones.
    const repeats = this.#chunks.every(({ web }, at) => web?.uri === groundingChunks[at]?.web?.uri);
    this.#chunks = repeats ? groundingChunks : this.#chunks.concat(groundingChunks);
    this.#supports = this.#supports.concat(groundingSupports);
    for (const chunk of groundingChunks) draft.consult(pageOf(chunk));
    for (const query of webSearchQueries) draft.addQuery(query);
    draft.usage.searches = draft.queries.size;
    draft.searchSuggestions =
      groundingMetadata.searchEntryPoint?.renderedContent ?? draft.searchSuggestions;
    if (webSearchQueries.length > 0 || draft.searchSuggestions) draft.searched = true;

    for (const { retrievedUrl, urlRetrievalStatus } of urlContextMetadata.urlMetadata ?? []) {
      const retrieved = urlRetrievalStatus === 'URL_RETRIEVAL_STATUS_SUCCESS';
      draft.visit(retrievedUrl, retrieved);
      if (retrieved) draft.consult({ url: retrievedUrl });
    }
  }

  cite(): void {
    const draft = this.#draft;
    const supports = this.#supports;
    const pages = this.#chunks.map(pageOf);
    const used = new Set(supports.flatMap((support) => support.groundingChunkIndices ?? []));
    // With no supports at all, the chunks ground the answer without saying where.
    draft.cite(pages.filter((_, index) => supports.length === 0 || used.has(index)));
    if (supports.length === 0) return;
    const indexAt = indexFinder(draft.text, 'bytes');
    for (const { segment = {}, groundingChunkIndices = [] } of supports) {
      const cited = groundingChunkIndices.flatMap((index) => pages[index] ?? []);
      draft.cite(cited, locate(segment, draft.text, indexAt));
    }
  }
}
