import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'saxen';
import { TimeSlice } from '../../common/pause';
import { FileError } from '../plan-file';

export type Attributes = ReadonlyMap<string, string>;

/** Element names come in lower case and without their prefix. */
export interface XmlListener {
  open(name: string, getAttributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

const CHUNK_LENGTH = 2 ** 15;
const LESS_THAN = 0x3c;
const ATTRIBUTE = /\s*([^\s="'<>]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/gy;

const decoded = (text: string): string => (text.includes('&') ? decodeHTMLStrict(text) : text);

const localName = (name: string): string => name.slice(name.indexOf(':') + 1).toLowerCase();

function mapOf(parsed: Record<string, string>): Attributes {
  const attributes = new Map<string, string>();
  for (const name in parsed) attributes.set(name, decoded(parsed[name] as string));
  return attributes;
}

/** For what saxen would drop: names beyond ASCII, and spaces around the equals sign. */
function rereadAttributes(tag: string): Attributes | undefined {
  const list = tag.replace(/^<\S+/, '').replace(/\/?>$/, '').trimEnd();
  const found = [...list.matchAll(ATTRIBUTE)];
  const length = found.reduce((sum, [whole]) => sum + whole.length, 0);
  if (length < list.length) return undefined;
  return new Map(
    found.map(([, name = '', double, single = '']) => [name, decoded(double ?? single)]),
  );
}

/** Between two tags, since saxen cannot take up a quoted value that a chunk has cut. */
function chunkEnd(xml: string, start: number): number {
  const nextTag = />\s*<(?=[^"'<>]*(?:>|=\s*["']))/g;
  nextTag.lastIndex = start + CHUNK_LENGTH;
  const match = nextTag.exec(xml);
  return match ? match.index + 1 : xml.length;
}

function* chunksOfText(xml: string): Generator<string> {
  for (let start = 0; start < xml.length; ) {
    const end = chunkEnd(xml, start);
    yield xml.slice(start, end);
    start = end;
  }
}

/** Cuts before a "<", which well-formed XML never has in a value, nor UTF-8 in a character. */
function* chunksOfBytes(xml: Uint8Array): Generator<string> {
  const decoder = new TextDecoder();
  for (let start = 0; start < xml.length; ) {
    const nextTag = xml.indexOf(LESS_THAN, start + CHUNK_LENGTH);
    const end = nextTag < 0 ? xml.length : nextTag;
    yield decoder.decode(xml.subarray(start, end));
    start = end;
  }
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Reads text or UTF-8 without recursion, and lets the page paint between chunks. */
export async function parseXml(xml: string | Uint8Array, listener: XmlListener): Promise<void> {
  const parser = new Parser();
  const slice = new TimeSlice();
  let firstLineOfChunk = 1;
  let warned = 0;

  function fail(cause: string, lineInChunk: number): never {
    const line = firstLineOfChunk + lineInChunk;
    throw new FileError(`The file is damaged or cut short: ${cause} near line ${line} of its XML.`);
  }

  parser.on('error', (error, getContext) => fail(error.message, getContext().line));
  parser.on('warn', () => warned++);
  parser.on('openTag', (name, getAttributes, _decode, _isSelfClosing, getContext) => {
    listener.open(localName(name), () => {
      const before = warned;
      const parsed = getAttributes();
      const attributes = warned === before ? mapOf(parsed) : rereadAttributes(getContext().data);
      return attributes ?? fail('a stray or missing quotation mark', getContext().line);
    });
  });
  parser.on('closeTag', (name) => listener.close?.(localName(name)));
  parser.on('text', (text) => listener.text?.(decoded(text)));
  parser.on('cdata', (text) => listener.text?.(text));

  for (const chunk of typeof xml === 'string' ? chunksOfText(xml) : chunksOfBytes(xml)) {
    parser.write(chunk);
    firstLineOfChunk += countLineEnds(chunk);
    if (slice.isOver()) await slice.next();
  }
  parser.end();
}
