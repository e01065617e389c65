// Columns that each hold the costs of one stretch of time.
import { findDates } from '../../text/dates';
import { fold } from '../../text/fold';

const PART =
  'q|t|y|yr|m|w|wk|wp|h|s|quarter|year|month|week|day|term|phase|stage|period|semester|sprint|jahr|monat|quartal|ano|annee|anno|mes|mois|trimestre|jaar|ar|rok|год|квартал|年目?|月';
const NUMBERED = new RegExp(`^(?:(?:${PART}) ?\\d\\d?|\\d\\d?\\.? ?(?:${PART}))$`, 'u');

const bare = (header: string): string => header.replace(/\(.{0,200}\)/, '').trim();

export function yearIn(header: string): number | undefined {
  const year = /(?<=(?<!\d)20|\bFY ?['’]?)\d\d(?!\d)/.exec(
    header.replace(/FY ?20(?=\d\d)/, '20'),
  )?.[0];
  return year ? 2000 + Number(year) : undefined;
}

function isMonth(header: string): boolean {
  const text = /\d/.test(header) ? header : `${header} 2000`;
  return findDates(text).some(({ start, precision }) => start === 0 && precision !== 'year');
}

/**
 * 'parts' for months, quarters and a project's numbered years, which add up. 'years' for calendar
 * years with nothing else in their headers, which may as well be one budget after another.
 */
export function periodsOf(headers: readonly string[]): 'parts' | 'years' | undefined {
  const texts = headers.map(bare);
  const wordings = new Set(texts.map((text) => fold(text).replace(/\d+/g, '')));
  const isNumbered = wordings.size === 1 && texts.every((text) => NUMBERED.test(fold(text)));
  if (isNumbered || texts.every(isMonth)) return 'parts';
  return wordings.size === 1 &&
    texts.every((text) => /^(?:FY ?)?20\d\d(?:[/–-]\d{2,4})?$/.test(text))
    ? 'years'
    : undefined;
}
