import { Clock } from 'lucide-preact';
import type { VNode } from 'preact';
import { refreshSettings, staleTest } from '../../app/fields/staleness';
import type { FieldEvidence } from '../../tree/node';
import { Badge } from '../kit';
import { Quotation } from './quotation';

/** Where a researched value came from: its sentence, its source and its age. */
export function Provenance({ evidence }: { evidence: FieldEvidence }): VNode {
  const { researched } = evidence;
  const age = `Researched more than ${refreshSettings.value.staleAfterDays} days ago`;
  return (
    <Quotation quotation={evidence}>
      <time dateTime={researched}>{researched}</time>
      {staleTest()(evidence) && (
        <Badge tone="warning" icon={Clock} tooltip={age}>
          Stale
        </Badge>
      )}
    </Quotation>
  );
}
