import { Clock } from 'lucide-preact';
import type { VNode } from 'preact';
import { refreshSettings, staleTest } from '../../app/fields/evidence';
import defer * as hedges from '../../evidence/hedges';
import { isExpired, isQuote, validityOf } from '../../evidence/quotes';
import { today } from '../../text/calendar';
import type { FieldEvidence } from '../../tree/node';
import { Badge } from '../kit';
import { useApp } from '../use-app';
import defer * as quoting from './quotation';

/** Where a researched or quoted value came from: its sentence, its source and its age. */
export function Provenance({ evidence }: { evidence: FieldEvidence }): VNode {
  const app = useApp();
  const { researched, source } = evidence;
  const hedge = hedges.hedgeOfPrice(evidence);
  const words = hedge && hedges.HEDGE_WORDS[hedge];
  const hedged = words && <Badge tooltip={words.remark}>{words.label}</Badge>;
  if (isQuote(source)) {
    return (
      <quoting.Quotation quotation={evidence}>
        <Badge tone="info">Quoted</Badge>
        {hedged}
        {!isExpired(source, today()) && validityOf(source, today())}
      </quoting.Quotation>
    );
  }
  const age = `Researched more than ${refreshSettings(app).value.staleAfterDays} days ago`;
  return (
    <quoting.Quotation quotation={evidence}>
      <time dateTime={researched}>{researched}</time>
      {hedged}
      {staleTest(app)(evidence) && (
        <Badge tone="warning" icon={Clock} tooltip={age}>
          Stale
        </Badge>
      )}
    </quoting.Quotation>
  );
}
