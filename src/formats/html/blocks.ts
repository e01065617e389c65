// What the parts of a document are made of.
import { type NodeContent, nameOf } from '../../tree/node';
import { type Content, type Html, html, joined } from './markup';

/** Deeper rows keep their numbers, and are set in no further. */
const DEEPEST_INDENT = 6;

const MOST_ROWS_KEPT_WHOLE = 8;

export interface Column {
  readonly heading: Content;
  /** Set right, and on one line. */
  readonly isFigure?: boolean;
}

/** In pieces, since a table may be too long to join in one task. */
export function table(columns: readonly Column[], rows: readonly Html[], kind = ''): Html[] {
  const headings = columns.map(
    ({ heading, isFigure }) =>
      html`<th scope="col"${isFigure && html` class="figure"`}>${heading}</th>`,
  );
  const classes = rows.length <= MOST_ROWS_KEPT_WHOLE ? `${kind} short` : kind;
  const opening = html`<table class="${classes.trim()}"><thead><tr>${headings}</tr></thead><tbody>`;
  return [opening].concat(rows, html`</tbody></table>`);
}

export const figureCell = (content: Content): Html => html`<td class="figure">${content}</td>`;

/** In a table of the kind "stacked", it carries its heading along on a phone. */
export const labelledCell = (label: string, content: Content): Html =>
  html`<td class="figure" data-label="${label}">${content}</td>`;

/** Small print on a line of its own, or nothing. */
export function detail(...facts: readonly Content[]): Html | undefined {
  const line = joined(facts, ' · ');
  return line && html`<div class="detail">${line}</div>`;
}

/** An attribute for a tag. */
export const indentStyle = (level: number): Content =>
  level > 0 && html` style="--level:${Math.min(level, DEEPEST_INDENT)}"`;

/** A row's number and name, set in by its level, with more beneath the name. */
export function rowLabel(
  number: string,
  node: Pick<NodeContent, 'name'>,
  indent: number = 0,
  more?: Content,
): Html {
  return html`<div class="label"${indentStyle(indent)}><span class="number">${number}</span> <div><bdi class="name">${nameOf(node)}</bdi>${more}</div></div>`;
}

/** Sentences as one paragraph, or nothing. */
export function paragraph(...sentences: readonly Content[]): Html[] {
  const text = joined(sentences, ' ');
  return text ? [html`<p>${text}</p>`] : [];
}

/** Sentences that stay on the page of the table that they explain. */
export const leadIn = (...sentences: readonly Content[]): Html =>
  html`<p class="lead-in">${joined(sentences, ' ')}</p>`;

/** What a reader must know beside the figures, or nothing. */
export function remarks(items: readonly Content[]): Html[] {
  const said = items.filter(Boolean).map((item) => html`<li>${item}</li>`);
  return said.length > 0 ? [html`<ul class="remarks">${said}</ul>`] : [];
}

/** A user's own text, with its line breaks. */
export const prose = (text: string): Html | undefined =>
  text.trim() ? html`<p class="prose" dir="auto">${text.trim()}</p>` : undefined;
