import { runSliced, type Steps } from '../../common/steps';
import type { TableCell } from '../table/csv';
import { PATHS } from '../table/xlsx-parts';
import { ZipWriter } from '../zip';
import type { SheetContent } from './cells';
import { measure } from './measure';
import { SharedTexts } from './shared-texts';
import { Styles } from './styles';
import { type MeasuredSheet, printedCorner, writeSheet } from './write-sheet';
import {
  MAIN_NAMESPACE,
  RELATIONS_NAMESPACE,
  RELATIONSHIPS_END,
  RELATIONSHIPS_START,
  relationshipXml,
  SCHEMAS,
  XML_START,
} from './xml';

const PART_TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

function contentTypes(sheets: readonly MeasuredSheet[]): string {
  const part = (path: string, type: string): string =>
    `<Override PartName="/${path}" ContentType="${PART_TYPES}.${type}+xml"/>`;
  return [
    `${XML_START}<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    part(PATHS.workbook, 'sheet.main'),
    ...sheets.map((_, at) => part(`xl/worksheets/sheet${at + 1}.xml`, 'worksheet')),
    part(PATHS.styles, 'styles'),
    part(PATHS.texts, 'sharedStrings'),
    '</Types>',
  ].join('');
}

function relationships(targets: readonly (readonly [type: string, target: string])[]): string {
  const entries = targets.map(([type, target], index) => relationshipXml(index, type, target));
  return RELATIONSHIPS_START + entries.join('') + RELATIONSHIPS_END;
}

function workbookXml(sheets: readonly MeasuredSheet[]): string {
  const tabs = sheets.map(({ content }, at) => {
    const state = content.isHidden ? ' state="hidden"' : '';
    return `<sheet name="${content.name}" sheetId="${at + 1}"${state} r:id="rId${at + 1}"/>`;
  });
  const names = sheets.map((sheet, at) => {
    const define = (name: string, range: string): string =>
      `<definedName name="_xlnm.${name}" localSheetId="${at}">${sheet.content.name}!${range}</definedName>`;
    const [column, row] = printedCorner(sheet);
    return define('Print_Area', `$A$1:$${column}$${row}`) + define('Print_Titles', '$1:$1');
  });
  return [
    `${XML_START}<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONS_NAMESPACE}">`,
    `<bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets>`,
    `<definedNames>${names.join('')}</definedNames></workbook>`,
  ].join('');
}

export function* measured(content: SheetContent): Steps<MeasuredSheet> {
  return { content, measures: yield* measure(content) };
}

export function* writeWorkbook(sheets: readonly MeasuredSheet[]): Steps<Blob> {
  const zip = new ZipWriter();
  zip.startFile('[Content_Types].xml', contentTypes(sheets));
  zip.startFile('_rels/.rels', relationships([['officeDocument', PATHS.workbook]]));
  zip.startFile(
    'xl/_rels/workbook.xml.rels',
    relationships([
      ...sheets.map((_, at) => ['worksheet', `worksheets/sheet${at + 1}.xml`] as const),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'sharedStrings.xml'],
    ]),
  );
  zip.startFile(PATHS.workbook, workbookXml(sheets));

  const styles = new Styles();
  const texts = new SharedTexts();
  for (const [at, sheet] of sheets.entries()) {
    yield* writeSheet(sheet, at + 1, { zip, styles, texts });
  }
  zip.startFile(PATHS.styles, styles.toXml());
  yield* texts.addTo(zip);
  return zip.toBlob(`${PART_TYPES}.sheet`);
}

/** One sheet of values, whose first row is the header. */
export async function writePlainTable(table: readonly (readonly TableCell[])[]): Promise<Blob> {
  const width = table.reduce((widest, { length }) => Math.max(widest, length), 0);
  const content: SheetContent = {
    name: 'Sheet1',
    columns: Array.from({ length: width }, (_, at) => ({ header: String(table[0]?.[at] ?? '') })),
    rowCount: Math.max(table.length - 1, 0),
    rowAt: (index) => ({ cells: table[index + 1] ?? [] }),
  };
  return runSliced(writeWorkbook([await runSliced(measured(content))]));
}
