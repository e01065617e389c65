import { groupBy } from '../../common/records';
import { capitalised, clip } from '../../common/text';
import type { Claim } from '../../evidence/claims';
import type { Digest, DigestNode } from './digest';
import { fieldsStatedIn } from './local-fields';
import type { PlanContext } from './plan-context';
import { namesOtherModel } from './subjects';
import { sharesTerm, termsOf } from './terms';
import {
  ARTICLE,
  ASIDE,
  ATTRIBUTE,
  CONTRAST,
  END_OF_SUBJECT,
  LIST_OF_SOURCES,
  PREAMBLE,
  REFERS_BACK,
  SECTION_TITLE,
} from './vocabulary';

/** The claims about one thing. */
interface Item {
  readonly name: string;
  /** The answer itself set the name apart, as a heading, a lead or a table's first cell. */
  readonly isTitled: boolean;
  readonly claims: Claim[];
}

const SUMMARY_SENTENCES = 3;
const MOST_ITEMS = 40;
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
function thingHeadings(claims: readonly Claim[]): Set<string | null> {
  const headingsByLead = new Map<string, Set<string | null>>();
  for (const { lead, heading } of claims) {
    if (lead) headingsByLead.set(lead, (headingsByLead.get(lead) ?? new Set()).add(heading));
  }
  const isAttribute = (lead: string): boolean =>
    ATTRIBUTE.test(lead) || (headingsByLead.get(lead)?.size ?? 0) > 1;
  const things = new Set<string | null>();
  const byHeading = groupBy(claims, (claim) => claim.heading);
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

function itemsOf(claims: readonly Claim[]): Item[] {
  const things = thingHeadings(claims);
  const items = new Map<string, Item>();
  const repeats = ({ lead, block }: Claim): boolean =>
    claims.some((other) => other.lead === lead && other.block !== block);
  let open: Item | undefined;
  for (const claim of claims) {
    const first = open?.claims[0];
    const last = open?.claims.at(-1);
    const isNested = first && open?.isTitled && claim.depth > first.depth;
    // "Lead times:" at the end of a list of vendors is not the last vendor's own.
    const isOwn =
      isNested || repeats(claim) || (items.size === 1 && !ATTRIBUTE.test(open?.name ?? ''));
    const isAttribute =
      ATTRIBUTE.test(claim.lead ?? '') && claim.heading === first?.heading && isOwn;
    const describesParent = (isNested && !claim.lead) || (open?.isTitled && isAttribute);
    const goesOn = claim.block === last?.block && (open?.isTitled || REFERS_BACK.test(claim.text));
    if (!open || !(describesParent || goesOn)) {
      const title = things.has(claim.heading) ? claim.heading : claim.lead;
      const name = title ? tidyName(title) : subjectOf(claim.text);
      open = items.get(name) ?? { name, isTitled: Boolean(title), claims: [] };
      items.set(name, open);
    }
    open.claims.push(claim);
  }
  return [...items.values()];
}

function withoutName({ text, lead }: Claim, name: string): string {
  if (!lead || tidyName(lead) !== name || !text.startsWith(lead)) return text;
  const rest = text.slice(lead.length);
  return /^\s*([:：–—]|- |$)/.test(rest) ? rest.replace(/^[\s:：–—-]+/, '') : text;
}

const numbersOf = (claims: readonly Claim[]): number[] => [
  ...new Set(claims.flatMap((claim) => claim.sources.map((index) => index + 1))),
];

/** An item's sentences, without the uncited ones when there are others. */
function bestClaims({ claims }: Item): Claim[] {
  const cited = claims.filter((claim) => claim.sources.length > 0);
  return cited.length > 0 ? cited : claims;
}

function nodeOf(item: Item, context: PlanContext): DigestNode {
  const claims = bestClaims(item);
  const sentences = claims.map((claim) => withoutName(claim, item.name));
  const description = sentences.join(' ').trim();
  // A lead may hold a value too, such as an event's date.
  const fields = fieldsStatedIn(
    claims.map(({ text }) => text),
    context,
  );
  return { name: item.name, description, sources: numbersOf(claims), fields };
}

/** One finding for each run of sentences that share their sources. */
function findingsOf({ name, claims }: Item): Digest['findings'] {
  const bySources = groupBy(claims, (claim) => claim.sources.join());
  return [...bySources.values()]
    .map((group) => {
      const detail = group
        .map((claim) => withoutName(claim, name))
        .join(' ')
        .trim();
      return { topic: name, detail, sources: numbersOf(group) };
    })
    .filter(({ detail }) => detail !== '');
}

/** "The main vendors:" only introduces what follows, whereas "Alder:" over its details names a thing. */
function introducesList({ text, lead, depth }: Claim, next: Claim | undefined): boolean {
  const hasDetails = next && (next.depth > depth || ATTRIBUTE.test(next.lead ?? ''));
  return /[:：]$/.test(text) && !(lead && hasDetails);
}

/** "Alder costs $10, while Birch costs $12" is two claims. */
function sidesOf(claim: Claim): Claim[] {
  if (claim.lead) return [claim];
  return claim.text.split(CONTRAST).map((text) => ({ ...claim, text: capitalised(text) }));
}

/** "Halden H2", as opposed to "Delivery" or "The unit price". */
export function isProperName(name: string): boolean {
  return /^\p{Lu}\S*( [\p{Lu}\d]\S*)+$/u.test(name);
}

export function openingOf(claims: readonly Claim[]): string {
  const statements = claims.filter(({ text }) => !/[:：]$/.test(text));
  const opening = statements.filter(({ block }) => block === statements[0]?.block);
  return opening
    .slice(0, SUMMARY_SENTENCES)
    .map(({ text }) => text)
    .join(' ');
}

/** A title that adds nothing to the subject but a property: "P40", "Quorvex P40 price". */
function isWithin(title: string, subject: string): boolean {
  const known = termsOf(subject);
  const rest = title
    .split(' ')
    .filter((word) => [...termsOf(word)].some((term) => !known.has(term)));
  return rest.length === 0 || ATTRIBUTE.test(rest.join(' '));
}

/** Takes an answer apart by its headings, bullets and sentences, with no model. */
export function splitProse(
  claims: readonly Claim[],
  context: PlanContext,
  subject?: string,
): Digest {
  const statements = claims
    .filter((claim, index) => !introducesList(claim, claims[index + 1]))
    .filter(({ heading }) => !LIST_OF_SOURCES.test(heading ?? '') || heading === claims[0]?.heading)
    .flatMap(sidesOf);
  const all = itemsOf(statements).filter(({ name }) => name !== '' && !ASIDE.test(name));
  const isCited = (item: Item): boolean => item.claims.some((claim) => claim.sources.length > 0);
  const anyCited = all.some(isCited);
  const items = all
    .filter((item) => item.isTitled || isCited(item) || !anyCited)
    .slice(0, MOST_ITEMS);
  // Beside a list, loose sentences are its introduction and its closing words.
  const titled = items.filter((item) => item.isTitled);
  const listed = titled.length > 1 && titled.length * 2 >= items.length ? titled : items;
  const digest = { summary: openingOf(claims), findings: items.flatMap(findingsOf) };
  if (subject === undefined) {
    return { ...digest, suggestedNodes: listed.map((item) => nodeOf(item, context)) };
  }

  const isNamed = ({ name }: Item): boolean =>
    sharesTerm(name, subject) && !namesOtherModel(name, subject);
  const isAnother = (item: Item): boolean =>
    isProperName(item.name) && !isNamed(item) && items.some(isNamed);
  const isAboutSubject = (item: Item): boolean =>
    !item.isTitled || ATTRIBUTE.test(item.name) || isWithin(item.name, subject);
  const own = items.filter((item) => isAboutSubject(item) && !isAnother(item)).flatMap(bestClaims);
  const sentences = own.map((claim) => withoutName(claim, subject));
  return {
    ...digest,
    subject: {
      description: sentences.slice(0, 2).join(' '),
      notes: sentences.slice(2).join('\n'),
      sources: numbersOf(own),
      fields: fieldsStatedIn(sentences, context),
    },
    suggestedNodes: items
      .filter((item) => !isAboutSubject(item))
      .map((item) => nodeOf(item, context)),
  };
}
