import { oneLine } from '../common/text';
import { hostOf } from '../evidence/links';
import { idOfNamedQuote, validityOf } from '../evidence/quotes';
import type { Source } from '../evidence/source';
import type { FieldValue } from '../fields/values';
import { valueText } from '../fields/values';
import { today } from '../text/calendar';
import type { FieldEvidence } from '../tree/node';
import { isWebAddress } from './json/own-keys';

/** For an address that stands in a file by itself or as a link. */
export function sourceAt(url: string, title = ''): Source | undefined {
  if (!isWebAddress(url)) return undefined;
  return { url, title: title || hostOf(url), domain: hostOf(url), retrieved: '' };
}

/** A quote has no link: "Quote from Halden, 2026-12-12 (valid until 2027-01-11)". */
export const quoteLine = (source: Source): string =>
  oneLine(
    source.validUntil ? `${source.title} (${validityOf(source, today(), String)})` : source.title,
  );

const QUOTE_LINE =
  /^(Quote from .{1,200}?, (?:(\d{4}-\d\d-\d\d)|undated))(?: \((?:valid until|expired) (\d{4}-\d\d-\d\d)\))?$/;

/** The quote's text does not come back with it. */
export function readQuoteLine(line: string): Source | undefined {
  const [, title, published, validUntil] = QUOTE_LINE.exec(line.trim()) ?? [];
  if (!title) return undefined;
  const days = { ...(published && { published }), ...(validUntil && { validUntil }) };
  return { url: idOfNamedQuote({ title, validUntil }), title, domain: '', retrieved: '', ...days };
}

export const bracketed = (url: string): string =>
  `<${url.replace(/[\s<>\\]/g, (character) => encodeURIComponent(character))}>`;

/** What follows a source's link: " (reuters.com, retrieved 2026-01-05)". */
export function sourceDetails({ url, domain, published, retrieved }: Source): string {
  const details = [
    isWebAddress(url) && domain === hostOf(url) ? '' : domain || 'publisher unknown',
    published && `published ${published}`,
    retrieved && `retrieved ${retrieved}`,
  ].filter(Boolean);
  return details.length > 0 ? ` (${oneLine(details.join(', '))})` : '';
}

const DETAIL = String.raw`(?:[\w-]+(?:\.[\w-]+)+|publisher unknown|(?:published|retrieved) [\d-]+)`;
const DETAILS = new RegExp(String.raw`^ \((${DETAIL}(?:, ${DETAIL}){0,2})\)`);

/** Takes the details from the start of `text`, and gives back the rest of it. */
export function readSourceDetails(source: Source, text: string): [Source, rest: string] {
  const [whole = '', list] = DETAILS.exec(text) ?? [];
  let read = source;
  for (const detail of list?.split(', ') ?? []) {
    const [word = '', date = ''] = detail.split(' ');
    if (word === 'published' || word === 'retrieved') read = { ...read, [word]: date };
    else read = { ...read, domain: word === 'publisher' ? '' : word };
  }
  return [read, text.slice(whole.length)];
}

const EVIDENCE_LABELS = { question: 'Question', quote: 'Quote', researched: 'Researched' } as const;

const CONDITION = 'Also: ';

/** The lines that follow the source of one value. */
export function evidenceLines(evidence: FieldEvidence): string[] {
  const labelled = Object.entries(EVIDENCE_LABELS).flatMap(([part, label]) => {
    const text = oneLine(evidence[part as keyof typeof EVIDENCE_LABELS]);
    return text ? `${label}: ${text}` : [];
  });
  const conditions = (evidence.conditions ?? []).map((text) => CONDITION + oneLine(text));
  return [`Value: ${oneLine(valueText(evidence.value))}`, ...labelled, ...conditions];
}

/** None when the value was changed in another program: the source never stated the new one. */
export function readEvidence(
  source: Source,
  lines: readonly string[],
  value: FieldValue,
): FieldEvidence | undefined {
  const after = (label: string): string =>
    lines.find((line) => line.startsWith(`${label}: `))?.slice(label.length + 2) ?? '';
  if (after('Value') !== oneLine(valueText(value))) return undefined;
  const conditions = lines
    .filter((line) => line.startsWith(CONDITION))
    .map((line) => line.slice(CONDITION.length));
  return {
    value,
    question: after(EVIDENCE_LABELS.question),
    quote: after(EVIDENCE_LABELS.quote),
    source,
    ...(conditions.length > 0 && { conditions }),
    researched: after(EVIDENCE_LABELS.researched),
  };
}
