import { formatValue, isBlank } from '../../fields/values';
import type { Finding, ReportSection } from '../../research/report';
import { type DraftField, type ListingDraft, QUEUE_NAMES } from './draft';
import type { Citation } from './fields';
import { isCounted, tierLabel } from './pricing';
import { percentDown } from './scores';

/** Only a source's own sentence stands beside it. */
function quoted({ quote, source, passage }: Citation): Omit<Finding, 'topic'> {
  return {
    detail: quote,
    sources: [source],
    ...(passage && { confirmed: { url: source.url, passage } }),
  };
}

export function identityFinding({ dossier, isBestGuess }: ListingDraft): Finding {
  const { item, identity } = dossier;
  const unquoted = { detail: `${identity?.name}. ${identity?.reason}`, sources: [] };
  return {
    topic: item.name,
    ...(identity?.citation ? quoted(identity.citation) : unquoted),
    stepId: `${item.id}/${item.followUp ? 'assemble' : 'identify'}`,
    ...(isBestGuess && { doubt: 'This is a best guess.' }),
  };
}

function fieldFinding(field: DraftField): Finding {
  const { label, citation, confidence, origin, isFlagged, doubt = 'To check' } = field;
  const value = formatValue(field.value);
  return {
    topic: label,
    ...(citation ? quoted(citation) : { detail: value, sources: [] }),
    badges: [...(citation ? [value] : []), percentDown(confidence), origin],
    ...(isFlagged && { doubt }),
  };
}

/** The listing itself, for exports. On the page its card shows the same. */
export function sectionOf(draft: ListingDraft): ReportSection {
  const { dossier, fields, valuation, queue, confidence } = draft;
  const { item, identity } = dossier;
  const offers = valuation.estimate ? valuation.rows.filter(isCounted) : [];
  const findings = [
    ...fields.filter(({ value }) => !isBlank(value)).map(fieldFinding),
    ...offers.map((offer) => ({ topic: 'Comparable', ...quoted(offer) })),
  ];
  const summary = [
    `${QUEUE_NAMES[queue]}, ${percentDown(confidence)}.`,
    `Identified as ${identity?.name}. ${identity?.reason}`,
    `Price: ${tierLabel(valuation)}.`,
  ].join(' ');
  return { title: item.name, summary, findings, inDetail: true };
}
