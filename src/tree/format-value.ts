import { type FieldValue, isMoney, type Money } from './node';
import type { Total, TotalLine } from './totals';

const formats = new Map<string, Intl.NumberFormat>();

function formatAmount(amount: number, currency: string): string {
  if (!/^[A-Z]{3}$/.test(currency)) return `${amount.toLocaleString('en')} ${currency}`;
  const digits = Number.isInteger(amount) ? 0 : 2;
  const key = `${currency}${digits}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: 4,
    });
  formats.set(key, format);
  return format.format(amount);
}

export function formatMoney({ amount, currency, per }: Money): string {
  return `${formatAmount(amount, currency)}${per ? `/${per}` : ''}`;
}

export function formatValue(value: FieldValue | undefined): string {
  if (isMoney(value)) return formatMoney(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return String(value ?? '');
}

function formatLine({ min, max, currency, per }: TotalLine): string {
  const highest = formatMoney({ amount: max, currency, per });
  return min === max ? highest : `${formatAmount(min, currency)}–${highest}`;
}

/** One-off amounts first, then rates: "$1,200 + €300–€450 + $10/user/mo". */
export function formatTotal(total: Total): string {
  const oneOff = total.filter((line) => !line.per);
  const rates = total.filter((line) => line.per);
  return [...oneOff, ...rates].map(formatLine).join(' + ');
}
