import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { describeShared, readShared } from '../../../test/support/shared-data';
import { readSheets } from './xlsx';
import { showerOf } from './xlsx-formats';
import { movedFormula } from './xlsx-formulas';

const relations = (...entries) =>
  `<Relationships>${entries
    .map(([type, target], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${target}"/>`)
    .join('')}</Relationships>`;

function workbook(rows, { after = '', settings = '', parts = {} } = {}) {
  const all = {
    'xl/workbook.xml': `<workbook>${settings}<sheets><sheet name="A" r:id="r0"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(['worksheet', 'worksheets/a.xml']),
    'xl/worksheets/a.xml': `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`,
    ...parts,
  };
  return zipSync(
    Object.fromEntries(Object.entries(all).map(([path, xml]) => [path, strToU8(xml)])),
  );
}

const read = async (rows, more?) => (await readSheets(workbook(rows, more)))[0];
const text = (words, more = '') => `<c t="inlineStr" ${more}><is><t>${words}</t></is></c>`;
const number = (value, more = '') => `<c ${more}><v>${value}</v></c>`;
const row = (...cells) => `<row>${cells.join('')}</row>`;
const remarksOf = (sheet) => sheet.rows.map((cells) => sheet.remarks.get(cells));

const STYLES = {
  'xl/styles.xml': `<styleSheet>
    <fonts><font><b val="0"/></font><font><b/></font></fonts>
    <cellStyleXfs><xf numFmtId="9" fontId="1"/></cellStyleXfs>
    <cellXfs><xf fontId="0"/><xf fontId="1"/><xf><alignment indent="2"/></xf><xf numFmtId="14"/></cellXfs>
    <dxfs><dxf><font><b/></font><numFmt numFmtId="14" formatCode="0%"/></dxf></dxfs>
  </styleSheet>`,
};

describe('number formats', () => {
  const show = (format, value, market = 'USD') => showerOf(format, { dayOffset: 0, market })(value);

  it.each([
    ['General', 1.25, 1.25],
    ['#,##0.00;[Red](#,##0.00)', -1234.567, -1234.567],
    ['#\\ ##0', 1200, 1200],
    ['0.00E+00', 1200, 1200],
    ['# ??/??', 1.5, 1.5],
    ['#,##0.00_р_.', 12, 12],
    ['0.0,,"M"', 1_250_000, 1_250_000],
    ['#,##0,"k"', 12_500, 12_500],
    ['0%', 0.125, '12.5%'],
    ['0.0\\ %', 0.07, '7%'],
    ['0"%"', 15, '15%'],
    ['00000', 310, '00310'],
    ['00\\-000', 3100, '03-100'],
    ['"PO-"0000', 42, 'PO-0042'],
    ['0" m"', 120, '120 m'],
    ['0"m"', 120, '120 m'],
    ['#,##0.0\\ "m²"', 1200.25, '1200.25 m²'],
    ['General" days"', 3, '3 days'],
    ['#,##0 "ft"', 8, '8 ft'],
    ['#,##0" k€"', 12, '12 k€'],
    ['"$"0"k"', 12, 'USD 12k'],
    ['0.0" Mio. "[$€-407]', 1.5, 'EUR 1.5 Mio.'],
    ['[h]:mm', 1.5625, '37:30'],
    ['h:mm AM/PM', 0.75, '18:00'],
    ['mm:ss.0', 90 / 86_400, '0:01:30'],
    ['[$-409]d\\-mmm\\-yy;@', 46_486.5, '2027-04-09'],
    ['dd/mm/yyyy hh:mm', 46_486.5, '2027-04-09T12:00'],
    ['yyyy"年"m"月"d"日"', 59, '1900-02-28'],
    ['d/m/yy', 1e9, 1e9],
  ])('%s shows %s as %s', (format, value, shown) => expect(show(format, value)).toBe(shown));

  it.each([
    ['_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', 'USD'],
    ['[$$-C09]#,##0', 'AUD'],
    ['#,##0\\ [$$-C0C]', 'CAD'],
    ['[$$-en-NZ]#,##0', 'NZD'],
    ['[$kr-414]\\ #,##0', 'NOK'],
    ['[$¥-804]#,##0', 'CNY'],
    ['[$€-x-euro2]\\ #,##0', 'EUR'],
    ['#,##0.00\\ [$CHF]', 'CHF'],
    ['"R$"\\ #,##0.00', 'BRL'],
    ['#,##0\\ "Ft"', 'HUF'],
    ['#,##0.00"р."', 'RUB'],
    ['#,##0\\ \\z\\ł', 'PLN'],
    ['#,##0 USD', 'USD'],
    ['£#,##0', 'GBP'],
    ['"$"#,##0" AUD"', 'AUD'],
    ['[$$-1009]#,##0" $"', 'CAD'],
    ['#,##0," k€"', 'EUR'],
  ])('%s is in %s', (format, currency) => {
    expect(show(format, 1234.567)).toEqual({ amount: 1234.567, currency });
  });

  it("takes a bare $ for the market's dollar, unless the format names a country", () => {
    expect(show('"$"0', 1, 'CAD').currency).toBe('CAD');
    expect(show('[$$-409]0', 1, 'CAD').currency).toBe('USD');
  });
});

describe('formulas', () => {
  it.each([
    ['B2*$C2+D$1-$E$1', 'C4*$C4+E$1-$E$1'],
    ['SUM(A:A,2:3,Z1:Z2)', 'SUM(B:B,4:5,AA3:AA4)'],
    [`LOG10(A1)&"A1"&'Q1 B2'!A1&Q1!A1`, `LOG10(B3)&"A1"&'Q1 B2'!B3&Q1!B3`],
    ['Tab1[[#This Row],[Q1]]*1E5*RATE_A1', 'Tab1[[#This Row],[Q1]]*1E5*RATE_A1'],
  ])('fills %s across and down', (formula, moved) => {
    expect(movedFormula(formula, { column: 0, row: 1 }, { column: 1, row: 3 })).toBe(moved);
  });

  it('writes a shared formula out in every row', async () => {
    const sheet = await read(
      row('<c r="C1"><f t="shared" si="0" ref="C1:C2">A1*B1</f><v>6</v></c>') +
        row('<c r="C2"><f t="shared" si="0"/><v>8</v></c>'),
    );
    expect(sheet.rows.map((cells) => sheet.formulas.get(cells).get(2))).toEqual(['A1*B1', 'A2*B2']);
  });

  it('tells errors and missing results from an empty text', async () => {
    const sheet = await read(
      row('<c t="e"><v>#DIV/0!</v></c>', '<c><f>1+1</f><v/></c>', '<c t="str"><f>""</f><v/></c>'),
    );
    expect(sheet.rows).toEqual([['', '', '']]);
    expect(remarksOf(sheet)[0]).toEqual([
      { column: 0, fault: '#DIV/0!' },
      { column: 1, fault: 'uncalculated' },
    ]);
  });

  it('does not believe the zeros of a library that cannot calculate', async () => {
    const settings = '<calcPr fullCalcOnLoad="1"/>';
    const zero = '<c><f>2*3</f><v>0</v></c>';
    expect(remarksOf(await read(row(zero), { settings }))).toEqual([
      [{ column: 0, fault: 'uncalculated' }],
    ]);
    expect((await read(row(zero))).rows).toEqual([[0]]);
    expect((await read(row(zero, '<c><f>1</f><v>1</v></c>'), { settings })).rows).toEqual([[0, 1]]);
  });
});

describe('a workbook', () => {
  it('gives every worksheet, whatever its prefixes and paths', async () => {
    const parts = {
      'xl/workbook.xml': `<x:workbook><x:sheets><x:sheet name="A" q:id="r0"/>
        <x:sheet name="Chart" q:id="r1"/><x:sheet name="R&amp;D" state="veryHidden" q:id="r2"/>
        </x:sheets></x:workbook>`,
      'xl/_rels/workbook.xml.rels': relations(
        ['worksheet', '/xl/worksheets/A.xml'],
        ['chartsheet', 'chart.xml'],
        ['worksheet', '../b.xml'],
      ),
      'b.xml': '<x:worksheet><x:row><x:c t="b">\n<x:v>1</x:v>\n</x:c></x:row></x:worksheet>',
    };
    expect(await readSheets(workbook(row(number(1)), { parts }))).toMatchObject([
      { name: 'A', isHidden: false, rows: [[1]] },
      { name: 'R&D', isHidden: true, rows: [[true]] },
    ]);
  });

  it('places cells with and without addresses, and skips empty ranges', async () => {
    const sheet = await read(
      `<row r="3">${number(1, 'r="B3"')}<c/>${number(2)}<c r="XFD3" s="1"/></row>${row(number(3))}` +
        '<row r="1048576"><c r="XFD1048576" s="1"/></row>',
      { after: '<mergeCell ref="E1:XFD1048576"/>' },
    );
    expect(sheet).toMatchObject({ rows: [['', 1, '', 2], [3]], rowNumbers: [3, 4] });
  });

  it('reads runs, escapes and long texts, but no phonetic guide', async () => {
    const long = 'é€𝄞 &amp; '.repeat(9_000);
    const parts = {
      'xl/sharedStrings.xml': `<sst><si><r><rPr><b/></rPr><t>東京</t></r><r><t> a_x000D_\nb</t></r>
        <rPh><t>トウキョウ</t></rPh></si><si><t>${long}</t></si><si><t/></si><si><t>_x005F_x0041_</t></si></sst>`,
    };
    const sheet = await read(row(...[0, 1, 2, 3].map((at) => number(at, 't="s"'))), { parts });
    expect(sheet.rows).toEqual([['東京 a\nb', long.replaceAll('&amp;', '&'), '', '_x0041_']]);
    expect(sheet.boldRows.size).toBe(1);
  });

  it('reads struck rows', async () => {
    const styles = `<styleSheet><fonts><font><strike val="0"/></font><font><strike/></font></fonts>
      <cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></styleSheet>`;
    const sheet = await read(
      row(text('Kept'), text('Old note', 's="1"')) + row(text('Gone', 's="1"')),
      {
        parts: { 'xl/styles.xml': styles },
      },
    );
    expect([...sheet.struckRows]).toEqual([['Gone']]);
  });

  it('reads bold, hidden, grouped and indented rows', async () => {
    const sheet = await read(
      row(number(1), text('Bold', 's="1"')) +
        `<row hidden="true" outlineLevel="1">${text('Hidden')}${text('Also', 's="1"')}</row>` +
        row(text('Indented', 's="2"')),
      { parts: STYLES },
    );
    const looks = sheet.rows.map((cells) => [
      sheet.boldRows.has(cells),
      sheet.hiddenRows.has(cells),
      sheet.depths.get(cells),
    ]);
    expect(looks).toEqual([
      [true, false, undefined],
      [false, true, 1],
      [false, false, 2],
    ]);
  });

  it('reads dates from 1900, from 1904 and as ISO text', async () => {
    const cells = row(number(45_024, 's="3"'), number('2027-04-09T00:00:00Z', 't="d"'));
    const settings = '<workbookPr date1904="1"/>';
    expect((await read(cells, { parts: STYLES })).rows).toEqual([['2023-04-08', '2027-04-09']]);
    expect((await read(cells, { parts: STYLES, settings })).rows[0][0]).toBe('2027-04-09');
  });

  it("holds a merged cell's value once", async () => {
    const rows = row(text('A'), number(5)) + row(text('B'), number(5));
    const sheet = await read(rows, { after: '<mergeCells><mergeCell ref="B1:B2"/></mergeCells>' });
    expect(sheet.rows).toEqual([
      ['A', 5],
      ['B', ''],
    ]);
  });

  it('reads comments, threads, links and HYPERLINK formulas', async () => {
    const note = (ref, words) => `<comment ref="${ref}"><text><t>${words}</t></text></comment>`;
    const reply = (words) => `<threadedComment ref="B1"><text>${words}</text></threadedComment>`;
    const sheet = await read(
      row(text('Fence'), text('Quote')) +
        row(text('G7'), '<c><f>HYPERLINK("https://a.example/"&amp;A2,"Shop")</f></c>'),
      {
        after: '<hyperlink ref="B1" r:id="r0" location="p2"/><hyperlink ref="A1" location="B!A1"/>',
        parts: {
          'xl/worksheets/_rels/a.xml.rels': relations(
            ['hyperlink', 'https://a.example/Q?a&amp;b'],
            ['comments', '../notes.xml'],
            ['threadedComment', '../threads.xml'],
          ),
          'xl/notes.xml': `<comments>${note('A1', 'Oak')}${note('B1', '[Threaded]')}${note('A9', 'Below')}</comments>`,
          'xl/threads.xml': `<ThreadedComments>${reply('Firm?')}${reply('Yes')}</ThreadedComments>`,
        },
      },
    );
    expect(sheet.rows[1]).toEqual(['G7', 'Shop']);
    expect(remarksOf(sheet)).toEqual([
      [
        { column: 0, comment: 'Oak' },
        { column: 1, comment: 'Firm?\nYes', link: 'https://a.example/Q?a&b#p2' },
      ],
      [
        { column: 0, comment: 'Below' },
        { column: 1, link: 'https://a.example/G7' },
      ],
    ]);
  });

  it.each([
    [row(number(4, 't="s"')), {}, 'the text of cell A1 is missing'],
    ['', { 'xl/_rels/workbook.xml.rels': relations() }, 'the sheet "A" is missing'],
    ['', { 'xl/worksheets/a.xml': '<worksheet><sheetData><row>' }, 'damaged or cut short'],
  ])('names the damage in %s %j', async (rows, parts, cause) => {
    await expect(read(rows, { parts })).rejects.toThrow(cause);
  });

  it('refuses more cells than the limit', async () => {
    const rows = Array.from({ length: 1_300 }, (_, at) => row(number(1, `r="XFD${at + 1}"`)));
    await expect(read(rows.join(''))).rejects.toThrow('at most 20,000,000');
  });
});

describeShared('the reported workbooks', 'cases/files/format-aud.xlsx', () => {
  it.each([
    ['format-aud', [{ amount: 1000, currency: 'AUD' }]],
    ['format-cad', [{ amount: 1000, currency: 'CAD' }]],
    ['format-hours', ['37:30', '8:30']],
    ['format-percent', [1000, '50%', '15%']],
    ['format-codes', ['00310', 5]],
  ])('%s.xlsx', async (name, cells) => {
    const [sheet] = await readSheets(readShared(`cases/files/${name}.xlsx`));
    expect(sheet.rows[1]).toEqual(['Fence', ...cells]);
  });
});
