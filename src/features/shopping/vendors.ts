import { hostOf, isWebUrl, matchesDomain } from '../../evidence/links';
import type { ListedVendor } from './settings';

export interface Vendor {
  readonly name: string;
  readonly domain: string;
  /** Absent for a vendor that is known only by its domain, and so is reached by search. */
  readonly searchUrl?: string;
}

/** The default vendors' search pages in other markets. Elsewhere they come last. */
const ABROAD: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  'amazon.com': Object.fromEntries(
    Object.entries({
      AU: 'com.au',
      AT: 'de',
      BR: 'com.br',
      CA: 'ca',
      DE: 'de',
      ES: 'es',
      FR: 'fr',
      GB: 'co.uk',
      IE: 'ie',
      IN: 'in',
      IT: 'it',
      JP: 'co.jp',
      MX: 'com.mx',
      NL: 'nl',
      PL: 'pl',
      SE: 'se',
    }).map(([region, ending]) => [region, `https://www.amazon.${ending}/s?k=`]),
  ),
  'bestbuy.com': { CA: 'https://www.bestbuy.ca/en-ca/search?search=' },
  'newegg.com': { CA: 'https://www.newegg.ca/p/pl?d=' },
  'walmart.com': { CA: 'https://www.walmart.ca/search?q=' },
};

const DOMAIN = /^[a-z\d-]+(\.[a-z\d-]+)+$/;

const siteOf = (address: string): string => hostOf(address).replace(/^www\./, '');
const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The user's list as it applies in their market, local sites first. */
export function vendorsIn(region: string, listed: readonly ListedVendor[]): Vendor[] {
  const placed = listed.flatMap(({ name, searchUrl: written }) => {
    const address = /^https?:/i.test(written) ? written : `https://${written}`;
    if (!name.trim() || !isWebUrl(address)) return [];
    const abroad =
      region === 'US' || !Object.hasOwn(ABROAD, siteOf(address))
        ? undefined
        : ABROAD[siteOf(address)];
    const searchUrl = abroad?.[region] ?? address;
    return [
      {
        vendor: { name, domain: siteOf(searchUrl), searchUrl },
        isLocal: !abroad || region in abroad,
      },
    ];
  });
  return placed
    .toSorted((a, b) => Number(b.isLocal) - Number(a.isLocal))
    .map(({ vendor }) => vendor);
}

/** A name or a domain as a vendor: one from the list, else a site that can be searched. */
function vendorNamed(mention: string, listed: readonly Vendor[]): Vendor[] {
  const domain = siteOf(mention.trim().toLowerCase());
  const [label = ''] = domain.split('.');
  const known = listed.find(
    (vendor) =>
      matchesDomain(domain, vendor.domain) ||
      [mention, label].map(squeezed).includes(squeezed(vendor.name)),
  );
  if (known) return [known];
  return DOMAIN.test(domain) ? [{ name: domain, domain }] : [];
}

const distinct = (vendors: readonly Vendor[]): Vendor[] =>
  vendors.filter(
    ({ domain }, index) => vendors.findIndex((other) => other.domain === domain) === index,
  );

export function vendorsNamed(mentions: readonly string[], listed: readonly Vendor[]): Vendor[] {
  return distinct(mentions.flatMap((mention) => vendorNamed(mention, listed)));
}

/** The user's wishes first, then hints, then the list, of which a hint never takes the last place. */
export function chooseVendors(
  {
    wished,
    hinted,
    listed,
  }: { wished: readonly string[]; hinted: readonly string[]; listed: readonly Vendor[] },
  count: number,
): Vendor[] {
  const wishes = vendorsNamed(wished, listed);
  const hints = vendorsNamed(hinted, listed);
  const ordered = [
    ...wishes,
    ...hints.slice(0, Math.max(0, count - wishes.length - 1)),
    ...listed,
    ...hints,
  ];
  return distinct(ordered).slice(0, count);
}
