import { firstRows, guessDelimiter } from './table/csv';
import { headerScore } from './table/header';
import { isFilled } from './table/sheet';

export type LineFormat = 'markdown' | 'table' | 'indented';

const SAMPLE_LENGTH = 20_000;
const LIST_LINE = /^(?:[-*+]|\d+[.)])(?: |$)/;

function hasKnownHeaders(text: string): boolean {
  const rows = firstRows(text, guessDelimiter(text)).slice(0, 10);
  return rows.some((row) => headerScore(row) >= Math.max(2, row.filter(isFilled).length / 2));
}

/** For text whose file name says nothing, and for pastes. */
export function detectLineFormat(text: string): LineFormat {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const lines = sample.split('\n').filter((line) => line.trim() !== '');
  const withCells = lines.filter((line) =>
    line
      .trim()
      .replace(/^(?:[-*+•]|\d+[.)])\t/, '')
      .includes('\t'),
  );
  if (withCells.length > 0 && withCells.length >= lines.length / 3) return 'table';
  const unindented = lines.filter((line) => !/^\s|^\[\^/.test(line)).slice(0, 100);
  const isList = unindented.length > 0 && unindented.every((line) => LIST_LINE.test(line));
  if (isList || /^#{1,6} |^={3,}$/m.test(sample)) return 'markdown';
  return hasKnownHeaders(sample) ? 'table' : 'indented';
}

export const looksLikeJson = (start: string): boolean =>
  /^(?:\{\s*["}]|\[\s*(?:[{"]|\[\s*[[{"\d]|\]\s*$|-?[\d.]+\s*,))/.test(start);

export const looksLikeXml = (start: string): boolean =>
  /^<(?:\?xml|!doctype|(?:opml|map|html|svg|rss)[\s>])/i.test(
    start.replace(/^<!--[\s\S]*?-->\s*/, ''),
  );
