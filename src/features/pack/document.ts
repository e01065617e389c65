// What stands around the parts: the title block, the contents, and the file.

import type { PackedPlan, PackPart, PackSection } from '../../app/pack-part';
import { isSampleName, isSampleSource } from '../../app/runs/sample-marks';
import { eachOf, type Steps } from '../../common/steps';
import { clip, counted, oneLine } from '../../common/text';
import { prose } from '../../formats/html/blocks';
import { type Html, html, joined } from '../../formats/html/markup';
import { longDay } from '../../text/calendar';
import { isDraft, isDrafted } from '../../tree/drafted';
import { nameOf } from '../../tree/node';
import { DUE_KEY } from '../../tree/patterns';
import { projectOf, rootOf } from '../../tree/tree';
import { sourcesOf } from './packed-plan';
import { SUMMARY } from './parts/summary';
import { STYLES } from './styles';

export interface WrittenPart {
  readonly part: PackPart;
  section: PackSection;
}

export interface PackDocument {
  readonly title: string;
  readonly styles: string;
  readonly body: readonly Html[];
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const LONGEST_RUNNING_TITLE = 70;
const FEWEST_IN_CONTENTS = 3;
const PIECES_AT_ONCE = 500;

/** Every sign is escaped, so that none can end the string or the style sheet. */
function cssString(text: string): string {
  const escaped = (sign: string): string => `\\${sign.codePointAt(0)?.toString(16)} `;
  return `"${text.replace(/[^\w ]/gu, escaped)}"`;
}

function* fictionOf({ tree, rows }: PackedPlan): Steps<string> {
  if (isSampleName(rootOf(tree).name)) {
    return 'This is a sample. The plan, its companies, its prices and its sources are fictional.';
  }
  let citesSample = false;
  yield* eachOf(rows, ({ node }) => {
    citesSample ||= sourcesOf(node).some(isSampleSource);
  });
  return citesSample
    ? 'This plan holds sample research, whose companies, prices and sources are fictional.'
    : '';
}

function* draftNoteOf({ tree, rows }: PackedPlan): Steps<string> {
  let drafts = 0;
  yield* eachOf(rows, ({ node }) => {
    if (node.parent !== null && isDraft(node)) drafts++;
  });
  const root = rootOf(tree);
  const parts = [
    drafts > 0 && counted(drafts, 'row'),
    isDraft(root) && (isDrafted(root, DUE_KEY) ? 'the brief with its deadline' : 'the brief'),
  ].filter(Boolean);
  if (parts.length === 0) return '';
  return `Drafted by a language model and not yet confirmed: ${parts.join(', and ')}. What is marked “draft” has no source, and dates and amounts that follow from it share that doubt.`;
}

function titleBlock({ tree, today }: PackedPlan, warnings: readonly string[]): Html {
  const root = rootOf(tree);
  const facts = joined([`As of ${longDay(today)}`, projectOf(tree).brief?.place], ' · ');
  const banners = warnings.filter(Boolean).map((text) => html`<p class="banner">${text}</p>`);
  return html`<header><h1 dir="auto">${nameOf(root)}</h1><p class="dateline">${facts}</p>${prose(root.description)}${banners}</header>`;
}

function contentsOf(written: readonly WrittenPart[]): Html[] {
  const listed = written.filter(({ part }) => part !== SUMMARY);
  if (listed.length < FEWEST_IN_CONTENTS) return [];
  const items = listed.map(({ part }) => html`<li><a href="#${part.id}">${part.title}</a></li>`);
  return [html`<nav aria-label="Contents"><h2>Contents</h2><ol>${items}</ol></nav>`];
}

export function* packDocumentOf(
  plan: PackedPlan,
  written: readonly WrittenPart[],
): Steps<PackDocument> {
  const fiction = yield* fictionOf(plan);
  const contents = contentsOf(written);
  let body = [titleBlock(plan, [fiction, yield* draftNoteOf(plan)])];
  let number = 0;
  for (const { part, section } of written) {
    if (part !== SUMMARY && number++ === 0) body = body.concat(contents);
    const isNumbered = part !== SUMMARY && contents.length > 0;
    const mark = isNumbered && html`<span class="part-number">${number}</span> `;
    const opening = html`<section id="${part.id}"><h2>${mark}${part.title}</h2>`;
    body = body.concat(opening, section.body, html`</section>`);
    yield;
  }
  const title = nameOf(rootOf(plan.tree));
  const footer = [
    clip(oneLine(title), LONGEST_RUNNING_TITLE),
    longDay(plan.today),
    fiction && 'Holds fictional figures',
  ];
  const running = cssString(footer.filter(Boolean).join(' · '));
  const styles = [
    STYLES,
    ...written.map(({ section }) => section.styles ?? ''),
    `@page { @bottom-left { content: ${running}; } }`,
  ];
  return { title, styles: styles.join('\n'), body };
}

export function* fileOf({ title, styles, body }: PackDocument): Steps<Blob> {
  const head = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${title}</title>
`;
  const encoder = new TextEncoder();
  const parts: BlobPart[] = [head.code, `<style>${styles}</style>\n</head>\n<body>\n<main>\n`];
  for (let from = 0; from < body.length; from += PIECES_AT_ONCE) {
    const lines = body.slice(from, from + PIECES_AT_ONCE).map(({ code }) => code);
    parts.push(encoder.encode(lines.join('\n')), '\n');
    yield;
  }
  return new Blob([...parts, '</main>\n</body>\n</html>\n'], { type: 'text/html' });
}
