import { remembered } from '../../common/remembered';
import { builtInFormat, type FormatSetting, type ShowNumber, showerOf } from './xlsx-formats';
import type { WorkbookPackage } from './xlsx-package';
import { isSwitchedOn } from './xlsx-texts';

export interface CellStyle {
  readonly show: ShowNumber;
  readonly isBold: boolean;
  readonly isStruck: boolean;
  indent: number;
}

export const PLAIN_STYLE: CellStyle = {
  show: (value) => value,
  isBold: false,
  isStruck: false,
  indent: 0,
};

/** Conditional formats and named styles have fonts and formats too, which cells do not count. */
const LISTS = new Set(['numfmts', 'fonts', 'cellxfs']);

/** In the order that cells refer to them. */
export async function readStyles(
  parts: WorkbookPackage,
  path: string,
  setting: FormatSetting,
): Promise<CellStyle[]> {
  const formats = new Map<number, string | undefined>();
  const fonts: { isBold: boolean; isStruck: boolean }[] = [];
  const styles: CellStyle[] = [];
  const showerFor = remembered((format) => showerOf(format, setting));
  let list = '';
  await parts.read(path, {
    open(name, getAttributes) {
      if (LISTS.has(name)) list = name;
      if (list === '') return;
      const attributes = getAttributes();
      const format = Number(attributes.get('numFmtId'));
      const [last, font] = [styles.at(-1), fonts.at(-1)];
      if (name === 'numfmt') formats.set(format, attributes.get('formatCode'));
      else if (name === 'font') fonts.push({ isBold: false, isStruck: false });
      else if (name === 'b' && font) font.isBold = isSwitchedOn(attributes);
      else if (name === 'strike' && font) font.isStruck = isSwitchedOn(attributes);
      else if (name === 'xf') {
        styles.push({
          ...PLAIN_STYLE,
          ...fonts[Number(attributes.get('fontId'))],
          show: showerFor(formats.get(format) ?? builtInFormat(format)),
        });
      } else if (name === 'alignment' && last && attributes.get('horizontal') !== 'right') {
        last.indent = Number(attributes.get('indent')) || 0;
      }
    },
    close(name) {
      if (name === list) list = '';
    },
  });
  return styles;
}
