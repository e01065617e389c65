import type { Citing, PackedPlan } from '../../app/pack-part';
import { remembered } from '../../common/remembered';
import { hasDraftQuantity } from '../../estimate/evidence-summary';
import { isGeminiLink, sourceKeyOf } from '../../evidence/links';
import { isExpired } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { type Content, type Html, html, joined } from '../../formats/html/markup';
import { isDraft, isDrafted } from '../../tree/drafted';
import { evidenceOf, type FieldEvidence, nameOf, type TreeNode } from '../../tree/node';
import { PERCENT, QUANTITY, TERM } from '../../tree/patterns';

export interface CitedValue {
  readonly node: TreeNode;
  readonly key: string;
  readonly evidence: FieldEvidence;
}

export interface CitedSource {
  readonly number: number;
  /** As it was met first. */
  readonly source: Source;
  /** Every day on which it was retrieved. */
  readonly retrieved: Set<string>;
  published: string | undefined;
  readonly values: Map<string, CitedValue>;
  /** What it stands behind as a whole, each with the link that it was given. */
  readonly subjects: Map<string, string>;
}

const DRAFT = html` <span class="tag">draft</span>`;
export const DRAFT_QUANTITY = html` <span class="tag">draft quantity</span>`;

const keyOfAddress = remembered((url) =>
  isGeminiLink({ url }) ? undefined : sourceKeyOf({ url }),
);

const pageOf = (source: Source): string => keyOfAddress(source.url) ?? sourceKeyOf(source);

/** Numbers the sources in the order in which they are first cited. */
export class Citations implements Citing {
  readonly #plan: PackedPlan;
  readonly #showsNumbers: boolean;
  readonly #byPage = new Map<string, CitedSource>();

  /** Without a list of sources there are no numbers, but a stale value is still marked. */
  constructor(plan: PackedPlan, showsNumbers: boolean) {
    this.#plan = plan;
    this.#showsNumbers = showsNumbers;
  }

  get sources(): CitedSource[] {
    return [...this.#byPage.values()];
  }

  values(node: TreeNode, keys: readonly string[]): Content {
    const isModels = keys.some((key) => isDrafted(node, key));
    return isModels ? [this.#cited(node, keys), DRAFT] : this.#cited(node, keys);
  }

  #cited(node: TreeNode, keys: readonly string[]): Content {
    if (!node.evidence) return undefined;
    const entries: CitedSource[] = [];
    let isStale = false;
    for (const key of keys) {
      const evidence = evidenceOf(node, key);
      if (!evidence) continue;
      const entry = this.#entryOf(evidence.source);
      entry.values.set(`${node.id} ${key}`, { node, key, evidence });
      entries.push(entry);
      isStale ||= this.#plan.isStale(evidence);
    }
    const hasExpired = entries.some(({ source }) => isExpired(source, this.#plan.today));
    return [
      this.#marks(entries),
      isStale && html` <span class="tag">stale</span>`,
      hasExpired && html` <span class="tag">expired</span>`,
    ];
  }

  amount(node: TreeNode): Content {
    const { totals } = this.#plan;
    const line = (node.evidence ?? node.drafted) && totals.lineOf(node);
    if (!line) return undefined;
    if ('key' in line) {
      const marks = this.#cited(node, [QUANTITY.key, TERM.key, line.key]);
      return [marks, hasDraftQuantity(totals, node) && DRAFT_QUANTITY];
    }
    return this.values(node, [line.kind === 'percent' ? PERCENT.key : totals.field]);
  }

  row(node: TreeNode): Content {
    return isDraft(node) ? [this.#ownPages(node), DRAFT] : this.#ownPages(node);
  }

  /** A page that came with a value and no text is cited by that value, and only while it stands. */
  #ownPages(node: TreeNode): Content {
    if (node.sources.length === 0) return undefined;
    const evidence = node.description.trim() ? [] : Object.values(node.evidence ?? {});
    const ofValues = new Set(evidence.map(({ source }) => pageOf(source)));
    const own = node.sources.filter((source) => !ofValues.has(pageOf(source)));
    return this.pages(own, `${this.#plan.numbering.of(node.id)} ${nameOf(node)}`.trim());
  }

  pages(sources: readonly Source[], subject: string): Content {
    const entries = sources.map((source) => {
      const entry = this.#entryOf(source);
      entry.subjects.set(subject, source.url);
      return entry;
    });
    return this.#marks(entries);
  }

  #entryOf(source: Source): CitedSource {
    const page = pageOf(source);
    const entry = this.#byPage.get(page) ?? {
      number: this.#byPage.size + 1,
      source,
      retrieved: new Set(),
      published: undefined,
      values: new Map(),
      subjects: new Map(),
    };
    this.#byPage.set(page, entry);
    if (source.retrieved) entry.retrieved.add(source.retrieved);
    entry.published ??= source.published;
    return entry;
  }

  #marks(entries: readonly CitedSource[]): Html | undefined {
    if (!this.#showsNumbers || entries.length === 0) return undefined;
    const numbers = [...new Set(entries.map(({ number }) => number))].sort((a, b) => a - b);
    const links = numbers.map((number) => html`<a href="#source-${number}">${number}</a>`);
    return html`<span class="cite">&nbsp;[${joined(links, ', ')}]</span>`;
  }
}
