import { counted } from '../../common/text';
import { formatValue, isBlank } from '../../fields/values';
import type { Finding, Report, ReportSection } from '../../research/report';
import type { Run } from '../../research/run';
import { uniqueSources } from '../../research/steps/findings';
import type { Verdict } from '../../research/steps/verdict';
import type { DraftField } from './draft';
import { draftOf, fieldIn, type ListingDraft, QUEUE_NAMES, QUEUES } from './draft';
import type { Citation } from './fields';
import { definitionOf, FIELD_KEYS, labelsOf } from './fields';
import { LISTING_ID } from './gather-items';
import { type ListingDetail, REVISIONS_KEY, type Revisions } from './item';
import { isCounted, tierLabel } from './pricing';
import { percentDown } from './scores';
import { DEFAULT_SETTINGS } from './settings';
import { fromStored, type StoredDetail, toStored } from './stored';
import { pagesBehind, suggestionOf } from './suggestion';

/** Only a source's own sentence stands beside it. */
function quoted({ quote, source, passage }: Citation): Omit<Finding, 'topic'> {
  return {
    detail: quote,
    sources: [source],
    ...(passage && { confirmed: { url: source.url, passage } }),
  };
}

function identityFinding({ dossier, isBestGuess }: ListingDraft): Finding {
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

const draftsIn = ({ dossiers }: ListingDetail, revisions: Revisions): ListingDraft[] =>
  dossiers.filter(({ isAssembled }) => isAssembled).map((dossier) => draftOf(dossier, revisions));

/** All that follows from the dossiers. It is worked out again after each edit, with no request. */
export function listingReport(
  detail: ListingDetail,
  revisions: Revisions,
  { status, message }: Verdict,
): Report<StoredDetail> {
  const { dossiers, itemCount, today } = detail;
  const drafts = draftsIn(detail, revisions);
  const stored = toStored(detail, revisions);
  if (drafts.length === 0)
    return { status, message, summary: '', sections: [], sources: [], detail: stored };
  const priced = drafts.filter((draft) => !isBlank(fieldIn(draft, 'price').value));
  const toLookAt = drafts.filter(({ queue }) => queue !== 'ready').length;
  const suggestions = drafts.map((draft) => suggestionOf(draft, today));
  const columns = FIELD_KEYS.filter((key) => suggestions.some(({ fields }) => fields?.[key]));
  const counts = QUEUES.flatMap((queue) => {
    const { length } = drafts.filter((draft) => draft.queue === queue);
    return length > 0 ? [`${QUEUE_NAMES[queue]}: ${length}`] : [];
  });
  const offers = dossiers.flatMap(({ comparables }) => comparables.map(({ source }) => source));
  return {
    status,
    message,
    summary: `Drafted ${drafts.length} of ${counted(itemCount, 'listing')}: ${priced.length} priced, ${toLookAt} for you to look at.`,
    counts,
    sections: [
      { title: 'Identified as', findings: drafts.map(identityFinding) },
      ...drafts.map(sectionOf),
    ],
    gaps: drafts
      .filter(({ missing }) => missing.length > 0)
      .map(({ dossier, missing }) => `${dossier.item.name}: ${labelsOf(missing)}`),
    sources: uniqueSources([...drafts.flatMap(pagesBehind), ...offers]),
    proposal: {
      label: 'Add listings',
      destination: null,
      fallbackName: 'Listings',
      researched: today,
      columns: columns.map(definitionOf),
      suggestions,
    },
    detail: stored,
  };
}

export function detailOf({ workflow, report }: Run): ListingDetail | undefined {
  const stored = workflow === LISTING_ID ? (report?.detail as StoredDetail | undefined) : undefined;
  return stored && fromStored(stored);
}

export function revisionsOf({ replies }: Run): Revisions {
  return (
    (replies[REVISIONS_KEY] as Revisions | undefined) ?? { edits: {}, settings: DEFAULT_SETTINGS }
  );
}

export function draftsOf(run: Run, revisions: Revisions = revisionsOf(run)): ListingDraft[] {
  const detail = detailOf(run);
  return detail ? draftsIn(detail, revisions) : [];
}

/** A run that is not executing, with the user's edits or settings changed. */
export function withRevisions(run: Run, revisions: Revisions): Run {
  const detail = detailOf(run);
  if (!detail || !run.report) return run;
  const replies = { ...run.replies, [REVISIONS_KEY]: revisions };
  return { ...run, replies, report: listingReport(detail, revisions, run.report) };
}
