import { addTo } from '../../common/records';
import { FORMATS, type Tone } from './cells';
import { escapeAttribute, MAIN_NAMESPACE, XML_START } from './xml';

export interface Look {
  readonly format: string;
  readonly tone: Tone | 'link';
  readonly align: 'left' | 'right';
  readonly indent: number;
  readonly wraps: boolean;
}

const font = (emphasis: string, colour: string): string =>
  `<font>${emphasis}<sz val="11"/><color rgb="FF${colour}"/><name val="Calibri"/></font>`;

const FONTS = [
  font('', '000000'),
  font('<b/>', '000000'),
  font('<b/>', 'FFFFFF'),
  font('<i/>', '595959'),
  font('<u/>', '0563C1'),
];

const solid = (colour: string): string =>
  `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`;

/** Excel keeps the first two for itself. */
const FILLS = [
  '<fill><patternFill patternType="none"/></fill>',
  '<fill><patternFill patternType="gray125"/></fill>',
  solid('2F4A3F'),
  solid('D9E8E0'),
  solid('F2F2F2'),
];

const BORDERS = [
  '<border><left/><right/><top/><bottom/><diagonal/></border>',
  '<border><left/><right/><top style="thin"/><bottom style="double"/><diagonal/></border>',
];

const TONES: Record<Look['tone'], { font: number; fill: number; border: number }> = {
  plain: { font: 0, fill: 0, border: 0 },
  header: { font: 2, fill: 2, border: 0 },
  total: { font: 1, fill: 3, border: 1 },
  section: { font: 1, fill: 4, border: 0 },
  branch: { font: 1, fill: 0, border: 0 },
  aside: { font: 3, fill: 0, border: 0 },
  link: { font: 4, fill: 0, border: 0 },
};

/** Whether it shows in an empty cell. */
export const isShaded = (tone: Tone): boolean => TONES[tone].fill > 0;

const BUILT_IN_FORMATS = new Map<string, number>([
  [FORMATS.general, 0],
  [FORMATS.whole, 3],
  ['#,##0.00', 4],
  [FORMATS.text, 49],
]);
const FIRST_OWN_FORMAT = 164;

const list = (name: string, items: readonly string[]): string =>
  items.length > 0 ? `<${name} count="${items.length}">${items.join('')}</${name}>` : '';

const areSetAlike = (one: Look, other: Look): boolean =>
  one.tone === other.tone &&
  one.indent === other.indent &&
  one.align === other.align &&
  one.wraps === other.wraps;

/** Numbers the looks as cells ask for them. */
export class Styles {
  readonly #formats = new Map(BUILT_IN_FORMATS);
  readonly #formatsXml: string[] = [];
  /** By format. */
  readonly #numbers = new Map<string, { readonly look: Look; readonly number: number }[]>();
  readonly #stylesXml = ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'];

  numberOf(look: Look): number {
    for (const known of this.#numbers.get(look.format) ?? []) {
      if (areSetAlike(known.look, look)) return known.number;
    }
    const number = this.#stylesXml.push(this.#styleXml(look)) - 1;
    addTo(this.#numbers, look.format, { look, number });
    return number;
  }

  toXml(): string {
    return [
      `${XML_START}<styleSheet xmlns="${MAIN_NAMESPACE}">`,
      list('numFmts', this.#formatsXml),
      list('fonts', FONTS),
      list('fills', FILLS),
      list('borders', BORDERS),
      list('cellStyleXfs', ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
      list('cellXfs', this.#stylesXml),
      list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
      '</styleSheet>',
    ].join('');
  }

  #formatNumber(format: string): number {
    const known = this.#formats.get(format);
    if (known !== undefined) return known;
    const number = FIRST_OWN_FORMAT + this.#formatsXml.length;
    this.#formats.set(format, number);
    this.#formatsXml.push(`<numFmt numFmtId="${number}" formatCode="${escapeAttribute(format)}"/>`);
    return number;
  }

  #styleXml({ format, tone, align, indent, wraps }: Look): string {
    const { font, fill, border } = TONES[tone];
    return [
      `<xf numFmtId="${this.#formatNumber(format)}" fontId="${font}" fillId="${fill}" borderId="${border}" xfId="0"`,
      ' applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1">',
      `<alignment horizontal="${align}" vertical="top" wrapText="${Number(wraps)}" indent="${indent}"/>`,
      '</xf>',
    ].join('');
  }
}
