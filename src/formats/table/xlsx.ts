import { tidy } from '../../text/arithmetic';
import { PERCENT } from '../../tree/patterns';
import { FileError } from '../plan-file';
import { eachInSlices } from '../slices';
import { HEADERS, headerScore } from './header';
import { type Cell, isFilled, type Row, type Sheet } from './sheet';
import { CONTINUED } from './write-xlsx';
import { readLooks, type SheetLooks } from './xlsx-looks';

function readCell(value: unknown, currency: string | undefined): Cell {
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) return '';
    const minute = new Date(Math.round(value.getTime() / 60_000) * 60_000);
    return minute.toISOString().slice(0, 16).replace('T00:00', '');
  }
  if (typeof value === 'number') return currency ? { amount: value, currency } : value;
  return typeof value === 'boolean' ? value : String(value ?? '').replaceAll('\r\n', '\n');
}

async function toSheet(data: readonly unknown[][], looks: SheetLooks | undefined): Promise<Sheet> {
  const rows: Row[] = [];
  const depths = new Map<Row, number>();
  const continued = (data[0] ?? []).flatMap((header, column) =>
    header === CONTINUED ? column : [],
  );
  // Typed into our export's Percentage, "15%" must not come back as 0.15%.
  const marks: unknown[] = [HEADERS.working, HEADERS.settings];
  const ownHeader = data.slice(0, 30).find((row) => row.some((cell) => marks.includes(cell)));
  const shareColumn = ownHeader?.indexOf(PERCENT.label);
  await eachInSlices(data, (values, index) => {
    const row = values.map((value, column) => {
      const address = `${index}:${column}`;
      const isShare = ownHeader && typeof value === 'number' && looks?.percentages.has(address);
      if (!isShare) return readCell(value, looks?.currencies.get(address));
      return column === shareColumn ? tidy(value * 100) : `${tidy(value * 100)}%`;
    });
    for (const column of continued.toReversed()) {
      const [piece] = row.splice(column, 1);
      if (index > 0 && piece) row[column - 1] = `${row[column - 1]}${piece}`;
    }
    if (row.some(isFilled)) rows.push(row);
    const depth = looks?.depths.get(index);
    if (depth) depths.set(row, depth);
  });
  return { rows, depths };
}

/** The first visible sheet with known headers, else the first with anything in it. */
export async function parseXlsx(
  bytes: Uint8Array<ArrayBuffer>,
  warnings: string[],
): Promise<Sheet> {
  const looks = await readLooks(bytes);
  const { run: readWorkbook } = await import('./read-workbook');
  const all = await readWorkbook(bytes.buffer).catch((error: Error) => {
    throw new FileError(`The Excel file is damaged: ${error.message}`);
  });
  const filled = all.filter(({ sheet, data }) => data.length > 0 && !looks.get(sheet)?.isHidden);
  const hasHeaders = ({ data }: { data: unknown[][] }): boolean =>
    data.slice(0, 30).some((row) => headerScore(row.map((value) => String(value ?? ''))) >= 2);
  const chosen = filled.find(hasHeaders) ?? filled[0];
  if (!chosen) throw new FileError('The file is empty: the workbook has no rows.');
  const others = filled.filter((sheet) => sheet !== chosen).map(({ sheet }) => `"${sheet}"`);
  if (others.length > 0) {
    warnings.push(`Read the sheet "${chosen.sheet}" only, and not ${others.join(', ')}.`);
  }
  return toSheet(chosen.data, looks.get(chosen.sheet));
}
