import type { Candidate, GroundingChunk, GroundingSupport, Segment } from '@google/genai';
import { type AnswerDraft, type NamedPage, type TextRange, webAddress } from '../answer-draft';
import { indexFinder } from '../offsets';

const HOST_NAME = /^([\p{L}\p{N}-]+\.)+\p{L}[\p{L}\p{N}-]+$/u;

/** A redirect link is never followed, so its title is all that can name the publisher. */
function pageOf({ uri, title = '' }: NonNullable<GroundingChunk['web']>): NamedPage {
  const address = webAddress(uri);
  const isRedirect =
    address?.hostname === 'vertexaisearch.cloud.google.com' ||
    address?.pathname.startsWith('/grounding-api-redirect/');
  if (!isRedirect) return { url: uri, title };
  const name = title.trim().toLowerCase();
  return { url: uri, title, domain: HOST_NAME.test(name) ? name.replace(/^www\./, '') : '' };
}

function nearest(text: string, quote: string, expected: number): TextRange | undefined {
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
): TextRange | undefined {
  const start = indexAt(startIndex);
  if (!quote?.trim()) return { start, end: indexAt(endIndex) };
  return nearest(text, quote, start) ?? nearest(text, quote.trim(), start);
}

/** Gathers a stream's grounding metadata, whose offsets count across the whole answer. */
export class Grounding {
  private chunks: GroundingChunk[] = [];
  private supports: GroundingSupport[] = [];

  constructor(private readonly draft: AnswerDraft) {}

  read({ groundingMetadata = {}, urlContextMetadata = {} }: Candidate): void {
    const { draft } = this;
    const {
      groundingChunks = [],
      groundingSupports = [],
      webSearchQueries = [],
    } = groundingMetadata;
    // A later event may repeat the earlier chunks, or list only the new ones.
    const repeats = this.chunks.every(({ web }, at) => web?.uri === groundingChunks[at]?.web?.uri);
    this.chunks = repeats ? groundingChunks : this.chunks.concat(groundingChunks);
    this.supports = this.supports.concat(groundingSupports);
    for (const { web } of groundingChunks) if (web) draft.consult(pageOf(web));
    for (const query of webSearchQueries) draft.addQuery(query);
    draft.usage.searches = draft.queries.size;
    draft.searchSuggestions =
      groundingMetadata.searchEntryPoint?.renderedContent ?? draft.searchSuggestions;
    if (webSearchQueries.length > 0 || draft.searchSuggestions) draft.searched = true;

    for (const { retrievedUrl, urlRetrievalStatus } of urlContextMetadata.urlMetadata ?? []) {
      const retrieved = urlRetrievalStatus === 'URL_RETRIEVAL_STATUS_SUCCESS';
      draft.visit(retrievedUrl, retrieved);
      if (retrieved && !this.chunks.some(({ web }) => web?.uri === retrievedUrl))
        draft.consult(pageOf({ uri: retrievedUrl }));
    }
  }

  cite(): void {
    const { draft, supports } = this;
    const pages = this.chunks.map(({ web }) => pageOf(web ?? {}));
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
