const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const PART_TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const XML_START = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const MAIN_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;

export const PATHS = {
  workbook: 'xl/workbook.xml',
  sheet: 'xl/worksheets/sheet1.xml',
  styles: 'xl/styles.xml',
  texts: 'xl/sharedStrings.xml',
};

/** Excel groups rows no deeper than this. */
export const DEEPEST_GROUP = 7;

const TEXT_FORMAT = 49;

/** Each look is one of Excel's built-in number formats, and an alignment. */
const LOOKS = [
  ['plain', 0, ''],
  ['text', TEXT_FORMAT, ''],
  ['whole', 3, ''],
  ['cents', 4, ''],
  ['total', TEXT_FORMAT, 'horizontal="right"'],
  ...Array.from(
    { length: DEEPEST_GROUP + 1 },
    (_, depth) => [`indent-${depth}`, TEXT_FORMAT, `horizontal="left" indent="${depth}"`] as const,
  ),
] as const;

export type Look = (typeof LOOKS)[number][0];

/** Every look is there twice: as it is, then in bold. */
const CELL_STYLES = LOOKS.flatMap(([, format, alignment]) =>
  [0, 1].map((font) =>
    [
      `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0"`,
      ' applyNumberFormat="1" applyFont="1" applyAlignment="1">',
      alignment && `<alignment ${alignment}/>`,
      '</xf>',
    ].join(''),
  ),
);

export function styleNumber(look: Look, isBold: boolean): number {
  return LOOKS.findIndex(([name]) => name === look) * 2 + Number(isBold);
}

const FONT = '<sz val="12"/><name val="Calibri"/>';

const STYLES = `<styleSheet xmlns="${MAIN_NAMESPACE}">
  <fonts count="2"><font>${FONT}</font><font><b/>${FONT}</font></fonts>
  <fills count="2">
    <fill><patternFill patternType="none"/></fill>
    <fill><patternFill patternType="gray125"/></fill>
  </fills>
  <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
  <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
  <cellXfs count="${CELL_STYLES.length}">${CELL_STYLES.join('')}</cellXfs>
  <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

const CONTENT_TYPES = `<Types xmlns="${SCHEMAS}/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  <Default Extension="xml" ContentType="application/xml"/>
  <Override PartName="/${PATHS.workbook}" ContentType="${PART_TYPES}.sheet.main+xml"/>
  <Override PartName="/${PATHS.sheet}" ContentType="${PART_TYPES}.worksheet+xml"/>
  <Override PartName="/${PATHS.styles}" ContentType="${PART_TYPES}.styles+xml"/>
  <Override PartName="/${PATHS.texts}" ContentType="${PART_TYPES}.sharedStrings+xml"/>
</Types>`;

const WORKBOOK = `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONS}">
  <bookViews><workbookView/></bookViews>
  <sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
</workbook>`;

/** Numbers the targets from rId1, in the order given. */
function relationships(targetsByType: Record<string, string>): string {
  const entries = Object.entries(targetsByType).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

/** By path: the parts that are the same in every workbook of one sheet. */
export const FIXED_PARTS = {
  '[Content_Types].xml': CONTENT_TYPES,
  '_rels/.rels': relationships({ officeDocument: PATHS.workbook }),
  'xl/_rels/workbook.xml.rels': relationships({
    worksheet: 'worksheets/sheet1.xml',
    styles: 'styles.xml',
    sharedStrings: 'sharedStrings.xml',
  }),
  [PATHS.workbook]: WORKBOOK,
  [PATHS.styles]: STYLES,
};
