// Which of several named things a sentence speaks of. It is a rule of thumb, so it only ever doubts.
import { remembered } from '../../common/remembered';
import { clausesOf } from '../../evidence/clauses';
import { locateNumbers } from '../../evidence/locate-figures';
import type { Range } from '../../evidence/markdown';
import type { Sentence } from '../../evidence/numbered';
import type { NumberedAnswer } from './numbered-answer';
import { tokensOf } from './stands-in';
import { ARTICLE, ATTRIBUTE, COMPARISON, REFERS_BACK, SECTION_TITLE } from './vocabulary';

/** A thing, and the other things that the same answer is about. */
export interface Owner {
  readonly name: string;
  readonly others?: readonly string[];
}

const MODEL_NAME = /(?<!\p{L})\p{Lu}\p{L}*[ -]?\d+(?![\d.,]?\d)/gu;
/** A name that is not where a sentence opens, nor a seller or a place after "at" or "in". */
const STRANGER =
  /(?<=(?:^|, |\b[Tt]he |\b[Aa]n? ))(?:\p{Lu}\p{Ll}+\p{Lu}\p{L}*|\p{Lu}[\p{L}&-]*(?: \p{Lu}[\p{L}\d-]*)+)/gu;
const NAMES_A_MAKE = /^.+\p{Lu}|\d/u;

const EDITION = /^ (?:Pro|Max|Plus|Mini|Ultra|Lite|XL)\b/;

const modelsIn = (text: string): string[] =>
  (text.match(MODEL_NAME) ?? []).map((model) => model.toLowerCase().replace(/[ -]/, ''));

/** "P50" where "P40" was meant, "Nitro 16" for "Nitro 15", or "P40 Pro" for "P40". */
export function namesOtherModel(text: string, name: string): boolean {
  const series = (model: string): string => model.replace(/\d+/, '');
  const models = modelsIn(name);
  const written = models.length > 0 ? modelsIn(text) : [];
  const isEdition = models.length > 0 && EDITION.test(text.split(name)[1] ?? '');
  return (
    isEdition ||
    models.some(
      (own) => !written.includes(own) && written.some((other) => series(other) === series(own)),
    )
  );
}

const bare = remembered((name) => name.replace(/ \(.*\)$/, ''));
const isAttribute = remembered((name) => ATTRIBUTE.test(name));

function hasAll(text: string, name: string): boolean {
  const written = tokensOf(text);
  const wanted = tokensOf(bare(name));
  return wanted.length > 0 && wanted.every((token) => written.includes(token));
}

/** "Birch" for "Birch Docs": the first word that tells it from the rest, written as a name. */
function hasShortForm(text: string, name: string, rest: readonly string[]): boolean {
  const shared = new Set(rest.flatMap((one) => tokensOf(one)));
  const word = bare(name)
    .split(' ')
    .find((one) => tokensOf(one).some((token) => !shared.has(token)));
  if (!word || !/^\p{Lu}/u.test(word)) return false;
  return text.split(/[\s,.:;()]|['’]s\b/).includes(word);
}

/** Whom some words name: this thing, another, or neither. */
function named(text: string, { name, others = [] }: Owner): 'own' | { other: string } | undefined {
  if (text === '') return undefined;
  const rivals = others.filter((other) => !isAttribute(other) && !hasAll(name, other));
  const shorter = others.filter((other) => other !== name && hasAll(name, other));
  // "Legion 5 Pro" is no mention of "Legion 5".
  const longer = rivals.find((other) => hasAll(other, name) && hasAll(text, other));
  if (longer && hasAll(text.replace(longer, ''), name) === false) return { other: longer };
  if (namesOtherModel(text, name)) return { other: 'another model' };
  if (hasAll(text, name) || hasShortForm(text, name, [...rivals, ...shorter])) return 'own';
  const other =
    rivals.find((one) => hasAll(text, one) || hasShortForm(text, one, [name])) ??
    shorter.find((one) => /\d/.test(one) && hasAll(text, one));
  return other === undefined ? undefined : { other };
}

/** A make that the words name, where the thing is one too: "HP Omen" for "HP Victus". */
function strangerIn(text: string, { name }: Owner): string | undefined {
  if (!NAMES_A_MAKE.test(name)) return undefined;
  const make = name.match(/\S*[\p{Lu}\d]\S*/gu)?.join(' ') ?? name;
  // "Part Number:" is a label.
  return text
    .replace(/^[^:]{1,40}: /, '')
    .replace(ARTICLE, 'the ')
    .match(STRANGER)
    ?.find((one) => !ATTRIBUTE.test(one) && !hasAll(name, one) && !hasAll(one, make));
}

/** The make that an "It" refers back to. */
function strangerBefore(
  numbered: NumberedAnswer,
  sentence: Sentence,
  owner: Owner,
): string | undefined {
  const previous = numbered.sentence(sentence.number - 1);
  if (previous?.block !== sentence.block || !REFERS_BACK.test(sentence.text)) return undefined;
  const isNamed = named(sentence.text, owner) === 'own' || hasAll(previous.text, owner.name);
  return isNamed ? undefined : strangerIn(previous.text, owner);
}

/** The titles and earlier sentences that say what a sentence is about, nearest first. */
function surroundings(numbered: NumberedAnswer, sentence: Sentence): string[] {
  const earlier = numbered.sentences
    .filter(
      ({ block, number, cell }) => !cell && block === sentence.block && number < sentence.number,
    )
    .map(({ text }) => text);
  const [own = '', ...outer] = sentence.leads.toReversed();
  return [own, ...earlier.toReversed(), ...outer, sentence.heading ?? ''];
}

function decide(scopes: readonly string[], owner: Owner): string | undefined {
  for (const scope of scopes) {
    const verdict = named(scope, owner);
    if (verdict) return verdict === 'own' ? undefined : verdict.other;
  }
  return undefined;
}

/** A sentence's title at each level of the answer's layout. */
function titlesOf({ heading, leads, cell }: Sentence): (string | null | undefined)[] {
  return [heading, cell?.column, cell?.row, ...(cell ? [] : leads)];
}

/** The answer gives the thing a heading, column or bullet of its own, and this is another one's. */
function otherTitleOf(
  numbered: NumberedAnswer,
  sentence: Sentence,
  owner: Owner,
): string | undefined {
  const titles = titlesOf(sentence);
  const isNamed = [sentence.text, ...titles].some((text) => text && named(text, owner) === 'own');
  if (isNamed) return undefined;
  const isOwnTitle = (title?: string | null): boolean =>
    Boolean(title) &&
    tokensOf(bare(title ?? '').replace(/^\d+\W+/, '')).join() === tokensOf(bare(owner.name)).join();
  const isThing = (title?: string | null): boolean =>
    Boolean(title) && !ATTRIBUTE.test(title ?? '') && !SECTION_TITLE.test(title ?? '');
  return (
    titles.find(
      (title, level) =>
        isThing(title) && numbered.sentences.some((other) => isOwnTitle(titlesOf(other)[level])),
    ) ?? undefined
  );
}

/** The other thing that a whole sentence is about, if it is not about this one. */
export function otherSubjectOf(
  numbered: NumberedAnswer,
  sentence: Sentence,
  owner: Owner,
): string | undefined {
  return decide([sentence.text, ...surroundings(numbered, sentence)], owner);
}

/** In "Alder and Birch cost $10 and $12", the second figure is the second name's. */
function otherInTurn(
  text: string,
  figure: Range,
  { name, others = [] }: Owner,
): string | undefined {
  const figures = locateNumbers(text).filter(({ start }) => !/\p{L}$/u.test(text.slice(0, start)));
  const opening = text.slice(0, figures[0]?.start);
  const placeOf = (one: string): number => opening.indexOf(one.split(' ')[0] ?? one);
  const listed = [...new Set([name, ...others])].filter((one) => placeOf(one) >= 0);
  if (figures.length < 2 || !/\brespectively\b/.test(text)) return undefined;
  if (new Set(listed.map(placeOf)).size !== figures.length) return 'one of the others in its list';
  const turn = figures.findIndex(({ end }) => end > figure.start);
  const whose = listed.sort((a, b) => placeOf(a) - placeOf(b))[turn];
  return whose === name ? undefined : whose;
}

/** The other thing that the words at one place of a sentence are about. */
export function otherOwnerOf(
  numbered: NumberedAnswer,
  sentence: Sentence,
  figure: Range,
  owner: Owner,
): string | undefined {
  const { text, cell } = sentence;
  const byLayout = otherTitleOf(numbered, sentence, owner);
  if (byLayout) return byLayout;
  if (cell) return decide([`${cell.row} ${cell.column}`, sentence.heading ?? ''], owner);
  const clauses = clausesOf(text);
  const at = clauses.findLastIndex(({ start }) => start <= figure.start);
  const texts = clauses.map(({ start, end }) => text.slice(start, end).trim());
  const [own = '', ...later] = texts.slice(at);
  const inTurn = otherInTurn(text, figure, owner);
  if (inTurn) return inTurn;
  const lastNamed = texts.findLastIndex(
    (clause, index) => index <= at && hasAll(clause, owner.name),
  );
  const sinceNamed = text.slice(clauses[lastNamed]?.end ?? 0, figure.start).trim();
  const stranger = owner.others?.length
    ? undefined
    : (strangerIn(sinceNamed, owner) ?? strangerBefore(numbered, sentence, owner));
  if (stranger || named(own, owner)) return stranger ?? decide([own], owner);

  const hasOwnFigure = (clause: string): boolean =>
    named(clause, owner) === 'own' && locateNumbers(clause).length > 0;
  const earlier = texts.slice(0, at).filter((clause) => !COMPARISON.test(clause));
  const isNamedBefore = earlier.some((clause) => named(clause, owner) === 'own');
  if (!isNamedBefore && locateNumbers(own).length > 0 && later.some(hasOwnFigure))
    return 'something else';
  return decide([...earlier.toReversed(), ...surroundings(numbered, sentence)], owner);
}
