// Primavera's XER text as tables whose fields are read by name.
import { TimeSlice } from '../../common/pause';
import { clip, grouped } from '../../common/text';
import { checkNodeCount, FileError } from '../plan-file';
import { type Report, Values } from './values';

export interface XerTables {
  /** The cells of the ERMHDR line. */
  readonly header: readonly string[];
  rowsOf(table: string): readonly Values[];
}

const NAME_FIELDS = ['task_name', 'wbs_name', 'clndr_name', 'proj_short_name'];

function damaged(cause: string): FileError {
  return new FileError(
    `The file is damaged or cut short: ${cause}. Export it from Primavera again.`,
  );
}

/** A quotation mark is doubled, two DEL characters end a line, and empty notes hold a stray BOM. */
function unescaped(cell: string): string {
  if (!/["\x7f\ufeffï\0]/.test(cell)) return cell;
  return cell
    .replaceAll('""', '"')
    .replace(/\x7f\x7f?/g, '\n')
    .replace(/\ufeff|ï»¿|\0/g, '');
}

function rowOf(
  line: string,
  fields: ReadonlyMap<string, number>,
  where: string,
  report: Report,
): Values {
  const cells = line.split('\t');
  const textOf = (key: string): string => unescaped(cells[fields.get(key) ?? -1] ?? '');
  return new Values(textOf, (key, text, cause) => {
    const name = NAME_FIELDS.map(textOf).find(Boolean);
    report(`the ${key} of ${name ? `“${clip(name, 60)}”` : where}`, text, cause);
  });
}

/** Tables that are not `wanted` are passed over. */
export async function parseXer(
  text: string,
  wanted: readonly string[],
  report: Report,
): Promise<XerTables> {
  const tables = new Map(wanted.map((name): [string, Values[]] => [name, []]));
  const slice = new TimeSlice();
  const lines = /([^\r\n]*)(?:\r*\n|\r|$)/y;
  let header: string[] | undefined;
  let table = '';
  let fields: Map<string, number> | undefined;
  for (let number = 1; lines.lastIndex < text.length; number++) {
    const line = lines.exec(text)?.[1] ?? '';
    const rows = tables.get(table);
    if (line.trim() === '') continue;
    if (!header) {
      header = line.trim().split('\t');
      if (header[0] !== 'ERMHDR') {
        throw new FileError('The file is damaged or misnamed: it is not a Primavera XER file.');
      }
    } else if (line.startsWith('%E')) {
      return { header, rowsOf: (name) => tables.get(name) ?? [] };
    } else if (line.startsWith('%T')) {
      table = line.split('\t')[1]?.trim().toUpperCase() ?? '';
      fields = undefined;
    } else if (line.startsWith('%F')) {
      fields = new Map(line.split('\t').map((name, index) => [name.trim().toLowerCase(), index]));
    } else if (rows && line.startsWith('%R')) {
      if (!fields)
        throw damaged(`the table ${table} has no field names, at line ${grouped(number)}`);
      if (table === 'TASK') checkNodeCount(rows.length + 1);
      rows.push(rowOf(line, fields, `line ${grouped(number)}`, report));
    } else if (rows) report(`line ${grouped(number)}`, line);
    if (number % 256 === 0 && slice.isOver()) await slice.next();
  }
  throw header ? damaged('it ends without its last line, %E') : new FileError('The file is empty.');
}
