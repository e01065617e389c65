import { readValue } from '../fields/values';
import { type FieldValue, isMoney } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import { readStatus } from './status';

const EXACT_MONEY = /^(-?\d+(?:\.\d+)?(?:e[+-]\d+)?) ([A-Z]{3})(?:\/(.+))?$/;
const READ_BY_TYPE = ['money', 'number', 'date', 'checkbox'];

/** Without rounding or an ambiguous sign, so that it reads back: "1250.5 EUR/mo". */
export function valueText(value: FieldValue): string {
  if (isMoney(value)) return `${value.amount} ${value.currency}${value.per ? `/${value.per}` : ''}`;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return String(value);
}

function readExactMoney(text: string): FieldValue | undefined {
  const [, amount, currency, per] = EXACT_MONEY.exec(text) ?? [];
  return currency ? { amount: Number(amount), currency, ...(per && { per }) } : undefined;
}

/** Text that does not fit the field's type stays text. */
export function readValueText(text: string, field: FieldDefinition, currency: string): FieldValue {
  if (field.key === 'pmStatus') return readStatus(text);
  if (!READ_BY_TYPE.includes(field.type)) return text;
  const exact = field.type === 'money' && readExactMoney(text);
  if (exact) return exact;
  const reading = readValue(text, { type: field.type }, { currency });
  return 'value' in reading ? reading.value : text;
}
