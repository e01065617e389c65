// What every search is told of the project, and of the row that it is for.
import { clip, oneLine } from '../../common/text';
import { measureOf } from '../../estimate/line';
import { formatValue } from '../../fields/values';
import { nameOf, type TreeNode } from '../../tree/node';
import { QUANTITY, TERM } from '../../tree/patterns';
import { projectOf, type TreeReader } from '../../tree/tree';
import type { WorkflowRequest } from '../workflow';

const LONGEST_TEXT = 400;
const TAX_BASES = { included: 'including tax', excluded: 'excluding tax' } as const;

/** Each on one line, so that no text can pass for another entry. */
function entries(labelled: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(labelled).flatMap(([label, text]) =>
    text?.trim() ? `${label}: ${oneLine(clip(text, LONGEST_TEXT))}` : [],
  );
}

/** A row's description, and how many of it are needed. */
export function factsOf(tree: TreeReader, node: TreeNode): string[] {
  return entries({
    Description: node.description,
    Quantity: formatValue(measureOf(tree, node, QUANTITY.key)),
    Term: formatValue(measureOf(tree, node, TERM.key)),
  });
}

/** `undefined` when the user keeps the tree out of requests. */
export function briefOf(request: WorkflowRequest): string | undefined {
  const { tree, shareTree, destination, selection } = request;
  if (!shareTree) return undefined;
  const { brief = {}, currency } = projectOf(tree);
  const project = entries({
    'The project': brief.description,
    Place: brief.place,
    Currency: currency,
    'Prices wanted': brief.tax && TAX_BASES[brief.tax],
    'Prices as of': brief.date,
  });
  const row = tree.get(destination ?? selection.at(-1) ?? '');
  const facts = row?.parent ? factsOf(tree, row) : [];
  const named = row && facts.length > 0 ? entries({ 'Selected row': nameOf(row) }) : [];
  return [...project, ...named, ...facts].join('\n');
}
