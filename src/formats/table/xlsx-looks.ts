import { grouped } from '../../common/text';
import { FileError } from '../plan-file';
import { type Attributes, parseXml } from '../xml/parse-xml';
import { unpack } from '../zip';
import { currencyIn } from './column-reader';

/** What a sheet says through its formatting, which read-excel-file does not pass on. */
export interface SheetLooks {
  readonly isHidden: boolean;
  /** By "row:column", counted from 0. */
  readonly currencies: Map<string, string>;
  /** The cells that show 0.15 as 15%. */
  readonly percentages: Set<string>;
  /** By row: its grouping level, else the indent of its first indented cell. */
  readonly depths: Map<number, number>;
}

interface Style {
  currency: string | undefined;
  isPercentage: boolean;
  indent: number;
}

/** The reader fills in every empty cell up to the last one in use. */
const MAX_CELLS = 20_000_000;

type Visit = (name: string, attributes: () => Attributes) => void;
type ReadPart = (path: string, open: Visit) => Promise<void>;

/** As in `#,##0.00 [$€-407]` and `"CHF "0`. A date's `[$-409]` names none. */
function currencyOfFormat(code: string): string | undefined {
  const signs = code.replace(/\[\$([^\]-]*)[^\]]*\]/g, ' $1 ').replace(/_.|\[[^\]]*\]/g, ' ');
  return currencyIn(signs.replace(/["\\#0.,;*?@-]/g, ' '), 'USD');
}

async function readStyles(readPart: ReadPart): Promise<Style[]> {
  const currencies = new Map<string | undefined, string | undefined>();
  const percentFormats = new Set<string | undefined>(['9', '10']);
  const styles: Style[] = [];
  let section = '';
  await readPart('xl/styles.xml', (name, attributes) => {
    if (['cellxfs', 'cellstylexfs', 'dxfs'].includes(name)) section = name;
    if (name === 'numfmt') {
      const code = attributes().get('formatCode') ?? '';
      currencies.set(attributes().get('numFmtId'), currencyOfFormat(code));
      if (/[0#](?:\\? )?%/.test(code)) percentFormats.add(attributes().get('numFmtId'));
    }
    if (section !== 'cellxfs') return;
    const last = styles.at(-1);
    if (name === 'xf') {
      const format = attributes().get('numFmtId');
      styles.push({
        currency: currencies.get(format),
        isPercentage: percentFormats.has(format),
        indent: 0,
      });
    }
    if (name === 'alignment' && last && attributes().get('horizontal') !== 'right') {
      last.indent = Number(attributes().get('indent')) || 0;
    }
  });
  return styles;
}

function columnIndex(address: string): number {
  const letters = /^[A-Z]*/.exec(address)?.[0] ?? '';
  return [...letters].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function visitCells(
  { currencies, percentages, depths }: SheetLooks,
  styles: readonly Style[],
): Visit {
  let row = -1;
  let column = 0;
  let widest = 0;
  return (name, getAttributes) => {
    if (name === 'v' || name === 'is') widest = Math.max(widest, column + 1);
    if (row > MAX_CELLS / 10 || ((name === 'v' || name === 'is') && widest * row > MAX_CELLS)) {
      throw new FileError(
        `The sheet is too large: its rows times its columns may be at most ${grouped(MAX_CELLS)}. Delete any stray cell far from the table.`,
      );
    }
    if (name !== 'row' && name !== 'c') return;
    const attributes = getAttributes();
    if (name === 'row') {
      row = (Number(attributes.get('r')) || row + 2) - 1;
      const level = Number(attributes.get('outlineLevel'));
      if (level) depths.set(row, level);
      return;
    }
    column = columnIndex(attributes.get('r') ?? '');
    const style = styles[Number(attributes.get('s') ?? 0)];
    if (style?.currency) currencies.set(`${row}:${column}`, style.currency);
    if (style?.isPercentage) percentages.add(`${row}:${column}`);
    if (style?.indent && !depths.has(row)) depths.set(row, style.indent);
  };
}

/** By sheet name. */
export async function readLooks(bytes: Uint8Array): Promise<Map<string, SheetLooks>> {
  const files = await unpack(bytes, (name) =>
    /^xl\/(_rels\/|worksheets\/|workbook|styles)/.test(name),
  );
  const readPart: ReadPart = async (path, open) => {
    if (Object.hasOwn(files, path)) await parseXml(new TextDecoder().decode(files[path]), { open });
  };
  const paths = new Map<string | undefined, string>();
  await readPart('xl/_rels/workbook.xml.rels', (_, attributes) => {
    paths.set(
      attributes().get('Id'),
      `xl/${attributes()
        .get('Target')
        ?.replace(/^\/xl\//, '')}`,
    );
  });
  const sheets: Attributes[] = [];
  await readPart('xl/workbook.xml', (name, attributes) => {
    if (name === 'sheet') sheets.push(attributes());
  });
  const styles = await readStyles(readPart);
  const all = new Map<string, SheetLooks>();
  for (const sheet of sheets) {
    const isHidden = /hidden/i.test(sheet.get('state') ?? '');
    const looks: SheetLooks = {
      isHidden,
      currencies: new Map(),
      percentages: new Set(),
      depths: new Map(),
    };
    const id = [...sheet].find(([name]) => name.endsWith(':id'))?.[1];
    await readPart(paths.get(id) ?? '', visitCells(looks, styles));
    all.set(sheet.get('name') ?? '', looks);
  }
  return all;
}
