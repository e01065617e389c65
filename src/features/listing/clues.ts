import * as v from 'valibot';
import { clip } from '../../common/text';
import { findWords } from '../../evidence/find-words';
import type { StepContext } from '../../research/context';
import type { Problem } from '../../research/run';
import { cleaned } from '../../research/steps/names';
import { described } from '../../research/steps/selection';
import { type Codes, findCodes } from './codes';
import { asCondition, CONDITIONS, guessCondition } from './condition';
import { type Fact, type SourceKind, winnerOf } from './fields';
import type { Dossier, Item, ItemPlan } from './item';
import { instructions, textAbout } from './prompts';
import { asShare } from './scores';

/** What the item itself tells, before any search. */
export interface Clues {
  readonly codes: Codes;
  readonly labelText: string;
  /** What it looks like, in words to search for. */
  readonly looks: string;
  readonly facts: readonly Fact[];
  readonly problem?: Problem;
}

const SEEN = ['brand', 'model', 'category', 'condition', 'colour', 'size'] as const;
const CODE_FIELDS = ['upc', 'ean', 'asin', 'mpn'] as const;
const LONGEST_LABEL = 600;
const LONGEST_VALUE = 120;
const OCR_CERTAINTY = 0.9;
const NOTHING_SEEN = { value: null, problem: undefined };

const sightingSchema = v.object({
  looks: described(v.string(), 'The item in a few words that a search would find.'),
  labelText: textAbout('Every label, plate and barcode number, letter for letter.'),
  mpn: textAbout("The maker's part number, if a label shows it."),
  labelledSize: textAbout('The size, if a label states it.'),
  seen: v.optional(
    v.array(v.object({ field: v.picklist(SEEN), value: v.string(), confidence: v.number() })),
    [],
  ),
});

type Sighting = v.InferOutput<typeof sightingSchema>;

function codeFacts(codes: Codes, kind: SourceKind, certainty: number): Fact[] {
  return CODE_FIELDS.flatMap((field) => {
    const value = codes[field];
    return value ? [{ field, value, kind, certainty }] : [];
  });
}

function sightedFacts({ seen, labelledSize }: Sighting): Fact[] {
  const facts = seen.flatMap(({ field, value: text, confidence }): Fact[] => {
    const value = field === 'condition' ? asCondition(text) : clip(cleaned(text), LONGEST_VALUE);
    return value ? [{ field, value, kind: 'vision', certainty: asShare(confidence) }] : [];
  });
  const value = clip(cleaned(labelledSize), LONGEST_VALUE);
  if (value) facts.push({ field: 'size', value, kind: 'ocr', certainty: OCR_CERTAINTY });
  return facts;
}

/**
 * The model's reading of the seller's words, and a rule of thumb's. It is the seller's own input
 * only where the two agree. Where they differ both are kept, which makes a dispute.
 */
function describedCondition({ hints }: Item, plan: ItemPlan | null): Fact[] {
  const fact = { field: 'condition', kind: 'user', certainty: 1 } as const;
  const { statedCondition: value, conditionWords = '' } = plan ?? {};
  const guess = guessCondition(hints);
  if (value && value === guess?.condition) return [{ ...fact, value }];
  const facts: Fact[] = [];
  if (value) {
    const isWritten = findWords(hints, conditionWords).length > 0;
    const doubt = isWritten ? undefined : 'The model pointed at no words of yours that say so.';
    facts.push({ ...fact, value, via: 'model', doubt });
  }
  if (guess) {
    const doubt = `Guessed from your “${guess.words}”.`;
    facts.push({ ...fact, value: guess.condition, via: 'rule', doubt });
  }
  return facts;
}

function typedFacts({ present }: Item): Fact[] {
  return SEEN.flatMap((field): Fact[] => {
    const value = present[field];
    return value === undefined ? [] : [{ field, value, kind: 'user', certainty: 1 }];
  });
}

/** For a follow-up, which has the facts and does not look at the photos again. */
export function cluesFrom(facts: readonly Fact[], { hints }: Item): Clues {
  const own = facts.filter(({ citation }) => !citation);
  const codes = CODE_FIELDS.flatMap((field) => {
    const fact = winnerOf(field, own);
    return fact ? [[field, String(fact.value)]] : [];
  });
  const { ebayItemId } = findCodes(hints);
  return { codes: { ebayItemId, ...Object.fromEntries(codes) }, labelText: '', looks: '', facts };
}

export async function gatherClues(
  step: StepContext,
  { item, plan }: Pick<Dossier, 'item' | 'plan'>,
  images: readonly string[],
  barcodes: readonly string[],
): Promise<Clues> {
  const request = {
    name: 'listing_photos',
    schema: sightingSchema,
    instructions: instructions('Report what the photos of one item show.', [
      'Copy only what you can read. Leave a text empty, and a field out, sooner than guess.',
      `A condition is one of: ${CONDITIONS.join(', ')}. A confidence runs from 0 to 1.`,
    ]),
    // The hints are left out, so that the photos stay a witness of their own.
    prompt: 'What do these photos show?',
    images,
  };
  const { value, problem } = images.length > 0 ? await step.structure(request) : NOTHING_SEEN;
  const labelText = clip(value?.labelText ?? '', LONGEST_LABEL);
  const mpn = clip(value?.mpn.trim() ?? '', LONGEST_VALUE);
  const read = { ...findCodes(labelText), ...(mpn && { mpn }) };
  const typed = findCodes(item.hints);
  const scanned = findCodes(barcodes.map((code) => `EAN ${code}`).join('\n'));
  const codes = { ...read, ...typed, ...scanned };
  step.note('Identifiers from the barcodes, hints and labels.', codes);
  const facts = [
    ...codeFacts(scanned, 'barcode', 1),
    ...codeFacts(typed, 'user', 1),
    ...codeFacts(read, 'ocr', OCR_CERTAINTY),
    ...typedFacts(item),
    ...describedCondition(item, plan),
    ...(value ? sightedFacts(value) : []),
  ];
  return { codes, labelText, looks: clip(value?.looks ?? '', LONGEST_LABEL), facts, problem };
}
