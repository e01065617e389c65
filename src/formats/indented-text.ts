import type { ProjectInfo } from '../tree/node';
import { DONE_STATUS } from '../tree/patterns';
import { type Item, Nesting, newItem, planFromItems, setField } from './build-tree';
import type { PlanFile } from './plan-file';
import { eachInSlices } from './slices';
import { TO_DO_STATUS } from './value-text';

const TAB_WIDTH = 4;
const BULLET = /^(?:[-*+•◦▪‣–]|\d{1,3}[.)])\s+/;
const CHECKBOX = /^(?:\[([ xX])\](?:\s+|$)|([☐☑☒])\s*)/;
/** As in "2.1 Permits", where the number gives the depth. */
const SECTION_NUMBER = /^\d+((?:\.\d+)*)\.?\s+/;
/** The lines that the `tree` command draws. */
const BRANCH_LINES = /^[\s│├└─]*[├└]─+ ?/;

export function indentOf(line: string): number {
  let width = 0;
  for (const character of line) {
    if (character === '\t') width += TAB_WIDTH - (width % TAB_WIDTH);
    else if (' \u00a0\u3000'.includes(character)) width++;
    else break;
  }
  return width;
}

/** An item whose status is that of the checkbox at the start of `text`, and the text after it. */
export function itemWithCheckbox(text: string): [Item, rest: string] {
  const item = newItem();
  const [whole = '', typed, drawn] = CHECKBOX.exec(text) ?? [];
  const mark = typed ?? drawn;
  if (mark) setField(item.content, 'pmStatus', ' ☐'.includes(mark) ? TO_DO_STATUS : DONE_STATUS);
  return [item, text.slice(whole.length)];
}

function isNumberedOutline(lines: readonly string[]): boolean {
  const [first = ''] = lines;
  return /^1\.?\s/.test(first) && lines.every((line) => SECTION_NUMBER.test(line));
}

/** One node a line. */
export async function readIndentedText(
  text: string,
  title: string,
  project: ProjectInfo,
): Promise<PlanFile> {
  const root = newItem(title);
  const nesting = new Nesting(root);
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const isNumbered = isNumberedOutline(lines);
  await eachInSlices(lines, (line) => {
    const [number = '', sections = ''] = (isNumbered && SECTION_NUMBER.exec(line)) || [];
    const lead = number || (BRANCH_LINES.exec(line)?.[0] ?? '');
    const [item, name] = itemWithCheckbox(line.slice(lead.length).trim().replace(BULLET, ''));
    item.content.name = name;
    nesting.add(item, number ? sections.split('.').length : lead.length || indentOf(line));
  });
  return planFromItems(root, project, []);
}
