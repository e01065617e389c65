import { TimeSlice } from '../../common/pause';
import { findWords } from '../../evidence/find-words';
import type { Sentence } from '../../evidence/numbered';
import { profileOf } from '../../merge/match/profile';
import { isProperName, looksCommon } from '../../merge/match/proper-names';
import type { Suggestion } from '../../merge/proposal';
import type { FieldEvidence } from '../../tree/node';
import type { StepContext } from '../context';
import type { ArrangedNode, Arrangement, FieldReference } from './arrangement';
import { type Conditions, withConditions } from './conditions';
import { sourcesOf, textOf, UNATTRIBUTED, uniqueSources } from './findings';
import { furtherWarning } from './further-figures';
import { keysFor, nameDoubt, shortName } from './names';
import { isCited, type NumberedAnswer } from './numbered-answer';
import type { PlanContext } from './plan-context';
import { asUnread, isQuoted, type QuotedValue, quotedFields, quoteValue } from './quote-value';
import { tokensOf } from './stands-in';
import { type Owner, otherOwnerOf, otherSubjectOf } from './whose';

const MOST_NODES = 100;
/** The answers to such a question are firms and products. */
const ASKS_FOR_NAMES =
  /\b(competitors?|alternatives?|vendors?|suppliers?|providers?|manufacturers?|makers?|brands?|companies|apps|software|platforms|tools|vs|versus|who (makes|sells))\b/i;

type Content = Pick<ArrangedNode, 'sentences' | 'values'>;

/** Turns an arrangement's nodes into suggestions, made of the answer's own sentences. */
export class SuggestionMaker {
  /** Every value that the model pointed at. */
  readonly #pointers: FieldReference[] = [];
  readonly #numbered: NumberedAnswer;
  readonly #context: PlanContext;
  readonly #step: StepContext;
  readonly #isByModel: boolean;
  readonly #asksForNames: boolean;
  readonly #slice = new TimeSlice();

  constructor(
    numbered: NumberedAnswer,
    context: PlanContext,
    step: StepContext,
    isByModel: boolean,
    question = '',
  ) {
    this.#numbered = numbered;
    this.#context = context;
    this.#step = step;
    this.#isByModel = isByModel;
    this.#asksForNames = ASKS_FOR_NAMES.test(question);
  }

  async nodes(
    nodes: readonly ArrangedNode[],
    keyPrefix: string,
    parent?: Owner,
  ): Promise<Suggestion[]> {
    const named = nodes
      .slice(0, MOST_NODES)
      .map((node) => ({ ...node, name: shortName(node.name) }))
      .filter(({ name }) => name !== '');
    if (!parent) this.#notePointers(named);
    const names = named.map(({ name }) => name);
    const keys = keysFor(names, keyPrefix);
    const suggestions: Suggestion[] = [];
    for (const [index, node] of named.entries()) {
      if (this.#slice.isOver()) await this.#slice.next();
      const key = keys[index] ?? keyPrefix;
      const owner = { name: node.name, others: names.filter((name) => name !== node.name) };
      const children = await this.nodes(node.children ?? [], key, owner);
      const content = this.#content(node, owner, parent);
      // A node that only groups cited children claims nothing of its own.
      const groupsCited = !content.description && children.some((child) => !child.doubt);
      const isBacked = groupsCited || Boolean(content.sources?.length);
      const doubt = this.#nameDoubt(node.name) ?? (isBacked ? undefined : UNATTRIBUTED);
      const itemType = this.#context.itemTypes.find((type) => type === node.type);
      suggestions.push({
        key,
        name: node.name,
        ...(node.role && { role: node.role }),
        ...content,
        ...(doubt && { doubt }),
        ...(this.#isProper(node.name, parent) && { proper: true }),
        ...(itemType && { extra: { itemType } }),
        ...(children.length > 0 && { children }),
      });
    }
    const last = suggestions.at(-1);
    if (!last || nodes.length <= MOST_NODES) return suggestions;
    const cut = `${nodes.length - MOST_NODES} more were left out after this one. Ask a narrower question for those.`;
    return suggestions.with(-1, { ...last, omissions: [...(last.omissions ?? []), cut] });
  }

  /** What the answer says of a node that exists. Each part has its own source, or its own doubt. */
  subject(name: string, { subject, suggestedNodes }: Arrangement): Suggestion | undefined {
    if (!subject) return undefined;
    const others = suggestedNodes.map((node) => shortName(node.name));
    const notes = this.#numbered
      .all(subject.notes)
      .filter((sentence) => isCited(sentence) && !subject.sentences.includes(sentence.number));
    // The sources of the notes must not seem to vouch for an uncited description.
    const sentences = this.#numbered
      .pick(subject.sentences)
      .filter((sentence) => notes.length === 0 || isCited(sentence))
      .map(({ number }) => number);
    this.#notePointers([subject, ...suggestedNodes]);
    const content = this.#content({ ...subject, sentences }, { name, others });
    const description = content.description ? this.#numbered.all(sentences) : [];
    return {
      ...content,
      key: 'subject',
      name,
      notes: textOf(notes, '\n'),
      sources: uniqueSources([...(content.sources ?? []), ...sourcesOf(notes)]),
      evidence: {
        ...content.evidence,
        ...this.#textEvidence('description', description, name, ' '),
        ...this.#textEvidence('notes', notes, name, '\n'),
      },
      fieldDoubts: {
        ...content.fieldDoubts,
        ...(description.length > 0 &&
          sourcesOf(description).length === 0 && { description: UNATTRIBUTED }),
      },
    };
  }

  #notePointers(nodes: readonly (Content & Pick<ArrangedNode, 'children'>)[]): void {
    for (const { values, children = [] } of nodes) {
      this.#pointers.push(...values);
      this.#notePointers(children);
    }
  }

  /** One sentence often prices several things, so a figure that no value takes is only remarked on. */
  #remarksOn({ field, remark, further = [] }: QuotedValue, { sentence }: FieldReference): string[] {
    const taken = this.#pointers.filter((one) => one.sentence === sentence && one.words.trim());
    const isTaken = (figure: string): boolean =>
      taken.some(({ words }) => [findWords(figure, words), findWords(words, figure)].flat()[0]);
    const warning = furtherWarning(further.filter((figure) => !isTaken(figure)));
    return [remark, warning].flatMap((text) => (text ? `${field.label}: ${text}` : []));
  }

  #withConditions(found: QuotedValue, reference: FieldReference): Conditions {
    const rivals = this.#pointers
      .filter(({ field }) => field === reference.field)
      .map(({ sentence }) => sentence);
    const company = { isOneSubject: false, rivals, today: this.#context.today };
    return withConditions(this.#numbered, found, reference, company);
  }

  #isProper(name: string, parent?: Owner): boolean {
    const [profile, { text }] = [profileOf({ name }), this.#numbered.answer];
    const plain = text.replace(/[*_]/g, '');
    return (
      isProperName(profile, plain) ||
      (this.#asksForNames && !parent && !looksCommon(profile, plain))
    );
  }

  #nameDoubt(name: string): string | undefined {
    const { project = '', path = [], children = [] } = this.#context.place ?? {};
    const spelling = tokensOf(name).join();
    const isInPlan = [project, ...path, ...children].some(
      (one) => tokensOf(one).join() === spelling,
    );
    return isInPlan || !this.#isByModel || this.#numbered.writes(name)
      ? undefined
      : nameDoubt(name);
  }

  #textEvidence(
    key: string,
    sentences: readonly Sentence[],
    question: string,
    separator: string,
  ): Record<string, FieldEvidence> {
    const [first] = sentences;
    const [source] = first?.sources ?? [];
    if (!first || !source) return {};
    const researched = this.#context.today;
    const value = textOf(sentences, separator);
    return { [key]: { value, question, quote: first.text, source, researched } };
  }

  #content(
    { sentences: numbers, values: references }: Content,
    owner: Owner,
    parent?: Owner,
  ): Partial<Suggestion> {
    const { values, omissions } = this.#values(references, owner, parent);
    const fields = quotedFields(values);
    const valueSources = values.flatMap(({ evidence }) => evidence?.source ?? []);
    const picked = this.#numbered.pick(numbers);
    // A node shows its values' sources too, which must not seem to vouch for an uncited description.
    const sentences = valueSources.length > 0 ? picked.filter(isCited) : picked;
    const [other] = sentences.flatMap((one) => otherSubjectOf(this.#numbered, one, owner) ?? []);
    const description = other && this.#isByModel && `Some of this may be about ${other}.`;
    return {
      description: textOf(sentences),
      sources: uniqueSources([...sourcesOf(sentences), ...valueSources]),
      ...fields,
      fieldDoubts: { ...fields.fieldDoubts, ...(description && { description }) },
      ...(values.some(({ isForAll }) => isForAll) && { isPricedForAll: true }),
      ...(omissions.length > 0 && { omissions }),
    };
  }

  #values(
    references: readonly FieldReference[],
    owner: Owner,
    parent?: Owner,
  ): { values: QuotedValue[]; omissions: string[] } {
    const values: QuotedValue[] = [];
    const omissions: string[] = [];
    for (const field of this.#context.fields) {
      const reference = references.find((one) => one.field === field.key && one.words.trim());
      if (!reference) continue;
      const question = `${field.label} of ${owner.name}${parent ? ` (${parent.name})` : ''}`;
      const found = quoteValue(
        this.#numbered,
        reference,
        { ...owner, field, question },
        this.#context,
      );
      if (isQuoted(found)) {
        const doubt = found.doubt ?? this.#parentDoubt(found, reference, parent);
        const { evidence, warning } = this.#withConditions(found, reference);
        values.push({ ...(this.#isByModel ? { ...found, doubt } : asUnread(found)), evidence });
        omissions.push(...this.#remarksOn(found, reference));
        if (warning) omissions.push(`${field.label}: ${warning}`);
      } else {
        omissions.push(`${field.label} was left out. ${found.problem}`);
        this.#step.note(`Dropped: ${question}. ${found.problem}`, reference);
      }
    }
    return { values, omissions };
  }

  /** Two products may each have a "Pro" plan. */
  #parentDoubt(
    { quotation }: QuotedValue,
    reference: FieldReference,
    parent?: Owner,
  ): string | undefined {
    const sentence = this.#numbered.sentence(reference.sentence);
    if (!parent?.others?.length || !sentence || !quotation.marked) return undefined;
    const other = otherOwnerOf(this.#numbered, sentence, quotation.marked, parent);
    return other && `The sentence may give this for ${other}.`;
  }
}
