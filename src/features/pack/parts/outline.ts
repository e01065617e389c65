import { optionState } from '../../../app/editing/marks';
import { fieldsByWeight, leftoverFields } from '../../../app/fields/node-fields';
import type { Citing, PackedPlan, PackPart, PackSection } from '../../../app/pack-part';
import { eachOf, type Steps } from '../../../common/steps';
import { addsUp, countedLine, formatTotal, type Total } from '../../../estimate/total';
import { isBlank } from '../../../fields/values';
import { detail, indentStyle, leadIn, prose, rowLabel, table } from '../../../formats/html/blocks';
import { type Content, flattened, type Html, html } from '../../../formats/html/markup';
import { shortDay } from '../../../text/calendar';
import { fieldOf, fieldText, type NodeId, nameOf, type TreeNode } from '../../../tree/node';
import type { FieldDefinition } from '../../../tree/pattern';
import { isLineField } from '../../../tree/patterns';
import { isRisk } from '../../../tree/risk';
import { projectOf, rootOf } from '../../../tree/tree';
import { basisOf } from './money';

const ROW_END = html`</tr>`;
const TAGS = { risk: 'risk', open: 'option', chosen: 'chosen', 'passed-over': 'not chosen' };

/** Also where none of them is in the total. */
const hasPrices = ({ rows, totals }: PackedPlan): boolean =>
  rows.some(({ node }) => totals.lineOf(node));

/** What each row says, in whichever form the outline is set. */
class RowWriter {
  readonly #plan: PackedPlan;
  readonly #cite: Citing;
  readonly #fields: readonly FieldDefinition[];
  /** Rows mostly fill the same few fields, so these are picked once for each list of keys. */
  readonly #byKeys = new Map<string, FieldDefinition[]>();
  readonly #keys: ReadonlySet<string>;

  constructor(plan: PackedPlan, cite: Citing) {
    this.#plan = plan;
    this.#cite = cite;
    this.#fields = fieldsByWeight(projectOf(plan.tree));
    this.#keys = new Set(this.#fields.map(({ key }) => key));
  }

  /** What follows its name on the same line. */
  marks(node: TreeNode): Content {
    const state = isRisk(node) ? 'risk' : optionState(this.#plan.tree, node);
    return [this.#cite.row(node), state !== null && html` <span class="tag">${TAGS[state]}</span>`];
  }

  /** What stands beneath its name. The title block has the top row's description. */
  text(node: TreeNode): Content {
    const fields = this.#filledFields(node);
    const isLong = ({ type }: FieldDefinition): boolean => type === 'textarea';
    const short = fields.filter((field) => !isLong(field)).map((field) => this.#value(node, field));
    return [
      node.parent !== null && prose(node.description),
      detail(basisOf(this.#plan.totals, node), ...short, this.#links(node)),
      fields.filter(isLong).map((field) => html`<p class="prose">${this.#value(node, field)}</p>`),
      node.notes.trim() !== '' &&
        html`<p class="prose"><em>Notes:</em> <bdi>${node.notes.trim()}</bdi></p>`,
    ];
  }

  /** Those that its amount is worked out from are told with the amount. */
  #filledFields(node: TreeNode): FieldDefinition[] {
    const keys = Object.keys(node.fields);
    if (keys.length === 0) return [];
    const { tree, totals } = this.#plan;
    const line = totals.lineOf(node);
    const isWorkedOut = line?.kind === 'product' || line?.kind === 'percent';
    const isTold = (field: FieldDefinition): boolean =>
      field.key === totals.field
        ? line !== undefined &&
          line.kind !== 'misfit' &&
          !node.alternatives &&
          node.children.length === 0
        : isWorkedOut && isLineField(field) && !node.alternatives;
    const hasLeftovers = keys.some((key) => !this.#keys.has(key));
    const defined = this.#definitionsOf(keys);
    const all = hasLeftovers ? [...defined, ...leftoverFields(node, projectOf(tree))] : defined;
    return all.filter((field) => !isBlank(fieldOf(node, field.key)) && !isTold(field));
  }

  #definitionsOf(keys: readonly string[]): FieldDefinition[] {
    const list = keys.join('\n');
    const fields = this.#byKeys.get(list) ?? this.#fields.filter(({ key }) => keys.includes(key));
    this.#byKeys.set(list, fields);
    return fields;
  }

  #value(node: TreeNode, { key, label }: FieldDefinition): Content {
    const { totals, amounts } = this.#plan;
    const line = totals.lineOf(node);
    const priceKey = line && 'key' in line ? line.key : totals.field;
    const mark = line && key === priceKey && !amounts.has(node.id) && '*';
    return html`${label}: <bdi>${fieldText(node, key)}</bdi>${mark}${this.#cite.values(node, [key])}`;
  }

  #links(node: TreeNode): string {
    if (!node.dependencies) return '';
    // A row that was deleted has no number.
    const numbers = node.dependencies.map(({ on }) => this.#plan.numbering.of(on)).filter(Boolean);
    return numbers.length > 0 ? `Depends on ${numbers.join(', ')}` : '';
  }
}

/** Headings and paragraphs, for a plan without amounts or work. */
function* asText(plan: PackedPlan, writer: RowWriter): Steps<Html[]> {
  const topics: Html[] = [];
  yield* eachOf(plan.rows.slice(1), ({ node, depth }) => {
    const text = html`${writer.text(node)}`;
    const name = html`<span class="number">${plan.numbering.of(node.id)}</span> <bdi>${nameOf(node)}</bdi>${writer.marks(node)}`;
    // A heading keeps to what follows it, so one with nothing beneath must not be one.
    const opens = text.code !== '' || node.children.length > 0;
    let heading = html`<p>${name}</p>`;
    if (depth === 1)
      heading = opens ? html`<h3>${name}</h3>` : html`<h3 class="alone">${name}</h3>`;
    else if (opens) heading = html`<h4>${name}</h4>`;
    topics.push(html`<div class="topic"${indentStyle(depth - 1)}>${heading}${text}</div>`);
  });
  return topics;
}

function datesCell({ schedule }: PackedPlan, id: NodeId): Html {
  const dates = schedule.of(id);
  if (!dates) return html`<td></td>`;
  const [first, last] = [shortDay(dates.startDay), shortDay(dates.finishDay)];
  const brief = first.endsWith(last.slice(-5)) ? first.slice(0, -5) : first;
  // The dash itself would make the row's whole text take two bytes a character.
  const start = first !== last && html`<span class="whole">${brief} &ndash;</span> `;
  return html`<td class="figure dates">${start}<span class="whole">${last}</span></td>`;
}

/** "$900 + €300*": each part that is not in the plan's total has its own mark. */
function markedTotal(total: Total, currency: string, isApart: boolean): string {
  const counting = isApart ? undefined : countedLine(total, currency);
  if (counting && total.length === 1) return formatTotal(total);
  return total
    .toSorted((a, b) => Number(Boolean(a.per)) - Number(Boolean(b.per)))
    .map((line) => formatTotal([line]) + (line === counting ? '' : '*'))
    .join(total.every(addsUp) ? ' + ' : ' or ');
}

function* asTable(plan: PackedPlan, cite: Citing, writer: RowWriter): Steps<Html[]> {
  const { totals, numbering, schedule } = plan;
  const showsAmounts = hasPrices(plan);
  const outside = new Set<NodeId | null>();
  const rows: Html[] = [];
  yield* eachOf(plan.rows.slice(1), ({ node, depth }) => {
    const isApart =
      isRisk(node) || outside.has(node.parent) || optionState(plan.tree, node) === 'passed-over';
    if (isApart) outside.add(node.id);
    const isLeaf = node.children.length === 0;
    const shown = markedTotal(totals.of(node.id), totals.currency, isApart);
    const label = rowLabel(numbering.of(node.id), node, depth - 1, [
      writer.marks(node),
      writer.text(node),
    ]);
    const dates = schedule.hasWork && datesCell(plan, node.id);
    const amount = showsAmounts && html`<td class="figure">${shown}${cite.amount(node)}</td>`;
    const kind = isLeaf ? '' : `${depth === 1 ? 'phase' : 'branch'} opens`;
    rows.push(flattened(html`<tr class="${kind}"><td>${label}</td>`, dates, amount, ROW_END));
  });
  const headings = [schedule.hasWork && 'Dates', showsAmounts && 'Amount'].filter(Boolean);
  const columns = [{ heading: 'Row' }, ...headings.map((heading) => ({ heading, isFigure: true }))];
  const basis = leadIn(
    'A branch’s amount includes its rows, and of options only one counts. Each figure is rounded by itself.',
    'An amount marked * is not in the total.',
  );
  return (showsAmounts ? [basis] : []).concat(table(columns, rows, 'outline'));
}

function* write(plan: PackedPlan, cite: Citing): Steps<PackSection> {
  const writer = new RowWriter(plan, cite);
  const root = rootOf(plan.tree);
  const marks = html`${writer.marks(root)}`;
  const ownSources = marks.code !== '' && detail(['On the plan as a whole', marks]);
  const top = html`${ownSources}${writer.text(root)}`;
  const hasColumns = hasPrices(plan) || plan.schedule.hasWork;
  const rows = hasColumns ? yield* asTable(plan, cite, writer) : yield* asText(plan, writer);
  return { body: (top.code ? [top] : []).concat(rows) };
}

export const OUTLINE: PackPart = {
  id: 'outline',
  title: 'Outline',
  hint: 'Every row, with its description and its values.',
  place: 80,
  hasContent: ({ tree }) => tree.size > 1,
  write,
};
