import { type Dialect, titleOf } from './script';

/** Each cited passage is one article's intro. Wikipedia does not stream. */
export const wikipedia: Dialect = {
  parse: (url) => ({ kind: 'search', prompt: url.searchParams.get('gsrsearch') ?? '' }),
  answer({ passages }) {
    const pages = passages
      .filter(({ sources }) => sources.length > 0)
      .map(({ text, sources: [page] }, position) => ({
        pageid: position + 1,
        ns: 0,
        title: titleOf(page),
        index: position + 1,
        extract: text.trim(),
        fullurl: page.url,
      }));
    // The real list is not in order of relevance either; `index` gives that.
    const query = pages.length > 0 ? { pages: pages.reverse() } : undefined;
    return { events: [], whole: { batchcomplete: true, query } };
  },
  frame: (event) => JSON.stringify(event),
  streamOf: (whole) => [whole],
  error(name) {
    if (name === 'rate-limit')
      return { status: 429, body: { error: { code: 'ratelimited', info: 'Too many requests.' } } };
    const error =
      name === 'overloaded'
        ? { code: 'cirrussearch-too-busy-error', info: 'Search is currently too busy.' }
        : { code: 'badvalue', info: 'Unrecognized value for a parameter.' };
    return { status: 200, body: { error } };
  },
  errorFrame: ({ body }) => JSON.stringify(body),
  models: () => ({}),
};
