import { ProviderError } from './failure';
import type { Connection, ModelRequest } from './provider';

/** For OpenAI's and Anthropic's clients. The run engine does the retrying. */
export const clientOptions = ({ key, baseUrl }: Connection) =>
  ({
    apiKey: key,
    baseURL: baseUrl || null,
    maxRetries: 0,
    logLevel: 'off',
    dangerouslyAllowBrowser: true,
  }) as const;

function listUnder(heading: string, items: readonly string[] = []): string {
  if (items.length === 0) return '';
  return `\n\n${heading}:${items.map((item) => `\n- ${item.replace(/\s+/g, ' ')}`).join('')}`;
}

/** No vendor has a field for the pages to read, so they are named in the prompt. */
export function promptOf({ prompt, readUrls }: ModelRequest): string {
  return (
    prompt + listUnder('Open and read these pages, and say so if one cannot be opened', readUrls)
  );
}

/** Bare host names, as the vendors' filters want them. */
export function domainsOf({ search }: ModelRequest): string[] | undefined {
  const hosts = search?.onlyDomains?.map((domain) => domain.replace(/^\w+:\/\/|\/.*$/g, ''));
  return hosts?.length ? hosts : undefined;
}

/** Where to search from. A locale's region can also be a continent, such as 419. */
export function countryOf({ search }: ModelRequest): string | undefined {
  const country = search?.country?.toUpperCase() ?? '';
  return /^[A-Z]{2}$/.test(country) ? country : undefined;
}

/** For a vendor with no domain filter. */
export const domainsInWords = (request: ModelRequest): string =>
  listUnder('Search only these sites, with the site: operator', domainsOf(request));

/** The schema with its name as the title, since only OpenAI has a field for the name. */
export function schemaOf({
  name,
  schema,
}: NonNullable<ModelRequest['json']>): Record<string, unknown> {
  const { $schema: _dialect, ...rules } = schema;
  return { ...rules, title: name };
}

export function splitDataUrl(url: string): { mimeType: string; data: string } {
  const [head, mimeType] = /^data:([^;,]+)[^,]*;base64,/.exec(url) ?? [];
  if (!head || !mimeType) throw new ProviderError('bad-request', 'An image could not be read.');
  return { mimeType, data: url.slice(head.length) };
}
