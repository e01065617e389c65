import type { NodeId } from '../../tree/node';
import { levelAt } from '../../tree/patterns';
import { projectOf, type TreeReader } from '../../tree/tree';
import { eachInSlices, TextFile, wholeOutline } from '../slices';
import { CHILD_KEYS } from './fields';
import { NodeWriter } from './write-node';

/** One node a line, written piece by piece because `JSON.stringify` recurses. */
export async function writeJson(tree: TreeReader, folded: ReadonlySet<NodeId>): Promise<Blob> {
  const writer = new NodeWriter(projectOf(tree));
  const placed = await wholeOutline(tree);
  const file = new TextFile();
  await eachInSlices(placed, ({ node, depth }, index) => {
    const record = writer.write(node);
    if (record.type === undefined) record.type = levelAt(depth);
    record.expanded = !folded.has(node.id);
    // The file may have used the usual key for something that is no list of nodes.
    const usualKey = CHILD_KEYS[Math.min(depth, 2)] ?? 'children';
    const childKey = [usualKey, ...CHILD_KEYS].find((key) => record[key] === undefined) ?? usualKey;
    const opening = `${JSON.stringify(record).slice(0, -1)},"${childKey}":[`;
    const nextDepth = placed[index + 1]?.depth ?? 0;
    const closing = ']}'.repeat(depth + 1 - nextDepth);
    file.write(`${opening}${closing}${closing && nextDepth > 0 ? ',' : ''}\n`);
  });
  return file.toBlob('application/json');
}
