import { Clock } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { refreshSettings, staleTest } from '../../app/fields/staleness';
import type { FieldEvidence } from '../../tree/node';
import { Badge } from '../kit';
import { Citation } from '../report/citation';

/** A source's sentence, over a line that says whose it is. */
export function Quoted({
  quote,
  children,
}: {
  quote?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="provenance">
      {quote && (
        <q dir="auto" data-tooltip={quote}>
          {quote}
        </q>
      )}
      <span class="provenance-source">{children}</span>
    </div>
  );
}

/** Where a researched value came from: its sentence, its source and its age. */
export function Provenance({ evidence }: { evidence: FieldEvidence }): VNode {
  const { quote, source, researched } = evidence;
  const age = `Researched more than ${refreshSettings.value.staleAfterDays} days ago`;
  return (
    <Quoted quote={quote}>
      <Citation source={source} />
      <time dateTime={researched}>{researched}</time>
      {staleTest()(evidence) && (
        <Badge tone="warning" icon={Clock} tooltip={age}>
          Stale
        </Badge>
      )}
    </Quoted>
  );
}
