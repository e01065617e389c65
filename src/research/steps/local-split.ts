import { TimeSlice } from '../../common/pause';
import type { Sentence } from '../../evidence/numbered';
import type { ArrangedNode, Arrangement, FieldReference } from './arrangement';
import { type Item, itemsOf } from './local-items';
import { guessValue } from './local-values';
import { isCited, type NumberedAnswer } from './numbered-answer';
import type { PlanContext } from './plan-context';
import { sharesTerm, termsOf } from './terms';
import { ASIDE, ATTRIBUTE, LIST_OF_SOURCES } from './vocabulary';
import { namesOtherModel, type Owner } from './whose';

const SUMMARY_SENTENCES = 3;
const DESCRIPTION_SENTENCES = 2;
/** Besides the cost, the fields that can be told by their type or a few words. */
const GUESSED_FIELDS = ['leadTime', 'vendor', 'eventDate'];

const NARRATES = /^(?:I|Let me|Now I)\b/;

const numbersOf = (sentences: readonly Sentence[]): number[] =>
  sentences.map(({ number }) => number);

/** "The main vendors:" only introduces what follows, whereas "Alder:" over its details names a thing. */
function introducesList({ text, lead, depth }: Sentence, next: Sentence | undefined): boolean {
  const hasDetails = next && (next.depth > depth || ATTRIBUTE.test(next.lead ?? ''));
  return /[:：]$/.test(text) && !(lead && hasDetails);
}

/** A bullet that holds only its name says nothing. */
const saysSomething = ({ text, lead }: Sentence): boolean => text.replace(/[:：]$/, '') !== lead;

/** "Halden H2", as opposed to "Delivery" or "The unit price". */
const isProperName = (name: string): boolean => /^\p{Lu}\S*( [\p{Lu}\d]\S*)+$/u.test(name);

/** The first statements of an answer's first paragraph that is not the model's talk about itself. */
export function openingOf({ sentences }: NumberedAnswer): number[] {
  const statements = sentences.filter((one) => !/[:：]$/.test(one.text) && saysSomething(one));
  const remarks = new Set(
    statements.filter((one) => !isCited(one) && NARRATES.test(one.text)).map(({ block }) => block),
  );
  const first = statements.find(({ block }) => !remarks.has(block)) ?? statements[0];
  const opening = statements.filter(({ block }) => block === first?.block);
  return numbersOf(opening.slice(0, SUMMARY_SENTENCES));
}

/** A title that adds nothing to the subject but a property: "P40", "Quorvex P40 price". */
function isWithin(title: string, subject: string): boolean {
  const known = termsOf(subject);
  const rest = title
    .split(' ')
    .filter((word) => [...termsOf(word)].some((term) => !known.has(term)));
  return rest.length === 0 || ATTRIBUTE.test(rest.join(' '));
}

function itemsWorthListing({ sentences }: NumberedAnswer): Item[] {
  const statements = sentences
    .filter((sentence, index) => !introducesList(sentence, sentences[index + 1]))
    .filter(
      ({ heading }) => !LIST_OF_SOURCES.test(heading ?? '') || heading === sentences[0]?.heading,
    );
  const all = itemsOf(statements).filter(({ name }) => name !== '' && !ASIDE.test(name));
  const anyCited = all.some((item) => item.sentences.some(isCited));
  return all
    .filter((item) => item.isTitled || item.sentences.some(isCited) || !anyCited)
    .map((item) => ({ ...item, sentences: item.sentences.filter(saysSomething) }));
}

function valuesIn(
  numbered: NumberedAnswer,
  sentences: readonly Sentence[],
  owner: Owner,
  context: PlanContext,
): FieldReference[] {
  return context.fields
    .filter(({ key }) => key === context.totalField || GUESSED_FIELDS.includes(key))
    .flatMap((field) => {
      const guess = guessValue(numbered, sentences, { ...owner, field, question: '' }, context);
      return guess ? [{ ...guess, field: field.key }] : [];
    });
}

async function nodesOf(
  numbered: NumberedAnswer,
  items: readonly Item[],
  context: PlanContext,
): Promise<ArrangedNode[]> {
  const nodes: ArrangedNode[] = [];
  const slice = new TimeSlice();
  for (const { name, sentences: all } of items) {
    if (slice.isOver()) await slice.next();
    const sentences = numbered.pick(numbersOf(all));
    const values = valuesIn(numbered, sentences, { name }, context);
    nodes.push({ name, sentences: numbersOf(sentences), values });
  }
  return nodes;
}

/**
 * Arranges an answer by its headings, bullets and tables, for when no model did. The user has paid
 * for that answer. Its values are guesses, and must start unticked.
 */
export async function splitLocally(
  numbered: NumberedAnswer,
  context: PlanContext,
  subject?: string,
): Promise<Arrangement> {
  const items = itemsWorthListing(numbered);
  const common = {
    summary: openingOf(numbered),
    findings: items.map(({ name, sentences }) => ({
      topic: name,
      sentences: numbersOf(sentences),
    })),
  };
  if (subject === undefined) {
    // Beside a list, loose sentences are its introduction and its closing words.
    const titled = items.filter((item) => item.isTitled);
    const isList = titled.length > 1 && titled.length * 2 >= items.length;
    return { ...common, suggestedNodes: await nodesOf(numbered, isList ? titled : items, context) };
  }

  const isNamed = ({ name }: Item): boolean =>
    sharesTerm(name, subject) && !namesOtherModel(name, subject);
  const isAnother = (item: Item): boolean =>
    isProperName(item.name) && !isNamed(item) && items.some(isNamed);
  const isAboutSubject = (item: Item): boolean =>
    !item.isTitled || ATTRIBUTE.test(item.name) || isWithin(item.name, subject);
  const about = items.filter((item) => isAboutSubject(item) && !isAnother(item));
  const own = numbered.pick(numbersOf(about.flatMap(({ sentences }) => sentences)));
  const suggestedNodes = await nodesOf(
    numbered,
    items.filter((item) => !isAboutSubject(item)),
    context,
  );
  const owner = { name: subject, others: suggestedNodes.map(({ name }) => name) };
  return {
    ...common,
    suggestedNodes,
    subject: {
      sentences: numbersOf(own.slice(0, DESCRIPTION_SENTENCES)),
      notes: numbersOf(own.slice(DESCRIPTION_SENTENCES)),
      values: valuesIn(numbered, own, owner, context),
    },
  };
}
