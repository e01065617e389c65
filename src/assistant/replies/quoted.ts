import { eachOf, type Steps, someOf } from '../../common/steps';
import { countedRows } from '../../estimate/counted';
import { evidenceOfAmount } from '../../estimate/evidence-summary';
import { formatTotal, sum, type Total } from '../../estimate/total';
import type { Totals } from '../../estimate/totals';
import { isExpired, isQuote } from '../../evidence/quotes';
import type { NodeId, TreeNode } from '../../tree/node';
import type { Scene } from './reply';

const citesQuote = ({ evidence }: TreeNode): boolean =>
  evidence !== undefined && Object.values(evidence).some(({ source }) => isQuote(source));

/** How much of a branch's total vendors have quoted, and how much has expired or gone stale. */
export function* quotedIn(scene: Scene, totals: Totals, id: NodeId): Steps<string> {
  // Many times quicker than the walk that it may spare.
  if (!(yield* someOf(scene.tree.nodes(), citesQuote))) return '';
  const quoted: Total[] = [];
  const expired: Total[] = [];
  const stale: Total[] = [];
  yield* eachOf(countedRows(totals, id), ({ node, own, inDearest }) => {
    const evidence = node.evidence && evidenceOfAmount(totals, node);
    if (!inDearest || !evidence || !isQuote(evidence.source)) return;
    (scene.isStale(evidence) ? stale : quoted).push(own.total);
    if (isExpired(evidence.source, scene.today)) expired.push(own.total);
  });
  const said = (shares: Total[], words: string): string[] =>
    shares.length > 0 ? [`${formatTotal(sum(shares))} ${words}`] : [];
  const parts = [
    ...said(quoted, 'is quoted'),
    ...said(expired, 'rests on quotes that have expired'),
    ...said(stale, 'rests on quotes that have gone stale'),
  ];
  return parts.length > 0 ? `Of that, ${parts.join(', and ')}.` : '';
}
