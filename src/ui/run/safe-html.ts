import DOMPurify from 'dompurify';
import { Marked, type RendererObject } from 'marked';
import { canonicalUrl, isWebUrl } from '../../evidence/links';
import type { Source } from '../../evidence/source';

const PROSE_TAGS =
  'a blockquote br code del em h4 hr li ol p pre strong table tbody td th thead tr ul'.split(' ');
/** Markdown parsers slow down badly on long runs of markup, so longer text is shown as it is. */
const LONGEST_PARSED = 40_000;
const MARKUP_RUN = /[*_[(>~]{40}|(?:> ){40}/;

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function rendererFor(sources: readonly Source[]): RendererObject {
  const real = new Map(sources.map(({ url }) => [canonicalUrl(url), url]));
  return {
    html: ({ text }) => escaped(text),
    image: ({ text }) => escaped(text),
    checkbox: ({ checked }) => (checked ? '[x] ' : '[ ] '),
    heading({ tokens }) {
      return `<h4>${this.parser.parseInline(tokens)}</h4>`;
    },
    link({ href, tokens }) {
      const label = this.parser.parseInline(tokens);
      const url = real.get(canonicalUrl(href));
      if (!url || !isWebUrl(url)) return label;
      return `<a href="${escaped(url)}" target="_blank" rel="noopener noreferrer">${label}</a>`;
    },
  };
}

/** A model's Markdown. It has no images, and only an address among `sources` becomes a link. */
export function proseHtml(text: string, sources: readonly Source[]): string {
  if (text.length > LONGEST_PARSED || MARKUP_RUN.test(text)) return `<pre>${escaped(text)}</pre>`;
  const html = new Marked({ renderer: rendererFor(sources) }).parse(text, { async: false });
  return DOMPurify.sanitize(html, {
    ALLOWED_TAGS: PROSE_TAGS,
    ALLOWED_ATTR: ['href', 'target', 'rel', 'start'],
  });
}

/** A page for a sandboxed frame: Google's own markup and styles, with links to a new tab. */
export function suggestionsPage(fragments: readonly string[]): string {
  const body = DOMPurify.sanitize(fragments.join(''), { FORCE_BODY: true, FORBID_TAGS: ['form'] });
  const style =
    ':root { color-scheme: light dark } body { margin: 2px; display: grid; gap: 6px; font: 13px system-ui }';
  return `<!doctype html><base target="_blank"><style>${style} body > * { min-width: 0 }</style>${body}`;
}
