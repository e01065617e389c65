const REDIRECT_HOST = 'vertexaisearch.cloud.google.com';
const BARE_HOST = /^[^\s/@:.]+\.[^\s/@:]+(?::\d+)?(?:[/?#]|$)/;
const TRACKING = /^(?:utm_.*|gclid|fbclid|msclkid|srsltid|mc_[ce]id)$/i;

const TARGET = String.raw`(?!\[)(?:[^\s()]|\([^\s()]{0,200}\)){0,2000}`;
/** A Markdown link or image. Its groups are the label and the address. */
export const LINK = String.raw`!?\[((?:[^[\]\n]|\[\d+\]){0,300})\]\((${TARGET})(?: "[^"\n]{0,200}")?\)`;
const ADDRESS_PART = String.raw`[^\s<>()[\]"|\u3000-\u303f\uff00-\uffef]`;
/** A written-out address, without the punctuation that follows it. */
export const ADDRESS = String.raw`<?\b(?:https?://|www\.)(?:${ADDRESS_PART}|\(\w{1,99}\)){1,2000}(?<![.,;:!?*'])>?`;
/** Links in brackets, as ChatGPT cites: "([site](url), [site](url))". */
export const LINK_GROUP = String.raw`\((?:${LINK}[,;]? ?){1,20}\)`;

/** One for all, since each URL object lengthens the next collection of garbage. */
const reused = new URL('about:blank');

/** Good only until the next address is read. */
function readWebUrl(text: string): URL | null {
  if (!/^https?:\/\//i.test(text)) return null;
  try {
    reused.href = text;
    return reused;
  } catch {
    return null;
  }
}

export const webUrl = (text: string): URL | null => readWebUrl(text) && new URL(text);

/** An http or https address as a browser spells it. Else ''. */
export const hrefOf = (text: string): string => readWebUrl(text.trim())?.href ?? '';

/** Whether an address is http or https, and so safe to link to. */
export function isWebUrl(text: string): boolean {
  return readWebUrl(text.trim()) !== null;
}

/** The host of an address or bare domain: lower case, without "www." or a last dot. Else ''. */
export function hostOf(address: string): string {
  const text = address.trim();
  const url = readWebUrl(BARE_HOST.test(text) ? `https://${text}` : text);
  return url?.hostname.replace(/^www\.(?=.+\..)|\.$/g, '') ?? '';
}

function canonicalQuery(search: string): string {
  const all = [...new URLSearchParams(search)];
  const kept = new URLSearchParams(all.filter(([key]) => !TRACKING.test(key)));
  kept.sort();
  return kept.toString();
}

/**
 * A key that two addresses of one source share. For comparing, not for showing or opening. What
 * follows "#" may name another product or passage, but a ":~:text=" directive only highlights.
 */
export function canonicalUrl(address: string): string {
  const url = readWebUrl(address.trim());
  if (!url) return address.trim();
  const query = url.search && canonicalQuery(url.search);
  const port = url.port && `:${url.port}`;
  const path = url.pathname.replace(/\/$/, '');
  const fragment = url.hash.replace(/:~:.*/, '').replace(/^#$/, '');
  return `https://${hostOf(url.href)}${port}${path}${query && `?${query}`}${fragment}`;
}

/** As `canonicalUrl`, for what a server sends, which is the same whatever follows "#". */
export const documentKeyOf = (address: string): string => canonicalUrl(address.replace(/#.*/, ''));

/** Takes the "user:password@" out of an address, or out of those in a text. */
export function withoutLogins(text: string): string {
  if (!text.includes('@')) return text;
  const whole = text.replace(/^(\s*[a-z]+:\/\/)[^/?#]*@(?=\S+\s*$)/i, '$1');
  return whole.replace(/(:\/\/)[^\s/?#]*@/g, '$1');
}

/** Whether a host is the domain or lies under it. notreuters.com is not under reuters.com. */
export function matchesDomain(host: string, domain: string): boolean {
  const normal = (name: string): string =>
    hostOf(name) || name.trim().toLowerCase().replace(/\.$/, '');
  const parent = normal(domain.replace(/^\*?\./, ''));
  return parent !== '' && `.${normal(host)}`.endsWith(`.${parent}`);
}

export interface SourceLike {
  readonly url: string;
  readonly title?: string;
  readonly domain?: string;
}

/** The publisher's host. Only behind Gemini's redirect links is the title believed. */
export function publisherOf({ url, title = '', domain = '' }: SourceLike): string {
  const host = hostOf(url);
  return host && host !== REDIRECT_HOST ? host : hostOf(domain) || hostOf(title);
}

/** One site, or a site and a part of it, as shop.example.com is of example.com. */
export function isSamePublisher(a: SourceLike, b: SourceLike): boolean {
  const [first, second] = [publisherOf(a), publisherOf(b)];
  return matchesDomain(first, second) || matchesDomain(second, first);
}

/** Whether Gemini's search gave it. Such a link expires. */
export const isGeminiLink = ({ url }: SourceLike): boolean => hostOf(url) === REDIRECT_HOST;

/** Where a source can be found again. Gemini's links expire, so there its site stands in. */
export function lastingAddressOf(source: SourceLike): string {
  return isGeminiLink(source) ? publisherOf(source) : source.url;
}

/** A key to number sources by. Gemini's links are new in each answer, so there the title stands in. */
export function sourceKeyOf(source: SourceLike): string {
  const isRedirect = isGeminiLink(source) && source.title;
  return isRedirect ? `${publisherOf(source)} ${source.title}` : canonicalUrl(source.url);
}

/** As `sourceKeyOf`, but "#specs" is a place on the same page, which a route like "#/item/2" is not. */
export const pageKeyOf = (source: SourceLike): string =>
  sourceKeyOf({ ...source, url: source.url.replace(/#[a-z_-]*(?::~:.*)?$/i, '') });

const ANY_LINK_GROUP = new RegExp(` ?${LINK_GROUP}`, 'g');
const ANY_LINK = new RegExp(LINK, 'g');
const LEAD_IN = '(?:[,;]? ?\\b(?:see|sources?:))?';
const ANY_ADDRESS = new RegExp(` ?\\(${LEAD_IN} ?${ADDRESS}\\)|${LEAD_IN} ?${ADDRESS}`, 'gi');

/** Removes the addresses that a model wrote. A link keeps its label. */
export function withoutLinks(text: string): string {
  return text.replace(ANY_LINK_GROUP, '').replace(ANY_LINK, '$1').replace(ANY_ADDRESS, '').trim();
}
