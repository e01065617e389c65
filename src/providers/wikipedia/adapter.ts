import { oneLine } from '../../common/text';
import { isWebUrl } from '../../evidence/links';
import { sentencesOf } from '../../evidence/sentences';
import type { Adapter } from '../adapter';
import type { AnswerDraft } from '../answer-draft';
import { ProviderError, StreamError } from '../failure';
import type { Connection } from '../provider';
import { type Search, searchesFor } from './keywords';

const MOST_SENTENCES = 4;
/** Wikimedia asks every client to name itself, and a page cannot set `User-Agent`. */
const headers = { 'Api-User-Agent': 'Treebeard/0.1 (treebeard-research; runs in the browser)' };

interface Article {
  readonly title: string;
  /** Its place in the ranking. The list itself is in another order. */
  readonly index?: number;
  readonly extract?: string;
  readonly fullurl?: string;
  readonly pageprops?: { readonly disambiguation?: string };
}

interface SearchReply {
  readonly error?: object;
  readonly query?: { readonly pages?: Article[] | Record<string, Article> };
}

function addressOf({ language, terms }: Search, baseUrl: string): string {
  const host = baseUrl.replace(/\/(w\/api\.php)?$/, '') || `https://${language}.wikipedia.org`;
  const parameters = new URLSearchParams({
    action: 'query',
    format: 'json',
    formatversion: '2',
    // Without this the API sends no CORS headers.
    origin: '*',
    generator: 'search',
    gsrsearch: terms,
    gsrlimit: '6',
    prop: 'extracts|info|pageprops',
    exintro: '1',
    explaintext: '1',
    inprop: 'url',
    ppprop: 'disambiguation',
  });
  return `${host}/w/api.php?${parameters}`;
}

function articlesIn({ error, query }: SearchReply): Article[] {
  if (error) throw new StreamError(error);
  return Object.values(query?.pages ?? [])
    .filter(({ extract, fullurl = '' }) => extract?.trim() && isWebUrl(fullurl))
    .filter(({ pageprops }) => pageprops?.disambiguation === undefined)
    .sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
}

/** The API's own `exsentences` takes "Dr." for the end of a sentence. */
function openingOf(extract: string): string {
  return oneLine(extract.slice(0, sentencesOf(extract)[MOST_SENTENCES - 1]?.end));
}

function writeIntro({ title, extract = '', fullurl }: Article, draft: AnswerDraft): void {
  draft.breakParagraph();
  const start = draft.text.length;
  draft.write(`**${title}**: ${openingOf(extract)}`);
  draft.cite([{ url: fullurl, title }], { start, end: draft.text.length });
}

export function createAdapter({ baseUrl }: Connection): Adapter {
  return {
    needsKey: false,

    async *answer({ search: asked }, draft, { fetch, signal }) {
      if (!asked) throw new ProviderError('bad-request', 'Wikipedia can only be searched.');
      for (const search of searchesFor(asked.query, globalThis.navigator?.language ?? 'en')) {
        draft.addQuery(search.terms);
        yield;
        const response = await fetch(addressOf(search, baseUrl), {
          signal,
          headers,
          credentials: 'omit',
        });
        if (!response.ok) throw new Error(response.statusText);
        const articles = articlesIn(await response.json());
        draft.searched = true;
        for (const article of articles) writeIntro(article, draft);
        if (articles.length > 0) return;
      }
    },

    listModels: async () => [],
  };
}
