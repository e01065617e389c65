import type { Source } from '../../evidence/source';
import { readSourceDetails, sourceAt } from '../citations';
import { unescapeText } from './inline';

export interface Footnote {
  readonly source: Source | undefined;
  /** What it says besides its source. */
  readonly lines: readonly string[];
}

const LINK = /^\[((?:\\.|[^\\\]])*)\]\((?:<([^<>]*)>|((?:[^\s()]|\([^\s()]*\))+))\)/;
const ADDRESS = /<?(https?:\/\/[^\s<>]*[^\s<>.,;:)\]])>?/;
const MAX_LINK_LENGTH = 10_000;

function readFirstLine(line: string): [Source | undefined, rest: string] {
  if (line.length > MAX_LINK_LENGTH) return [undefined, line];
  const [link = '', title = '', bracketed, bare = ''] = LINK.exec(line) ?? [];
  const linked = sourceAt(bracketed ?? bare, unescapeText(title));
  if (linked) return readSourceDetails(linked, line.slice(link.length));
  const [address = '', url = ''] = ADDRESS.exec(line) ?? [];
  const words = line.replace(address, '').replace(/\(\)/, '');
  const source = sourceAt(
    url,
    unescapeText(words).replace(/^[\s,.:–—-]{1,5}|[\s,.:–—-]{1,5}$/g, ''),
  );
  return [source, source ? '' : line];
}

export function readFootnote([first = '', ...others]: readonly string[]): Footnote {
  const [source, rest] = readFirstLine(first);
  const lines = [rest.trim(), ...others].filter((line) => /[^.\s]/.test(line));
  return { source, lines: lines.map(unescapeText) };
}
