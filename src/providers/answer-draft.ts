import type { Answer, CitedSpan, PageVisit, Source } from '../evidence/source';
import type { ProviderEvent } from './provider';

/** A page as a vendor names it. Nothing in it is trusted yet. */
export interface NamedPage {
  readonly url?: string | null;
  readonly title?: string | null;
  /** Given when the address is a redirect that hides the publisher. */
  readonly domain?: string;
  readonly published?: string;
}

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** YYYY-MM-DD on the user's own calendar. */
export function dayOf(date: Date): string {
  const local = date.getTime() - date.getTimezoneOffset() * 60_000;
  return new Date(local).toISOString().slice(0, 10);
}

export function webAddress(url: string | null | undefined): URL | undefined {
  return url && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
}

/** The same for two addresses that differ only in tracking tags, fragment or last slash. */
export function pageKey(url: string): string {
  const address = webAddress(url);
  if (!address) return url;
  const query = [...address.searchParams].filter(([name]) => !name.startsWith('utm_'));
  return `${address.origin}${address.pathname.replace(/\/$/, '')}?${new URLSearchParams(query)}`;
}

/** An answer as it arrives. It can be read at any moment, so a failure loses nothing. */
export class AnswerDraft {
  text = '';
  searched = false;
  searchSuggestions?: string;
  usage = { inputTokens: 0, outputTokens: 0, searches: 0 };
  readonly queries = new Set<string>();
  private readonly pages = new Map<string, Source>();
  private readonly citedKeys: string[] = [];
  private readonly spans = new Map<string, CitedSpan>();
  private readonly visits = new Map<string, PageVisit>();
  private events: ProviderEvent[] = [];
  private pagesAnnounced = 0;

  constructor(public model: string) {}

  write(delta: string): void {
    if (!delta) return;
    this.text += delta;
    this.events.push({ type: 'text', delta });
  }

  /** Keeps text written before and after a tool call from running together. */
  breakParagraph(): void {
    if (/\S/.test(this.text.slice(-1))) this.write('\n\n');
  }

  addQuery(query: string | undefined): void {
    if (!query?.trim() || this.queries.has(query)) return;
    this.queries.add(query);
    this.events.push({ type: 'query', query });
  }

  /** Notes a page that the search turned up. Gives its key, unless it is not a web page. */
  consult(page: NamedPage): string | undefined {
    const address = webAddress(page.url);
    if (!page.url || !address) return undefined;
    const key = pageKey(page.url);
    const known = this.pages.get(key);
    if (known && this.citedKeys.includes(key)) return key;
    const domain = page.domain ?? address.hostname.replace(/^www\./, '');
    const published = page.published ?? known?.published;
    this.pages.set(key, {
      url: page.url,
      title: page.title?.trim() || known?.title || domain || address.hostname,
      domain,
      retrieved: dayOf(new Date()),
      ...(published && { published }),
    });
    this.searched = true;
    return key;
  }

  /** Without a range the pages are sources of the answer, but of no claim in it. */
  cite(pages: readonly NamedPage[], range?: TextRange): void {
    const indexes = pages.flatMap((page) => {
      const key = this.consult(page);
      if (key === undefined) return [];
      if (!this.citedKeys.includes(key)) this.citedKeys.push(key);
      return [this.citedKeys.indexOf(key)];
    });
    if (!range || range.start >= range.end || indexes.length === 0) return;
    const { start, end } = range;
    const earlier = this.spans.get(`${start}-${end}`)?.sources ?? [];
    const sources = [...new Set([...earlier, ...indexes])];
    this.spans.set(`${start}-${end}`, { start, end, sources });
  }

  visit(url: string | null | undefined, retrieved: boolean): void {
    if (!url || !webAddress(url) || this.visits.get(pageKey(url))?.retrieved) return;
    this.visits.set(pageKey(url), { url, retrieved });
  }

  /** What has happened since the last call. */
  takeEvents(): ProviderEvent[] {
    const events = this.events;
    this.events = [];
    if (this.pages.size > this.pagesAnnounced) {
      this.pagesAnnounced = this.pages.size;
      events.push({ type: 'sources', count: this.pages.size });
    }
    return events;
  }

  toAnswer(): Answer {
    const uncited = [...this.pages].filter(([key]) => !this.citedKeys.includes(key));
    return {
      text: this.text,
      sources: this.citedKeys.flatMap((key) => this.pages.get(key) ?? []),
      spans: [...this.spans.values()].sort((a, b) => a.start - b.start),
      consulted: uncited.map(([, source]) => source),
      queries: [...this.queries],
      visits: [...this.visits.values()],
      searched: this.searched,
      ...(this.searchSuggestions && { searchSuggestions: this.searchSuggestions }),
    };
  }
}
