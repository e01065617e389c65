import { TimeSlice } from '../../common/pause';
import { clip } from '../../common/text';
import { unsupportedFigures } from '../../evidence/figures';
import type { Suggestion } from '../../merge/proposal';
import type { StepContext } from '../../research/context';
import type { Finding } from '../../research/report';
import type { FieldEvidence, FieldValue } from '../../tree/node';
import { checkValue } from './check-value';
import type { Digest, DigestNode } from './digest';
import { uniqueSources } from './findings';
import { type Attribution, type Ledger, misplacedDoubt, nameDoubt } from './ledger';
import { cleaned, keysFor } from './names';
import type { PlanContext } from './plan-context';
import { openingOf } from './split-prose';
import { type Passage, Subjects } from './subjects';

const LONGEST_NAME = 120;
const MOST_ENTRIES = 60;
/** Shares of a text's terms that the answer must hold: of a summary, and of a renamed thing. */
const SUMS_UP = 0.25;
const DESCRIBES = 0.5;

/** Where a node stands in a digest. */
interface Place {
  readonly key: string;
  readonly parent?: string;
  /** What the answer says of it, and not of its siblings or of its parent's. */
  readonly passages: readonly Passage[];
}

/** A sentence that is quoted whole keeps its clauses about other things in their place. */
function supportIn({ entry, text, isOwn }: Passage, statement: string): string {
  const { claim, titles } = entry;
  const afterLead = claim.text.slice(claim.lead?.length).replace(/^[\s:：–—-]+/, '');
  return `${titles}\n${isOwn && statement.includes(afterLead) ? claim.text : text}`;
}

interface CheckedFields {
  fields: Record<string, FieldValue>;
  evidence: Record<string, FieldEvidence>;
  fieldDoubts: Record<string, string>;
}

/** Holds a digest against the ledger of the answer that it was made from. */
export class DigestCheck {
  readonly #ledger: Ledger;
  readonly #context: PlanContext;
  readonly #step: StepContext;
  readonly #slice = new TimeSlice();

  constructor(ledger: Ledger, context: PlanContext, step: StepContext) {
    this.#ledger = ledger;
    this.#context = context;
    this.#step = step;
  }

  /** A summary with a figure that no cited passage holds gives way to the answer's own opening. */
  summary(text: string): string {
    const { entries, answer } = this.#ledger;
    const isSourced = answer.sources.length > 0;
    const usable = entries.filter(
      ({ cited, claim }) => !isSourced || cited || !/\d/.test(claim.text),
    );
    const support = usable.map(({ claim, cited }) => `${claim.lead ?? ''}\n${cited || claim.text}`);
    const summary = cleaned(text);
    const missing = unsupportedFigures(summary, support.join('\n'));
    const isOnTopic =
      this.#ledger.familiarity(summary) >= SUMS_UP || this.#ledger.isTranslation(summary);
    if (isOnTopic && missing.length === 0) return summary;
    if (missing.length > 0)
      this.#step.note(
        `The summary was replaced: no cited passage holds ${missing.join(', ')}.`,
        summary,
      );
    return openingOf(usable.map(({ claim }) => claim));
  }

  async findings({ findings, suggestedNodes }: Digest): Promise<Finding[]> {
    const subjects = new Subjects(
      this.#ledger,
      suggestedNodes.map(({ name }) => name),
    );
    const checked = await this.#each(findings.slice(0, MOST_ENTRIES), (finding) => {
      const topic = clip(cleaned(finding.topic), LONGEST_NAME);
      const detail = cleaned(finding.detail);
      if (!detail) return [];
      const statement = `${topic.replace(/\S*…$/, '')}: ${detail}`;
      const { sources, doubt } = this.#attribute(statement, finding.sources, subjects);
      if (doubt) this.#step.note(`Flagged "${topic}". ${doubt}`);
      return [{ topic, detail, sources, doubt, stepId: this.#step.id }];
    });
    return checked.flat();
  }

  /** Checking a long answer takes too long for one task. */
  async #each<Item, Result>(
    items: readonly Item[],
    check: (item: Item, index: number) => Result | Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const [index, item] of items.entries()) {
      if (this.#slice.isOver()) await this.#slice.next();
      results.push(await check(item, index));
    }
    return results;
  }

  /** As the ledger does. A statement about one thing must also not borrow another's figures. */
  #attribute(statement: string, numbers: readonly number[], subjects: Subjects): Attribution {
    const attribution = this.#ledger.attribute(statement, numbers);
    const [name, another] = subjects.namedIn(statement);
    if (attribution.doubt || name === undefined || another !== undefined) return attribution;
    const passages = subjects.passagesOf(name);
    if (!passages.some(({ isOwn }) => isOwn)) return attribution;
    const support = passages.map((passage) => supportIn(passage, statement)).join('\n');
    const borrowed = unsupportedFigures(statement, support);
    return borrowed.length > 0 ? { sources: [], doubt: misplacedDoubt(borrowed) } : attribution;
  }

  async nodes(
    nodes: readonly DigestNode[],
    keyPrefix: string,
    above?: Place,
  ): Promise<Suggestion[]> {
    const named = nodes
      .slice(0, MOST_ENTRIES)
      .map((node) => ({ ...node, name: clip(cleaned(node.name), LONGEST_NAME) }))
      .filter(({ name }) => name !== '');
    if (named.length === 0) return [];
    const names = named.map(({ name }) => name);
    const subjects = new Subjects(this.#ledger, names);
    const keys = keysFor(names, keyPrefix);
    // Two products may each have a "Pro" plan.
    const parents = above?.passages.filter(({ isOwn }) => isOwn).map(({ entry }) => entry) ?? [];
    return this.#each(named, async (node, index) => {
      const key = keys[index] ?? keyPrefix;
      const all = subjects.passagesOf(node.name);
      const underParent = all.filter(({ entry, isOwn }) => isOwn && parents.includes(entry));
      const passages = underParent.length > 0 ? underParent : all;
      const children = await this.nodes(node.children ?? [], key, {
        key,
        passages,
        parent: node.name,
      });
      const suggestion = this.#node(node, { key, passages, parent: above?.parent }, subjects);
      if (children.length === 0) return suggestion;
      // A node that only groups cited children claims nothing of its own.
      const groupsCited = !suggestion.description && children.some((child) => !child.doubt);
      return { ...suggestion, children, doubt: groupsCited ? undefined : suggestion.doubt };
    });
  }

  /** A proper name that the answer never writes, on a node that is priced or says little else. */
  #isInvented({ name, description, fields }: DigestNode): boolean {
    const [firstWord = ''] = name.split(' ');
    const isProperName = /^\p{Lu}/u.test(name) && !/ \p{Ll}/u.test(name);
    if (!isProperName || this.#ledger.familiarity(firstWord) > 0) return false;
    if (this.#ledger.isTranslation(`${name} ${description}`)) return false;
    const isPriced = Boolean(fields[this.#context.totalField] || fields.vendor);
    return isPriced || this.#ledger.familiarity(description) < DESCRIBES;
  }

  #node(node: DigestNode, place: Place, subjects: Subjects): Suggestion {
    const { name, type } = node;
    const description = cleaned(node.description);
    const wholeName = name.replace(/\S*…$/, '');
    if (this.#isInvented(node)) {
      const values = this.#values(node, { ...place, passages: [] });
      return { key: place.key, name, description, sources: [], ...values, doubt: nameDoubt(name) };
    }
    const whole = this.#attribute(`${wholeName}: ${description}`, node.sources, subjects);
    const byName = whole.doubt ? this.#ledger.attribute(wholeName, node.sources) : whole;
    const values = this.#values(node, place);
    if (description && whole.doubt && !byName.doubt) values.fieldDoubts.description = whole.doubt;
    const quoted = Object.values(values.evidence).map(({ source }) => source);
    const sources = uniqueSources([...byName.sources, ...quoted]);
    const isKnownType = typeof type === 'string' && this.#context.itemTypes.includes(type);
    return {
      key: place.key,
      name,
      description,
      sources,
      ...values,
      ...(byName.doubt && { doubt: byName.doubt }),
      ...(isKnownType && { extra: { itemType: type } }),
    };
  }

  /** What the answer says of a node that exists. Each value has its own source, or its own doubt. */
  subject(name: string, { subject: found, suggestedNodes }: Digest): Suggestion | undefined {
    if (!found) return undefined;
    const subjects = new Subjects(this.#ledger, [name, ...suggestedNodes.map((node) => node.name)]);
    const values = this.#values({ ...found, name }, { passages: subjects.passagesOf(name) });
    const attribute = (text: string): Attribution => this.#ledger.attribute(text, found.sources);
    const description = cleaned(found.description);
    const lines = cleaned(found.notes).split('\n').filter(Boolean);
    const citedLines = lines.filter((line) => !attribute(line).doubt);
    const texts = { description: description ? [description] : [], notes: citedLines };
    const sources = Object.values(values.evidence).map(({ source }) => source);
    for (const [key, parts] of Object.entries(texts)) {
      const attributions = parts.map(attribute);
      const { sources: [source] = [], quote = '', doubt } = attributions[0] ?? {};
      sources.push(...attributions.flatMap((attribution) => attribution.sources));
      if (doubt) values.fieldDoubts[key] = doubt;
      if (!source) continue;
      const researched = this.#context.today;
      values.evidence[key] = { value: parts.join('\n'), question: name, quote, source, researched };
    }
    const notes = citedLines.join('\n');
    return { key: 'subject', name, description, notes, sources: uniqueSources(sources), ...values };
  }

  #values(node: DigestNode, { passages, parent }: Omit<Place, 'key'>): CheckedFields {
    const fields: Record<string, FieldValue> = {};
    const evidence: Record<string, FieldEvidence> = {};
    const fieldDoubts: Record<string, string> = {};
    for (const field of this.#context.fields) {
      const text = String(node.fields[field.key] ?? '');
      const question = `${field.label} of ${node.name}${parent ? ` (${parent})` : ''}`;
      const stated = { field, text, passages, numbers: node.sources, question };
      const checked = checkValue(this.#ledger, stated, this.#context);
      if (!checked) continue;
      if ('unreadable' in checked) {
        this.#step.note(`Dropped: ${question}. ${checked.unreadable}`);
        continue;
      }
      fields[field.key] = checked.value;
      if ('evidence' in checked) evidence[field.key] = checked.evidence;
      else fieldDoubts[field.key] = checked.doubt;
    }
    return { fields, evidence, fieldDoubts };
  }
}
