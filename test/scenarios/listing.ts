// A stand-in that plays a model for listing research. Its three items land in the three queues.
import type { Handler, Passage, Script, StandInRequest } from '../stand-in';
import { pointAt, sentencesIn } from './selecting';

export const METER_UPC = '036000291452';

export const LISTING_ITEMS = [
  { id: 'meter', name: 'Multimeter', description: 'From the test bench. Works.' },
  { id: 'drill', name: 'Halden drill', description: 'No battery.' },
  { id: 'pump', name: 'Blue pump', description: 'Found in the store room.' },
];

type ItemId = 'meter' | 'drill' | 'pump';
type Offer = [title: string, deal: 'sold for' | 'asking', price: string, code?: string];

interface Product {
  name: string;
  words: RegExp;
  tools: string[];
  sighting: { looks: string; labelText?: string; seen: Record<string, string> };
  /** The page that states each group of facts. */
  pages: Record<string, Record<string, string>>;
  offers: Offer[];
}

const PRODUCTS: Record<ItemId, Product> = {
  meter: {
    name: 'Quorvex QM-87 multimeter',
    words: /multimeter|QM-87/i,
    tools: ['code_lookup', 'label_search'],
    sighting: {
      looks: 'Yellow handheld multimeter',
      labelText: 'QUORVEX QM-87 0 36000 29145 2',
      seen: { brand: 'Quorvex', condition: 'Used', colour: 'Yellow' },
    },
    pages: {
      [`https://www.upcitemdb.com/upc/${METER_UPC}`]: { upc: METER_UPC },
      'https://www.amazon.com/dp/B0QM87TEST': {
        brand: 'Quorvex',
        model: 'QM-87',
        mpn: 'QM87-V',
        asin: 'B0QM87TEST',
      },
      'https://www.ebay.com/b/multimeters': { category: 'Multimeters' },
    },
    offers: [
      ['Quorvex QM-87 with leads', 'sold for', '240 USD', METER_UPC],
      ['Quorvex QM-87 true RMS', 'sold for', '255 USD', METER_UPC],
      ['QM-87 digital multimeter', 'sold for', '228 USD', METER_UPC],
      ['Quorvex meter, calibrated', 'sold for', '275 USD', METER_UPC],
      ['Quorvex QM-87, boxed', 'asking', '289 USD', METER_UPC],
      ['Quorvex QM-87 collector piece', 'asking', '2,400 USD', METER_UPC],
      ['Quorvex QM-87 aus Werkstatt', 'sold for', '210 EUR', METER_UPC],
      ['Handheld multimeter', 'asking', '35 USD'],
    ],
  },
  drill: {
    name: 'Halden HD-18 drill',
    words: /drill|HD-18/i,
    tools: ['label_search', 'visual_search'],
    sighting: {
      looks: 'Green cordless drill',
      labelText: 'HALDEN HD-18 18V',
      seen: { brand: 'Halden', condition: 'Used', colour: 'Green', category: 'Cordless drills' },
    },
    pages: { 'https://halden.example/hd-18': { brand: 'Halden', model: 'HD-18' } },
    offers: [
      ['Halden HD-18, tool only', 'sold for', '60 USD'],
      ['Halden HD-18 driver', 'sold for', '68 USD'],
      ['Halden HD-18 in its case', 'asking', '79 USD'],
      ['Halden HD-18, scuffed', 'sold for', '52 USD'],
      ['Halden HD-18 body', 'sold for', '64 USD'],
    ],
  },
  pump: {
    name: 'Nimbral NP-40 pump',
    words: /pump|NP-40/i,
    tools: ['visual_search'],
    sighting: { looks: 'Blue centrifugal pump', seen: { condition: 'Used', colour: 'Blue' } },
    pages: { 'https://nimbral.example/np-40': { brand: 'Nimbral', model: 'NP-40' } },
    offers: [
      ['Centrifugal water pump', 'asking', '180 USD'],
      ['Cast iron transfer pump', 'sold for', '120 USD'],
    ],
  },
};

const IDS = Object.keys(PRODUCTS) as ItemId[];
/** Of each batch of listings, only so many pages open. */
const PAGES_THAT_OPEN = 3;

export function productIn({ prompt }: Pick<StandInRequest, 'prompt'>): ItemId | undefined {
  return IDS.find((id) => PRODUCTS[id].words.test(prompt));
}

export const isMarketSearch = ({ kind, instructions }: StandInRequest) =>
  kind === 'search' && instructions.includes('comparable listings');

function catalogue({ name, pages }: Product): Script {
  const facts = Object.entries(pages).flatMap(([url, fields]) =>
    Object.entries(fields).map(([field, value]) => ({
      text: `- **${field.toUpperCase()}**: ${value}\n`,
      sources: [url],
    })),
  );
  return { prose: [{ text: `This is the ${name}.\n\n` }, ...facts] };
}

function market(id: ItemId): Script {
  const prose = PRODUCTS[id].offers.map(
    ([title, deal, price, code], index): Passage => ({
      text: `- **${title}**: ${deal} ${price}${code ? `, UPC ${code}` : ''}.\n`,
      sources: [{ url: `https://www.ebay.com/itm/${id}-${index + 1}`, title }],
    }),
  );
  return { prose };
}

function structured(request: StandInRequest, product: Product): unknown {
  const { sighting, pages, offers } = product;
  // A test may have put another answer in the place of this scenario's.
  const isWritten = (line: string) => sentencesIn(request).some(({ text }) => text.includes(line));
  switch (request.schemaName) {
    case 'listing_plan':
      return {
        visualAssessment: `${sighting.looks}, with light wear.`,
        strategy: sighting.labelText ? 'Read the label, and look it up.' : 'Search by its looks.',
        fallbacks: "Search for the seller's words.",
        tools: product.tools,
        statedCondition: 'Not stated',
        challenges: ['Variants look alike.'],
        successCriteria: ['A cited page gives the brand and model.'],
      };
    case 'listing_photos': {
      const seen = Object.entries(sighting.seen);
      return {
        ...sighting,
        seen: seen.map(([field, value]) => ({ field, value, confidence: 0.92 })),
      };
    }
    case 'listing_product': {
      const facts = Object.values(pages).flatMap((fields) =>
        Object.entries(fields).flatMap(([field, value]) => {
          const line = `${field.toUpperCase()}: ${value}`;
          return isWritten(line) ? { field, value: pointAt(request, value, line) } : [];
        }),
      );
      return { name: product.name, confidence: 0.98, facts };
    }
    case 'listing_comparables':
      return {
        comparables: offers
          .filter(([title, deal, price]) => isWritten(`${title}: ${deal} ${price}`))
          .map(([title, deal, price]) => ({
            price: pointAt(request, price, `${title}: `),
            kind: 'whole item',
            sold: deal === 'sold for',
            condition: 'Not stated',
          })),
      };
    case 'listing_copy':
      return {
        title: `${product.name}, used`,
        description: `A used ${product.name} with light wear. Sold as pictured.`,
      };
    case 'listing_copy_check':
      return { title: [], description: [], omitted: [] };
    default:
      return { score: 0.9 };
  }
}

/** It cannot see, so it knows an item's photos from the plan request that first carried them. */
export function listingScenario(): Handler {
  const byPhoto = new Map<string | undefined, ItemId>();
  return (request) => {
    const { kind, images, readUrls } = request;
    const id = productIn(request) ?? byPhoto.get(images[0]) ?? 'pump';
    if (images[0]) byPhoto.set(images[0], id);
    if (kind === 'structure') return { json: structured(request, PRODUCTS[id]) };
    if (kind === 'search') return isMarketSearch(request) ? market(id) : catalogue(PRODUCTS[id]);
    return {
      text: readUrls.map((_, index) => `Listing ${index + 1}: 0.9`).join('\n'),
      visits: readUrls.map((url, index) => ({ url, retrieved: index < PAGES_THAT_OPEN })),
    };
  };
}
