import { counted } from '../../common/text';
import type { Source } from '../../evidence/source';
import type { Suggestion } from '../../merge/proposal';
import type { Finding, Report, ReportSection } from '../../research/report';
import type { Run } from '../../research/run';
import { formatValue } from '../../tree/format-value';
import { isBlank } from '../../tree/node';
import { uniqueSources } from '../shared/findings';
import type { Verdict } from '../shared/verdict';
import { type DraftField, draftOf, fieldIn, type ListingDraft, QUEUE_NAMES, QUEUES } from './draft';
import { definitionOf, FIELD_KEYS } from './fields';
import { LISTING_ID } from './gather-items';
import { type ListingDetail, REVISIONS_KEY, type Revisions } from './item';
import { labelsOf } from './metadata';
import { isCounted, tierLabel } from './pricing';
import { percentDown } from './scores';
import { DEFAULT_SETTINGS } from './settings';

function sourcesOf({ dossier, fields, valuation }: ListingDraft): Source[] {
  const citations = [dossier.identity?.citation, ...fields.map(({ citation }) => citation)];
  const priced = valuation.estimate ? valuation.rows.filter(isCounted) : [];
  return uniqueSources([...citations, ...priced].flatMap((cited) => cited?.source ?? []));
}

function byKey<Value>(
  fields: readonly DraftField[],
  pick: (field: DraftField) => Value | false | undefined,
): Record<string, Value> {
  const entries = fields.map((field) => [field.key, pick(field)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== false && value !== undefined));
}

/** An amber value starts unticked when it belongs to a guess, or no cited page stands behind it. */
function doubtOf(draft: ListingDraft, field: DraftField): string | false {
  const isCited = field.citation !== undefined || field.key.startsWith('price');
  const isDoubted = field.isFlagged && (draft.isBestGuess || !isCited);
  return isDoubted && `${percentDown(field.confidence)} confidence. ${field.why}`;
}

function suggestionOf(draft: ListingDraft, researched: string): Suggestion {
  const { item, identity } = draft.dossier;
  const filled = draft.fields.filter(({ value }) => !isBlank(value));
  return {
    key: item.id,
    name: item.name,
    ...(item.nodeId && { target: item.nodeId }),
    sources: sourcesOf(draft),
    fields: byKey(filled, ({ value }) => value),
    seen: byKey(filled, ({ key }) => item.present[key] ?? null),
    evidence: byKey(filled, ({ value, label, citation }) => {
      const question = `${label} of ${identity?.name ?? item.name}`;
      return citation && { value, question, researched, ...citation };
    }),
    fieldDoubts: byKey(filled, (field) => doubtOf(draft, field)),
  };
}

function findingOf(draft: ListingDraft): Finding {
  const { item, identity } = draft.dossier;
  const price = formatValue(fieldIn(draft, 'price').value);
  return {
    topic: item.name,
    detail: `${identity?.name}. ${identity?.reason}`,
    sources: identity?.citation ? [identity.citation.source] : [],
    badges: [price ? `${price}, ${tierLabel(draft.valuation)}` : 'No price'],
    stepId: `${item.id}/identify`,
    ...(draft.isBestGuess && { doubt: 'This is a best guess.' }),
  };
}

/** The listing itself, for exports. On the page its card shows the same. */
function sectionOf({ dossier, fields, valuation, queue, confidence }: ListingDraft): ReportSection {
  const priced = valuation.rows.filter(isCounted).map(({ source }) => source);
  const sourcesFor = ({ key, citation, isEdited }: DraftField): Source[] => {
    if (key.startsWith('price') && valuation.estimate && !isEdited) return uniqueSources(priced);
    return citation ? [citation.source] : [];
  };
  const findings = fields
    .filter(({ value }) => !isBlank(value))
    .map((field) => ({
      topic: field.label,
      detail: formatValue(field.value),
      sources: sourcesFor(field),
      badges: [percentDown(field.confidence), field.origin],
      stepId: `${dossier.item.id}/identify`,
      ...(field.isFlagged && { doubt: 'To check' }),
    }));
  const summary = `${QUEUE_NAMES[queue]}, ${percentDown(confidence)}`;
  return { title: dossier.item.name, summary, findings, inDetail: true };
}

const draftsIn = ({ dossiers }: ListingDetail, revisions: Revisions): ListingDraft[] =>
  dossiers.filter(({ isAssembled }) => isAssembled).map((dossier) => draftOf(dossier, revisions));

/** All that follows from the dossiers. It is worked out again after each edit, with no request. */
export function listingReport(
  detail: ListingDetail,
  revisions: Revisions,
  { status, message }: Verdict,
): Report<ListingDetail> {
  const { dossiers, itemCount, today } = detail;
  const drafts = draftsIn(detail, revisions);
  if (drafts.length === 0)
    return { status, message, summary: '', sections: [], sources: [], detail };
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
      { title: 'Identified as', findings: drafts.map(findingOf) },
      ...drafts.map(sectionOf),
    ],
    gaps: drafts
      .filter(({ missing }) => missing.length > 0)
      .map(({ dossier, missing }) => `${dossier.item.name}: ${labelsOf(missing)}`),
    sources: uniqueSources([...drafts.flatMap(sourcesOf), ...offers]),
    proposal: {
      label: 'Add listings',
      destination: null,
      fallbackName: 'Listings',
      researched: today,
      columns: columns.map(definitionOf),
      suggestions,
    },
    detail,
  };
}

export function detailOf({ workflow, report }: Run): ListingDetail | undefined {
  return workflow === LISTING_ID ? (report?.detail as ListingDetail | undefined) : undefined;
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
