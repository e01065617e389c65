import type { PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import { addTo } from '../../../common/records';
import { eachOf, type Steps } from '../../../common/steps';
import { counted, grouped } from '../../../common/text';
import { isGeminiLink, isWebUrl, lastingAddressOf, publisherOf } from '../../../evidence/links';
import { isQuote, validityOf } from '../../../evidence/quotes';
import { shownValueIn } from '../../../fields/values';
import { detail, leadIn } from '../../../formats/html/blocks';
import { type Content, type Html, html, joined } from '../../../formats/html/markup';
import { longDay, today } from '../../../text/calendar';
import { evidenceOf, type FieldEvidence, nameOf, type TreeNode } from '../../../tree/node';
import { fieldsOf } from '../../../tree/patterns';
import { projectOf } from '../../../tree/tree';
import type { CitedSource, CitedValue } from '../citations';

/** Of the rows that cite one page or sentence. Each still carries the number. */
const MOST_NAMED = 8;

const link = (url: string, text: Content): Content =>
  isWebUrl(url) ? html`<a href="${url.trim()}" rel="noopener noreferrer">${text}</a>` : text;

function sentenceOf({ quote, marked }: FieldEvidence): Content {
  if (!quote) return undefined;
  if (!marked || marked.end <= marked.start) return html`<div dir="auto">“${quote}”</div>`;
  const { start, end } = marked;
  return html`<div dir="auto">“${quote.slice(0, start)}<mark>${quote.slice(start, end)}</mark>${quote.slice(end)}”</div>`;
}

/** Each sentence once, with the values that were read from it. */
function* quotationsOf(
  plan: PackedPlan,
  { source, values }: CitedSource,
  labels: ReadonlyMap<string, string>,
): Steps<Html[]> {
  const bySentence = new Map<string, [CitedValue, ...CitedValue[]]>();
  yield* eachOf(values.values(), (value) => {
    const key = `${value.evidence.researched} ${value.evidence.quote}`;
    addTo(bySentence, key, value);
  });
  const quotations: Html[] = [];
  yield* eachOf(bySentence.values(), (same) => {
    const [{ evidence }] = same;
    const uses = same.slice(0, MOST_NAMED).map(({ node, key, evidence: { value } }) => {
      const row = `${plan.numbering.of(node.id)} ${nameOf(node)}`;
      return html`<bdi>${row}</bdi>, ${labels.get(key) ?? key}: ${shownValueIn(value, plan.totals.currency)}`;
    });
    const passages = new Set(same.flatMap(({ evidence: { passage } }) => passage ?? []));
    const hasOwnLink = isGeminiLink(source) && evidence.source.url !== source.url;
    const day =
      !isQuote(source) && evidence.researched && `researched ${longDay(evidence.researched)}`;
    const conditions = new Set(same.flatMap(({ evidence: { conditions = [] } }) => conditions));
    const more = [
      [...conditions].map((text) => html`<div dir="auto">“${text}”</div>`),
      detail(
        ...uses,
        same.length > MOST_NAMED && `and ${grouped(same.length - MOST_NAMED)} more`,
        hasOwnLink ? link(evidence.source.url, day) : day,
        plan.isStale(evidence) && 'stale',
      ),
      [...passages].map((passage) => detail(`Confirmed on the page, which says “${passage}”`)),
    ];
    quotations.push(html`<blockquote>${sentenceOf(evidence)}${more}</blockquote>`);
  });
  return quotations;
}

function headOf({ number, source, retrieved, published, subjects }: CitedSource): Html {
  const publisher = publisherOf(source);
  const title = source.title || publisher || source.url;
  const days = [...retrieved].sort().map(longDay);
  const facts = detail(
    publisher !== title && publisher,
    published && `published ${longDay(published)}`,
    days.length > 0 && `retrieved ${days.join(', ')}`,
  );
  const address = isGeminiLink(source)
    ? `${lastingAddressOf(source) || 'Publisher unknown'}, found through Google Search. Its link expires.`
    : link(source.url, source.url);
  const names = [...subjects]
    .slice(0, MOST_NAMED)
    .map(([name, url]) => (isGeminiLink(source) && url !== source.url ? link(url, name) : name));
  const named = joined(names, '; ');
  const others =
    subjects.size > MOST_NAMED ? `, and ${grouped(subjects.size - MOST_NAMED)} more` : '';
  const uses = detail(named && html`Cited for ${named}${others}`);
  const name = isGeminiLink(source) ? link(source.url, title) : title;
  const about = isQuote(source) ? detail(validityOf(source, today())) : [facts, detail(address)];
  return html`<div class="source-head"><span class="number">[${number}]</span><bdi>${name}</bdi>${about}${uses}</div>`;
}

/** Only what the other parts cited. */
export function* sourceList(plan: PackedPlan, cited: readonly CitedSource[]): Steps<PackSection> {
  if (cited.length === 0) return { body: [] };
  const labels = new Map(fieldsOf(projectOf(plan.tree)).map(({ key, label }) => [key, label]));
  const body: Html[] = [];
  if (cited.some(({ source }) => isQuote(source))) {
    body.push(leadIn('The sentences of a quote are the vendor’s own.'));
  }
  if (cited.some(({ source, values }) => values.size > 0 && !isQuote(source))) {
    body.push(
      leadIn(
        'Each sentence under a web page is from a research answer, whose provider attributed it to that page. It is the page’s own wording only where that is said.',
        `“Stale” means researched more than ${counted(plan.staleAfterDays, 'day')} ago.`,
      ),
    );
  }
  body.push(html`<ol class="sources">`);
  for (const entry of cited) {
    body.push(html`<li id="source-${entry.number}">${headOf(entry)}`);
    for (const quotation of yield* quotationsOf(plan, entry, labels)) body.push(quotation);
    body.push(html`</li>`);
    yield;
  }
  body.push(html`</ol>`);
  return { body };
}

const isSourced = (node: TreeNode): boolean =>
  node.sources.length > 0 || Object.keys(node.evidence ?? {}).some((key) => evidenceOf(node, key));

export const SOURCES: PackPart = {
  id: 'sources',
  title: 'Sources',
  hint: 'Numbered, with their sentences and dates. Only those that the ticked parts cite.',
  place: 90,
  hasContent: ({ tree, rows }) =>
    rows.some(({ node }) => isSourced(node)) ||
    Object.values(projectOf(tree).rates ?? {}).some(({ source }) => source),
  *write() {
    // The list follows once every part has cited its own.
    yield;
    return { body: [] };
  },
};
