import { oneLine } from '../common/text';
import { ADDRESS, LINK, LINK_GROUP } from './links';

export interface Range {
  readonly start: number;
  readonly end: number;
}

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

/** A paragraph, bullet or table row. Its range starts after any bullet sign. */
export interface Block extends Range {
  readonly lineStart: number;
  readonly heading: string | null;
  readonly depth: number;
  /** The column headers, for a table row. */
  readonly headers?: readonly string[];
}

const REFERENCE = String.raw`\d{1,3}(?:\.\d+){0,2}`;
const REFERENCES = `${REFERENCE}(?:[,–-] ?${REFERENCE}){0,20}`;
const ITS_TARGET = String.raw`(?:\(http[^\s)]{0,2000}\))?`;
const NUMBERED = String.raw`\[\[?(?:\^|cite: ?)?${REFERENCES}\]\]?${ITS_TARGET}`;
/** ChatGPT's own markers: in private-use brackets, stripped of them, or with a dagger. */
const LEAKED = [
  String.raw`\ue200[^\ue200\ue201\n]{0,300}\ue201`,
  String.raw`(?:cite)?(?:turn\d+[a-z]+\d+){1,20}`,
  String.raw`【[^【】\n]{0,40}†[^【】\n]{0,80}】`,
].join('|');
const MARKER = new RegExp(` ?(?:${LINK_GROUP}|${NUMBERED}|${LEAKED})`, 'g');
const ANY_LINK = new RegExp(LINK, 'g');
const ANY_ADDRESS = new RegExp(ADDRESS, 'gi');
const EMPHASIS = /(?<!\\)(?:\*{2,3}|`|(?<![\w*])\*(?=\S)|(?<=\S)\*(?![\w*]))/g;
const UNDERSCORES = /(?<![\p{L}\d_\\/])_{1,2}(?=[^\s_])|(?<=[^\s_\\])_{1,2}(?![\p{L}\d_])/gu;

/** Stands in for each character of a citation marker. */
export const HIDDEN = '\ue000';

/** Hides citation markers and the insides of links, so that offsets stay true. */
export function masked(text: string): string {
  return text
    .replace(MARKER, (marker) => HIDDEN.repeat(marker.length))
    .replace(ANY_LINK, (link) => link.replace(/[.!?|。]/g, '_'))
    .replace(ANY_ADDRESS, (address) => address.replace(/[.!?]/g, '_'));
}

/** The words without Markdown and citation markers. "~~" stays, since it takes words back. */
export function plainText(markdown: string): string {
  const text = markdown
    .replace(MARKER, '')
    .replace(ANY_LINK, '$1')
    .replace(/<br ?\/?>/gi, ' ')
    .replace(EMPHASIS, '')
    .replace(UNDERSCORES, '')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1');
  return oneLine(text).replace(/ ([.,])(?= |$)/g, '$1');
}

export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map(plainText);
}

const HEADING = /^ {0,3}#{1,6}(?:\s|$)/;
const BOLD_LINE = /^\*\*[^*]{1,100}(?<![.!。])\*\*:?\s*$/;
const RULE = /^(?:[-*_=][-*_= ]{2,}|```.*|~~~.*)$/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
const PREFIX = /^((?:> ?)*)([ \t]*)((?:[-*+•◦▪–]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?|・)?/;

/** Updates the indents of the open bullets, and gives the depth of a new one. */
function nest(indents: number[], indent: number): number {
  while ((indents.at(-1) ?? -1) >= indent) indents.pop();
  return indents.push(indent) - 1;
}

function headingOf(line: string): string | null {
  if (!HEADING.test(line) && !BOLD_LINE.test(line)) return null;
  return plainText(line.replace(HEADING, '')).replace(/ #{1,6}$|[:：]$/, '');
}

/** Cuts Markdown into blocks. A parser's tokens would not keep the offsets that spans refer to. */
export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  const lines = text.split('\n');
  const indents: number[] = [];
  let heading: string | null = null;
  let headers: string[] | undefined;
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    const [lineStart, end] = [offset, offset + line.length];
    offset = end + 1;
    if (!line.includes('|')) headers = undefined;
    if (line.trim() === '' || RULE.test(line.trim()) || TABLE_RULE.test(line)) continue;
    const title = headingOf(line);
    if (title !== null) {
      heading = title || null;
      indents.length = 0;
    } else if (line.includes('|') && TABLE_RULE.test(lines[index + 1] ?? '')) {
      headers = cellsOf(line);
    } else if (headers || line.startsWith('|')) {
      blocks.push({ lineStart, start: lineStart, end, heading, depth: 0, headers: headers ?? [] });
    } else {
      const [prefix = '', , spaces = '', bullet] = PREFIX.exec(line) ?? [];
      const open = blocks.at(-1);
      const continues = !bullet && !line.startsWith('**') && open?.end === lineStart - 1;
      if (continues && !open.headers) {
        blocks[blocks.length - 1] = { ...open, end };
        continue;
      }
      if (!bullet && !spaces) indents.length = 0;
      const indent = spaces.replaceAll('\t', '    ').length;
      const depth = bullet ? nest(indents, indent) : indents.length;
      blocks.push({ lineStart, start: lineStart + prefix.length, end, heading, depth });
    }
  }
  return blocks;
}
