import { unsupportedFigures } from '../../evidence/figures';
import { withoutLinks } from '../../evidence/links';
import type { Source } from '../../evidence/source';
import type { Suggestion } from '../../merge/proposal';
import type { StepContext } from '../../research/context';
import type { Finding } from '../../research/report';
import type { FieldEvidence, FieldValue } from '../../tree/node';
import { checkValue } from './check-value';
import type { Digest, DigestNode } from './digest';
import type { Attribution, Ledger } from './ledger';
import { clip, type PlanContext } from './plan-context';
import { openingOf } from './split-prose';

const LONGEST_NAME = 120;
const MOST_ENTRIES = 60;

/** A model's words without the addresses and [1] markers that it may have copied or made up. */
export function cleaned(text: string): string {
  return withoutLinks(text)
    .replace(/ ?\[\d+(, ?\d+)*\]/g, '')
    .trim();
}

export function uniqueSources(sources: readonly Source[]): Source[] {
  return [...new Map(sources.map((source) => [source.url, source])).values()];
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
    if (summary && missing.length === 0) return summary;
    if (summary)
      this.#step.note(
        `The summary was replaced: no cited passage holds ${missing.join(', ')}.`,
        summary,
      );
    return openingOf(usable.map(({ claim }) => claim));
  }

  findings(findings: Digest['findings']): Finding[] {
    return findings.slice(0, MOST_ENTRIES).flatMap((finding) => {
      const topic = clip(cleaned(finding.topic), LONGEST_NAME);
      const detail = cleaned(finding.detail);
      if (!detail) return [];
      const { sources, doubt } = this.#ledger.attribute(
        `${topic.replace(/…$/, '')}: ${detail}`,
        finding.sources,
      );
      if (doubt) this.#step.note(`Flagged "${topic}". ${doubt}`);
      return [{ topic, detail, sources, doubt, stepId: this.#step.id }];
    });
  }

  nodes(nodes: readonly DigestNode[], keyPrefix: string, parent?: string): Suggestion[] {
    const named = nodes
      .slice(0, MOST_ENTRIES)
      .map((node) => ({ ...node, name: clip(cleaned(node.name), LONGEST_NAME) }))
      .filter(({ name }) => name !== '');
    return named.map((node, index) => {
      const key = `${keyPrefix}.${index}`;
      const rivals = named.filter((other) => other !== node).map(({ name }) => name);
      const children = this.nodes(node.children ?? [], key, node.name);
      const suggestion = this.#node(node, { key, rivals, parent });
      if (children.length === 0) return suggestion;
      // A node that only groups cited children claims nothing of its own.
      const groupsCited = !suggestion.description && children.some((child) => !child.doubt);
      return { ...suggestion, children, doubt: groupsCited ? undefined : suggestion.doubt };
    });
  }

  #node(node: DigestNode, place: { key: string; rivals?: string[]; parent?: string }): Suggestion {
    const { name, type } = node;
    const description = cleaned(node.description);
    const wholeName = name.replace(/\S*…$/, '');
    const whole = this.#ledger.attribute(`${wholeName}: ${description}`, node.sources);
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
  subject(name: string, found: NonNullable<Digest['subject']>): Suggestion {
    const values = this.#values({ ...found, name }, {});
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

  #values(
    node: DigestNode,
    { rivals, parent }: { rivals?: string[]; parent?: string },
  ): CheckedFields {
    const fields: Record<string, FieldValue> = {};
    const evidence: Record<string, FieldEvidence> = {};
    const fieldDoubts: Record<string, string> = {};
    for (const field of this.#context.fields) {
      const text = String(node.fields[field.key] ?? '');
      const question = `${field.label} of ${node.name}${parent ? ` (${parent})` : ''}`;
      const stated = { field, text, subject: node.name, rivals, numbers: node.sources, question };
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
