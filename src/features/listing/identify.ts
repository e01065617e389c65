import { clip } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import { findWords } from '../../evidence/find-words';
import type { StepContext } from '../../research/context';
import { paragraphs, tagged } from '../../research/steps/prompts';
import type { Verdict } from '../../research/steps/verdict';
import type { Clues } from './clues';
import { holdsBarcode, holdsName } from './codes';
import { type Fact, type FieldKey, winnerOf } from './fields';
import type { Identity, Item, ItemPlan, Market, Method } from './item';
import { CATALOGUE_RULES, type LookUp, lookUp, withCertainty } from './look-up';
import { searchFor } from './prompts';

/** An item with what is known of it before any search. */
export interface Subject {
  readonly item: Item;
  readonly images: readonly string[];
  readonly clues: Clues;
  readonly market: Market;
}

const IDENTIFIED = 0.85;
/** The most for a find that no model read, or that a guard doubts. */
const UNCHECKED = 0.8;
const LONGEST_QUERY = 200;
const USUAL_ORDER: readonly Method[] = [
  'code_lookup',
  'label_search',
  'visual_search',
  'hint_search',
];

export const isBestGuess = ({ confidence }: Identity): boolean => confidence < IDENTIFIED;

export function textOf(field: FieldKey, facts: readonly Fact[]): string {
  return String(winnerOf(field, facts)?.value ?? '');
}

/** Empty when the method has nothing to go on. */
function queryFor(method: Method, { item, clues, images }: Subject): string {
  const { upc, ean, asin, mpn, ebayItemId } = clues.codes;
  const parts: Record<Method, (string | false | undefined)[]> = {
    code_lookup: [
      upc && `UPC ${upc}`,
      ean && `EAN ${ean}`,
      asin && `ASIN ${asin}`,
      ebayItemId && `eBay item ${ebayItemId}`,
    ],
    label_search: [mpn && `MPN ${mpn}`, clues.labelText],
    visual_search: [images.length > 0 && (clues.looks || 'The product in the photos')],
    hint_search: [item.hints],
  };
  return clip(parts[method].filter(Boolean).join(' ').replace(/\s+/g, ' '), LONGEST_QUERY);
}

/** The plan's tools in its order, then the others: each once, and only if it can be used. */
export function methodsFor(subject: Subject, plan: ItemPlan | null): Method[] {
  const methods = new Set([...(plan?.tools ?? []), ...USUAL_ORDER]);
  return [...methods].filter((method) => queryFor(method, subject) !== '');
}

/** The most that a find can be believed, by what ties it to the item in hand. */
function ceilingOf({ item, clues }: Subject, found: LookUp): [ceiling: number, reason: string] {
  const [brand, model] = [textOf('brand', found.facts), textOf('model', found.facts)];
  const ownBrand = textOf('brand', clues.facts);
  const cited = found.citedText;
  const { codes, labelText } = clues;
  if (!brand && !model) return [0.3, 'No cited page names its brand or model.'];
  if (brand && ownBrand && !holdsName(cited, ownBrand) && !holdsName(ownBrand, brand))
    return [0.5, `The item seems to be by ${ownBrand}, but the search found ${brand}.`];
  const shopCodes = [codes.asin, codes.ebayItemId];
  if (holdsBarcode(cited, codes) || shopCodes.some((code) => holdsName(cited, code)))
    return [0.98, 'A cited page gives its code.'];
  if (holdsName(cited, codes.mpn)) return [0.92, 'A cited page gives its part number.'];
  if (brand && holdsName(labelText, model)) return [0.9, 'A cited page gives the labelled model.'];
  if (brand && holdsName(item.hints, model))
    return [0.85, 'A cited page gives the model you named.'];
  if (holdsName(textOf('model', clues.facts), model))
    return [0.75, 'It looks like this model, but no label or code confirms it.'];
  return [0.6, 'No code, label or hint ties the item to this product.'];
}

/** Why a find falls short of what the cited text would bear out, and how sure it is then. */
function reservationAbout({ confidence, facts }: LookUp): [most: number, reason: string] {
  if (confidence === null) return [UNCHECKED, 'No model read the answer.'];
  const doubt = winnerOf('model', facts)?.doubt ?? winnerOf('brand', facts)?.doubt;
  if (doubt && confidence > UNCHECKED) return [UNCHECKED, doubt];
  return [confidence, 'The model is unsure of it.'];
}

/** The name as a title, where Amazon's own sentence has it. */
function catalogueTitle(name: string, facts: readonly Fact[]): Fact[] {
  const fact = facts.find(isFromAmazon);
  if (!fact?.citation) return [];
  const { quote, source } = fact.citation;
  const [marked] = findWords(quote, name);
  const citation = { quote, marked, source };
  return marked ? [{ ...fact, field: 'listingTitle', value: name, citation }] : [];
}

function validate(subject: Subject, found: LookUp): Identity {
  const [ceiling, evidence] = ceilingOf(subject, found);
  const [most, reservation] = reservationAbout(found);
  const confidence = Math.min(ceiling, most);
  const reason = most < Math.min(ceiling, IDENTIFIED) ? `${evidence} ${reservation}` : evidence;
  const named = ['brand', 'model'] as const;
  const citation = (winnerOf('model', found.facts) ?? winnerOf('brand', found.facts))?.citation;
  const isBorneOut = citation && unsupportedFigures(found.name, found.citedText).length === 0;
  const plainName = named.map((field) => textOf(field, found.facts)).join(' ');
  const name = (isBorneOut && found.name) || plainName.trim() || subject.item.name;
  const facts = withCertainty([...found.facts, ...catalogueTitle(name, found.facts)], confidence);
  const awaitsReading = found.confidence === null && ceiling >= IDENTIFIED;
  return { name, confidence, reason, citation, facts, ...(awaitsReading && { awaitsReading }) };
}

const isFromAmazon = ({ field, kind }: Fact): boolean => field === 'model' && kind === 'amazon';

export async function identifyBy(
  step: StepContext,
  subject: Subject,
  method: Method,
): Promise<{ identity: Identity; verdict: Verdict }> {
  const { item, clues, images, market } = subject;
  const query = queryFor(method, subject);
  const found = await lookUp(
    step,
    {
      query,
      instructions: searchFor(
        'Find out which product this is: its brand, model, MPN, UPC, EAN, ASIN and category.',
        [...CATALOGUE_RULES, 'Give a code only where a page shows it for this product.'],
        market,
      ),
      prompt: paragraphs(
        tagged('identify', query),
        method !== 'hint_search' && tagged('hints', item.hints),
        method !== 'visual_search' && clues.looks && tagged('looks', clues.looks),
      ),
      ...(method === 'visual_search' && { images }),
    },
    market,
  );
  const identity = validate(subject, found);
  step.note(`${method}: ${identity.name}, at ${identity.confidence}. ${identity.reason}`);
  return { identity, verdict: found.verdict };
}
