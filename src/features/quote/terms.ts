// Whose a quote is, of what day, and how long it holds. Each is read in the text, and may be corrected.
import { clip, hashOf, oneLine } from '../../common/text';
import { QUOTE_SCHEME } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { today } from '../../text/calendar';
import { guessDayFirst } from '../../text/dates';
import { ownMessageOf } from './own-message';
import { CELL_GAP, type Passage } from './passages';
import type { QuoteText } from './quote-text';
import { dateIn, type Found, LINES_OF_HEAD, readIn, validityIn } from './term-days';

export const TERM_NAMES = ['vendor', 'date', 'validUntil'] as const;
export type TermName = (typeof TERM_NAMES)[number];
/** Days are YYYY-MM-DD. What is not known is ''. */
export type Terms = Readonly<Record<TermName, string>>;

const NO_VENDOR = 'an unnamed vendor';
const LONGEST_VENDOR = 80;
const VENDOR_LABEL = /^(?:vendor|supplier|company|lieferant|fournisseur) ?:(?: \|)? ?([^|]+)/i;
const AUTHOR = /^(?:prepared|quoted|issued|submitted) by\b ?:?(?: \|)? ?([^|]+)/i;
const DOMAIN = /^(?:(?:from|von|de) ?:|On (?=.*wrote:$))[^@]*@([\w-]+)\./i;
const SIGNATURE = /^\p{Lu}[\p{L}&'’ -]{2,60}$/u;
const SHORTEST_STEM = 3;
const SENDER = /^(?:from|von|de) ?:(?: \|)? ?"?([^"<|]+)/i;
const WRITER = /^On .*\d(?: ?[AP]M)?,? (\p{L}[^<\d]*?) ?(?:<[^>]*> )?wrote:$/u;
const CUSTOMER = /^(?:to|for|attn|bill(?:ed)? to|ship to|customer|client|prepared for|an|kunde)\b/i;
const FIRM =
  /(?:(?:[\p{Lu}\d][\p{L}\d&'’.-]*|&),? ){1,6}(?:Ltd|LTD|Limited|LLC|LLP|Inc|Corp|plc|GmbH|AG|KG|SARL|SAS|S\.[AL]|B\.?V|Pty|Oy|AB|Co)\b(?: Ltd| & Co\. KG)?/u;
const NO_LETTERHEAD =
  /[\d:,!?]|^(?:hi|hello|dear|hallo|bonjour|thank|quot|estimate|angebot|devis|presupuesto|(?:proposal|invoice|offer|offerte|bid|tender)\b)/i;

/** "oakleyprint" is made of the openings of "Oakley Screen Printing". */
function spells(name: string, domain: string): boolean {
  let rest = domain.toLowerCase().replace(/[^a-z]/g, '');
  const words = name.toLowerCase().replaceAll('&', 'and').replace(/['’]/g, '').split(/[ -]+/);
  for (const word of words) {
    let shared = 0;
    while (shared < word.length && word[shared] === rest[shared]) shared++;
    if (shared >= Math.min(word.length, SHORTEST_STEM)) rest = rest.slice(shared);
  }
  return rest === '';
}

function letterheadIn(passage: Passage | undefined): Found | undefined {
  const [first = '', , third] = passage?.text.split(CELL_GAP) ?? [];
  if (!passage || !first || third || NO_LETTERHEAD.test(first) || first.endsWith('.'))
    return undefined;
  const doubt = 'The vendor is a guess from the first line.';
  return { value: clip(first.trim(), LONGEST_VENDOR), remark: readIn(passage), doubt };
}

function vendorIn(passages: readonly Passage[]): Found | undefined {
  const ours = passages.filter(
    ({ text }, at) =>
      !CUSTOMER.test(text) &&
      !/^[^:]*\b(?:to|for|customer|client):$/i.test(passages[at - 1]?.text ?? ''),
  );
  // A firm's name stands in the letterhead or the signature, and a maker's among the items.
  const ends = [...ours.slice(0, LINES_OF_HEAD), ...ours.slice(-LINES_OF_HEAD)];
  const [domain] = ends.flatMap(({ text }) => DOMAIN.exec(text)?.[1] ?? []);
  const readers = [
    ({ text }: Passage) => VENDOR_LABEL.exec(text)?.[1],
    ({ text }: Passage) => (/\p{Sc}|\d[.,]\d\d/u.test(text) ? undefined : FIRM.exec(text)?.[0]),
    ({ text }: Passage) => {
      const [name = ''] = text.split(CELL_GAP);
      return domain && SIGNATURE.test(name) && spells(name, domain) ? name : undefined;
    },
    ({ text }: Passage) => (SENDER.exec(text) ?? WRITER.exec(text))?.[1],
    ({ text }: Passage) => AUTHOR.exec(text)?.[1],
  ];
  for (const read of readers) {
    for (const passage of ends) {
      const value = read(passage)?.trim();
      if (value) return { value: clip(value, LONGEST_VENDOR), remark: readIn(passage) };
    }
  }
  return ours[0] === passages[0] ? letterheadIn(ours[0]) : undefined;
}

/** "Valid for 30 days" counts from the corrected date, where there is one. */
export function readTerms(
  quote: QuoteText,
  corrected: Partial<Terms>,
  locale: string,
  day: string = today(),
): { terms: Terms; remarks: Partial<Terms>; doubts: string[] } {
  const { passages, doubt } = ownMessageOf(quote);
  const order = guessDayFirst(quote.text.match(/\b\d\d?[./-]\d\d?[./-]\d{2,4}\b/g) ?? []);
  const usual = quote.currency ? quote.currency !== 'USD' : locale !== 'en-US';
  const dayFirst = order === 'ambiguous' ? usual : order;
  const vendor = vendorIn(passages);
  const date = dateIn(passages, { today: day, dayFirst });
  const validUntil = validityIn(passages, {
    date: corrected.date ?? date?.value ?? '',
    today: day,
    dayFirst,
  });
  const read = {
    vendor: vendor?.value ?? '',
    date: date?.value ?? '',
    validUntil: validUntil?.value ?? '',
  };
  const remarks = { vendor: vendor?.remark, date: date?.remark, validUntil: validUntil?.remark };
  const terms = { ...read, ...corrected };
  const doubts = {
    vendor: doubt ?? vendor?.doubt,
    date: date?.doubt,
    validUntil: validUntil?.doubt,
  };
  const standing = TERM_NAMES.filter((name) => terms[name] === read[name]);
  return { terms, remarks, doubts: standing.flatMap((name) => doubts[name] ?? []) };
}

export const idOfText = (text: string): string => QUOTE_SCHEME + hashOf(text);

export function sourceOf(id: string, { vendor, date, validUntil }: Terms, readOn: string): Source {
  const name = clip(oneLine(vendor), LONGEST_VENDOR) || NO_VENDOR;
  return {
    url: id,
    title: `Quote from ${name}, ${date || 'undated'}`,
    domain: '',
    retrieved: readOn,
    ...(date && { published: date }),
    ...(validUntil && { validUntil }),
  };
}

export function termsOf({ title, published = '', validUntil = '' }: Source): Terms {
  const vendor = /^Quote from (.*), [^,]+$/.exec(title)?.[1] ?? '';
  return { vendor: vendor === NO_VENDOR ? '' : vendor, date: published, validUntil };
}
