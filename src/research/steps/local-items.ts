import { groupBy } from '../../common/records';
import { capitalised, clip } from '../../common/text';
import { locateDurations, locatePrices } from '../../evidence/locate-figures';
import type { Sentence } from '../../evidence/numbered';
import {
  ARTICLE,
  ATTRIBUTE,
  END_OF_SUBJECT,
  PREAMBLE,
  REFERS_BACK,
  SECTION_TITLE,
} from './vocabulary';

/** The sentences about one thing. */
export interface Item {
  readonly name: string;
  /** The answer itself set the name apart, as a heading, a lead or a table's heading. */
  readonly isTitled: boolean;
  readonly sentences: Sentence[];
}

type Cell = NonNullable<Sentence['cell']>;

const MOST_SUBJECT_WORDS = 7;
const LONGEST_NAME = 70;
const PRONOUN = /^(it|they|this|these|he|she|we|you|i)$/i;

const tidyName = (text: string): string =>
  clip(text.replace(/^\d+[.)]\s+/, '').replace(/[\s:：.。]+$/, ''), LONGEST_NAME);

/** What a sentence is about: its subject where that is short, else its opening words. */
export function subjectOf(sentence: string): string {
  const afterComma = sentence.slice(sentence.indexOf(', ') + 1).trim();
  const main = PREAMBLE.test(sentence) ? afterComma : sentence;
  const subject = main.slice(0, Math.max(0, main.search(END_OF_SUBJECT))).trim();
  const isShort = subject.length > 1 && subject.split(' ').length <= MOST_SUBJECT_WORDS;
  if (!isShort || PREAMBLE.test(subject) || PRONOUN.test(subject)) return tidyName(sentence);
  return capitalised(tidyName(subject.replace(ARTICLE, '')));
}

/** Headings that name a thing: those over plain text, and those whose leads are its attributes. */
function thingHeadings(sentences: readonly Sentence[]): Set<string | null> {
  const headingsByLead = new Map<string, Set<string | null>>();
  for (const { lead, heading } of sentences) {
    if (lead) headingsByLead.set(lead, (headingsByLead.get(lead) ?? new Set()).add(heading));
  }
  const isAttribute = (lead: string): boolean =>
    ATTRIBUTE.test(lead) || (headingsByLead.get(lead)?.size ?? 0) > 1;
  const things = new Set<string | null>();
  const byHeading = groupBy(sentences, (sentence) => sentence.heading);
  for (const [heading, under] of byHeading) {
    if (heading === null) continue;
    const leads = under.flatMap(({ lead, depth }) => (lead && depth === 0 ? [lead] : []));
    const byLeads = leads.length > 0 && leads.filter(isAttribute).length * 2 >= leads.length;
    const isNumbered = /^\d+[.)]\s/.test(heading);
    const isShort = new Set(under.map(({ block }) => block)).size <= 2;
    const byText = isNumbered || (isShort && byHeading.size > 1 && !SECTION_TITLE.test(heading));
    if (byLeads || (leads.length === 0 && byText)) things.add(heading);
  }
  return things;
}

function kindOf({ text }: Cell): string {
  if (locatePrices(text).length > 0) return 'price';
  return locateDurations(text).length > 0 ? 'duration' : 'other';
}

/** A table's properties run along the side whose cells are all of one kind, or are named as such. */
function hasThingsInColumns(cells: readonly Cell[]): boolean {
  const score = (side: 'row' | 'column'): number => {
    const lines = [...groupBy(cells, (cell) => cell[side])];
    const properties = lines.filter(([title]) => ATTRIBUTE.test(title));
    const uniform = lines.filter(([, line]) => new Set(line.map(kindOf)).size === 1);
    return (properties.length + uniform.length / 2) / lines.length;
  };
  return new Set(cells.map(({ column }) => column)).size > 1 && score('row') > score('column');
}

/** The name that each cell's table gives to the thing that the cell is about. */
function namesOfCells(sentences: readonly Sentence[]): Map<Cell, string> {
  const tables = groupBy(
    sentences.flatMap(({ cell }) => cell ?? []),
    ({ table }) => table,
  );
  return new Map(
    [...tables.values()].flatMap((cells) => {
      const side = hasThingsInColumns(cells) ? 'column' : 'row';
      return cells.map((cell) => [cell, cell[side]] as const);
    }),
  );
}

/** Groups an answer's sentences by the headings, bullets and tables that they stand in. */
export function itemsOf(sentences: readonly Sentence[]): Item[] {
  const things = thingHeadings(sentences);
  const cellNames = namesOfCells(sentences);
  const items = new Map<string, Item>();
  const repeats = ({ lead, block }: Sentence): boolean =>
    sentences.some((other) => other.lead === lead && other.block !== block);
  let open: Item | undefined;
  for (const sentence of sentences) {
    const { lead, heading, depth, block, text, cell } = sentence;
    const first = open?.sentences[0];
    const isNested = first && open?.isTitled && depth > first.depth;
    // "Lead times:" at the end of a list of vendors is not the last vendor's own.
    const isOwn =
      isNested || repeats(sentence) || (items.size === 1 && !ATTRIBUTE.test(open?.name ?? ''));
    const isAttribute = ATTRIBUTE.test(lead ?? '') && heading === first?.heading && isOwn;
    const describesParent = (isNested && !lead) || (open?.isTitled && isAttribute);
    const goesOn =
      block === open?.sentences.at(-1)?.block && (open.isTitled || REFERS_BACK.test(text));
    if (!open || cell || !(describesParent || goesOn)) {
      const byColumn = cell && cellNames.get(cell) !== cell.row && cellNames.get(cell);
      const title = byColumn || (things.has(heading) ? heading : lead);
      const name = title ? tidyName(title) : subjectOf(text);
      open = items.get(name) ?? { name, isTitled: Boolean(title), sentences: [] };
      items.set(name, open);
    }
    open.sentences.push(sentence);
  }
  return [...items.values()];
}
