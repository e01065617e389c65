import { anyOf, lexicon, words } from '../../evidence/text';

const OTHER_NAMES = lexicon([
  ['UK', 'uk u.k. britain great_britain british united_kingdom'],
  ['US', 'us u.s. usa america american united_states'],
  ['UAE', 'uae united_arab_emirates'],
  ['EU', 'eu'],
  ['APAC', 'apac asia_pacific'],
  ['EMEA', 'emea'],
  ['Latin America', 'latam latin_america'],
  ['North America', 'north_america'],
  ['Europe', 'europe european'],
  ['Asia', 'asia asian'],
  ['Africa', 'africa african'],
  ['Middle East', 'middle_east'],
  ['Germany', 'german'],
  ['France', 'french'],
  ['Spain', 'spanish'],
  ['Italy', 'italian'],
  ['China', 'chinese'],
  ['Japan', 'japanese'],
  ['India', 'indian'],
  ['Brazil', 'brazilian'],
  ['Canada', 'canadian'],
  ['Australia', 'australian'],
  ['South Korea', 'korea korean'],
  ['Türkiye', 'turkey turkish'],
]);

const CATEGORIES = words(`sportswear footwear shoes running_shoes sneakers trainers apparel fashion
  soft_drinks drinks beverages energy_drinks beer spirits wine coffee tea water snacks chocolate
  cereal ice_cream dairy food fast_food grocery retail beauty cosmetics skincare skin_care haircare
  shampoo soap deodorant detergent laundry cars automotive electric_vehicles airlines travel hotels
  banking insurance payments smartphones phones laptops electronics streaming gaming toys luxury`);

let markets: Map<string, string> | undefined;

/** By lower-case name. The countries are the browser's own list, read on first use. */
function knownMarkets(): Map<string, string> {
  if (markets) return markets;
  const names = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const countries = letters.flatMap((first) =>
    letters.flatMap((last) => names.of(first + last) ?? []),
  );
  markets = new Map([
    ...countries.map((name) => [name.toLowerCase(), name] as const),
    ...OTHER_NAMES,
  ]);
  return markets;
}

/** A country counts only where it is said to be the place: Air France is a brand. */
export function findMarket(text: string): { name: string; words: string } | undefined {
  const place = anyOf(knownMarkets().keys());
  const forms = [
    new RegExp(`\\b(?:in|across|throughout) (?:the )?(${place})(?: market)?`, 'i'),
    new RegExp(`(?:\\bthe )?(${place}) (?:market|consumers|shoppers)\\b`, 'i'),
    new RegExp(`(?<=[,(] ?)(${place})(?= ?(?:[,)?|]|$))`, 'i'),
    /\b(UK|USA?|UAE|EU|APAC|EMEA)\b(?! Bank| Foods| Cellular| Open| Today)/,
  ];
  const [written, name = ''] = forms.map((form) => form.exec(text)).find(Boolean) ?? [];
  if (written) return { name: knownMarkets().get(name.toLowerCase()) ?? name, words: written };
  const everywhere = /\b(?:globally|worldwide)\b/i.exec(text)?.[0];
  return everywhere ? { name: 'Global', words: everywhere } : undefined;
}

const NAMED_CATEGORY =
  /\b(?:in|within) (?:the )?((?:(?!in )[\p{L}&-]+ ){1,3})(?:category|sector|segment|industry|market)\b(?! entry)/iu;
/** In lower case only: The Coffee Bean is a brand. */
const KNOWN_CATEGORY = new RegExp(
  `(?:\\bin (?:the )?)?(${anyOf(CATEGORIES)})(?: category| market)?`,
);

export function findCategory(text: string): { name: string; words: string } | undefined {
  const [written, name = ''] = NAMED_CATEGORY.exec(text) ?? KNOWN_CATEGORY.exec(text) ?? [];
  return written ? { name: name.trim(), words: written } : undefined;
}
