import { Check, Pin, ShieldAlert, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { App } from '../../app/app';
import { staleTest } from '../../app/fields/evidence';
import { refusalAt, setValue } from '../../app/fields/field-edit';
import { lineNoteAt, riskNoteAt } from '../../app/fields/line';
import { DEPENDS_ON, type Property, valueIn } from '../../app/fields/property';
import { showQuote } from '../../app/fields/show-quote';
import { numberingOf } from '../../app/project/numbers';
import type { Project } from '../../app/project/project';
import defer * as links from '../../app/schedule/typed-links';
import { measureOf } from '../../estimate/line';
import { formatTotal } from '../../estimate/total';
import { isWebUrl, publisherOf } from '../../evidence/links';
import { isExpired, isQuote, validityOf } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { besideCurrency, formatRounded } from '../../fields/money';
import { type FieldValue, shownValueIn } from '../../fields/values';
import { today } from '../../text/calendar';
import { dateWarning } from '../../tree/date-order';
import { isDrafted } from '../../tree/drafted';
import type { FieldEvidence, Quotation, TreeNode } from '../../tree/node';
import { evidenceOf, shortNameOf } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import { LongAmount, linesOf } from '../../ui/budget/long-amount';
import { DraftMark } from '../../ui/fields/draft-mark';
import { FieldEditor } from '../../ui/fields/field-editor';
import { atPassage } from '../../ui/fields/quotation';
import { Menu } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import { amountWidth, holdsAmounts } from './amount-width';
import { type CellState, stateAt } from './cell-runs';
import { addsUp, isMeasure, isReadOnly, percentText, WBS } from './cell-value';
import type { Column } from './columns';
import { dateNoteAt, dateValue, isDateColumn, SCHEDULED_START } from './date-columns';
import { cellTyping, type Grid } from './grid';
import { leaveCell } from './keys';
import { acceptValue, type ProposedValue, proposedAt } from './proposed';
import {
  isPartial,
  isVarianceColumn,
  VARIANCE,
  varianceNote,
  varianceText,
  varianceValue,
} from './variance-columns';

interface ChoiceMenuProps {
  project: Project;
  node: TreeNode;
  column: Column;
  onClose: () => void;
}

/** A field's choices, under the cell that it is drawn in. */
function ChoiceMenu({ project, node, column: { property }, onClose }: ChoiceMenuProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [cell, setCell] = useState<HTMLElement | null>();
  useLayoutEffect(() => setCell(holder.current?.parentElement), []);
  const items = [...(property.options ?? []), undefined].map((option) => ({
    label: option ?? 'None',
    checked: option === valueIn(node, property),
    run: (): void => setValue(project, [node.id], property, option),
  }));
  return (
    <div ref={holder} class="cell-choices">
      {cell && <Menu label={property.label} anchor={cell} items={items} onClose={onClose} />}
    </div>
  );
}

/** No cell is wide enough for more, and laying out a whole essay would be slow. */
export const LONGEST_TEXT = 300;
const WIDTH_PER_LETTER = 7.5;
const PROPOSAL_MARKS = 40;

const STATE_TEXTS: Record<CellState, string> = {
  waiting: 'Waiting…',
  searching: 'Searching…',
  'not-found': 'Not found',
  failed: 'Search failed',
};

interface FieldCellProps {
  project: Project;
  node: TreeNode;
  column: Column;
  /** Given only to the cursor's cell, so that the others are not redrawn when the cursor moves. */
  cursor?: Grid;
}

interface Face {
  /** Picks the cell's look. */
  readonly kind?:
    | 'total'
    | 'computed'
    | 'inherited'
    | 'number'
    | 'proposed'
    | 'refused'
    | 'state'
    | 'critical'
    | 'more'
    | 'less';
  readonly text: string;
  readonly tooltip?: string;
  /** The value's words in the tooltip, as "start end". */
  readonly mark?: string;
  readonly after?: ComponentChildren;
}

function Warning({ text }: { text: string }): VNode {
  return <TriangleAlert size={12} class="table-warning" role="img" aria-label={text} />;
}

/** Its icon is drawn in CSS, which keeps a screen of cited cells small. */
function SourceMark({ source, isStale }: { source: Source; isStale?: boolean }): VNode | null {
  if (!isWebUrl(source.url)) return null;
  return (
    // biome-ignore lint/a11y/useAnchorContent: the label names it
    <a
      class="cell-source"
      href={source.url}
      target="_blank"
      rel="noopener noreferrer"
      tabIndex={-1}
      aria-label={`${isStale ? 'Stale source' : 'Source'}: ${publisherOf(source) || source.title}`}
      data-stale={isStale || undefined}
    />
  );
}

function QuoteMark({ evidence }: { evidence: FieldEvidence }): VNode {
  const app = useApp();
  const { source } = evidence;
  const hasExpired = isExpired(source, today());
  const isStale = staleTest(app)(evidence);
  const standing = isStale ? 'Stale quote' : 'Quoted';
  return (
    <button
      type="button"
      class="cell-source"
      tabIndex={-1}
      aria-label={`${hasExpired ? 'Expired' : standing}: ${source.title}`}
      data-quoted
      data-stale={hasExpired || isStale || undefined}
      onClick={() => showQuote(app, source, evidence)}
    />
  );
}

/** A value's whole sentence as a tooltip, with its words marked. */
function support(
  opening: string,
  { quote, marked, source, passage, conditions = [] }: Partial<Quotation>,
  closing: string,
): Pick<Face, 'tooltip' | 'mark'> {
  const publisher = source ? publisherOf(source) || source.title : 'no source';
  const sentences = quote && [quote, ...conditions].map((text) => `“${text}”`).join(' ');
  const parts = [sentences, publisher, passage && 'Confirmed on the page'];
  const offset = opening.length + 1;
  return {
    tooltip: `${opening}${parts.filter(Boolean).join(' — ')}${closing}`,
    mark: marked && `${offset + marked.start} ${offset + marked.end}`,
  };
}

const shownIn = ({ tree }: Project, value: FieldValue | undefined): string =>
  shownValueIn(value, projectOf(tree).currency);

function proposedFace(app: App, project: Project, proposed: ProposedValue, node: TreeNode): Face {
  const { before, after, label, source, passage, doubt } = proposed.change;
  return {
    kind: 'proposed',
    text: `${before === undefined ? '' : `${shownIn(project, before)} → `}${shownIn(project, after)}`,
    ...support('Proposed: ', proposed.change, doubt ? `. ${doubt}` : ''),
    after: (
      <>
        {doubt && <Warning text={doubt} />}
        {source && <SourceMark source={atPassage(source, passage)} />}
        <button
          type="button"
          class="cell-accept"
          tabIndex={-1}
          aria-label={`Accept the proposed ${label} of ${shortNameOf(node)}`}
          onClick={() => acceptValue(app, proposed)}
        >
          <Check size={13} aria-hidden />
        </button>
      </>
    ),
  };
}

function dateFace(project: Project, node: TreeNode, property: Property): Face {
  const dates = project.liveSchedule.of(node.id);
  const value = dateValue(dates, property);
  const note = dateNoteAt(project, node, property);
  const isHeld = property === SCHEDULED_START && dates?.driver.kind === 'hold';
  const isFloat = typeof value === 'number';
  return {
    kind: isFloat && dates?.isCritical ? 'critical' : 'computed',
    text: isFloat ? `${value}d` : (value ?? ''),
    tooltip: note?.text,
    after: note?.warns ? (
      <Warning text={note.text} />
    ) : (
      isHeld && <Pin size={12} role="img" aria-label="held" />
    ),
  };
}

function varianceFace(project: Project, { id }: TreeNode, property: Property): Face {
  const value = varianceValue(project, id, property);
  const text = varianceText(value, property);
  const tooltip = varianceNote(project, id, property);
  if (property === VARIANCE && isPartial(project, id)) {
    const after = <Warning text="Amounts that cannot count yet are left out." />;
    return { kind: 'number', text, tooltip, after };
  }
  const kind = text.startsWith('+') ? 'more' : 'less';
  const isSigned = /^[+−]/.test(text);
  return { kind: isSigned ? kind : 'number', text, tooltip };
}

function linksFace(project: Project, node: TreeNode): Face {
  if (!node.dependencies) return { text: '' };
  // The numbers change as other rows move.
  project.revision.value;
  return { text: links.linksText(project, node), tooltip: links.linksByName(project, node) };
}

function faceOf(app: App, { project, node, column: { property } }: FieldCellProps): Face {
  if (property === WBS) {
    project.revision.value;
    return { kind: 'number', text: numberingOf(project).of(node.id) };
  }
  if (isDateColumn(property)) return dateFace(project, node, property);
  if (isVarianceColumn(property)) return varianceFace(project, node, property);
  const refusal = refusalAt(project, node.id, property);
  if (refusal) return { kind: 'refused', text: refusal.text, tooltip: refusal.problem };
  if (property === DEPENDS_ON) return linksFace(project, node);
  const proposed = proposedAt(app, node, property.key);
  if (proposed) return proposedFace(app, project, proposed, node);

  const value = valueIn(node, property);
  if (value === undefined && isMeasure(property.key)) {
    const text = shownIn(project, measureOf(project.liveTree, node, property.key));
    if (text) return { kind: 'inherited', text, tooltip: 'Its group’s. Type to give it its own.' };
  }
  const total = addsUp(node, property)
    ? formatTotal(project.liveTotalOf(node.id, property.key))
    : '';
  const working = lineNoteAt(project, node, property);
  const computed = working && project.totals().computedCost(node);
  const text = computed
    ? besideCurrency(formatRounded(computed.amount, computed.currency), project.totals().currency)
    : (percentText(value, property) ?? shownIn(project, value));
  const isAmount = (total || text) && property.key === project.totals().field;
  const atRisk = isAmount && riskNoteAt(project, node);
  if (atRisk) {
    const tooltip = [atRisk, working?.text].filter(Boolean).join(' ');
    const mark = <ShieldAlert size={12} class="table-warning" role="img" aria-label={atRisk} />;
    return { kind: 'inherited', text: total || text, tooltip, after: mark };
  }
  if (total && total !== text) {
    const tooltip = text ? `Total ${total}. Its own amount is ${text}.` : undefined;
    return { kind: 'total', text: total, tooltip };
  }
  if (working?.warns)
    return { text, tooltip: working.text, after: <Warning text={working.text} /> };
  if (computed && value === undefined) return { kind: 'computed', text, tooltip: working.text };
  const state = value === undefined && stateAt(app, node.id, property.key);
  if (state) return { kind: 'state', text: STATE_TEXTS[state] };
  const warning = dateWarning(node, property.key) ?? dateNoteAt(project, node, property)?.text;
  if (warning) return { text, tooltip: warning, after: <Warning text={warning} /> };
  if (isDrafted(node, property.key)) return { text, tooltip: working?.text, after: <DraftMark /> };
  const evidence = evidenceOf(node, property.key);
  if (!evidence) return { text, tooltip: working?.text };
  if (isQuote(evidence.source)) {
    const validity = validityOf(evidence.source, today());
    const after = <QuoteMark evidence={evidence} />;
    return { text, ...support('', evidence, `, ${validity}`), after };
  }
  const isStale = staleTest(app)(evidence);
  const { source, passage, researched } = evidence;
  return {
    text,
    ...support('', evidence, `, ${researched}${isStale ? ' (stale)' : ''}`),
    after: <SourceMark source={atPassage(source, passage)} isStale={isStale} />,
  };
}

export function FieldCell(props: FieldCellProps): VNode {
  const app = useApp();
  const { project, node, column, cursor } = props;
  const { property, left, width } = column;
  const typing = cursor && cellTyping(project).value;
  const isTyped = typing?.id === node.id && typing.key === property.key;
  const picks = property.options !== undefined && typing?.firstText === undefined;
  const face = faceOf(app, props);
  const text = face.text.slice(0, LONGEST_TEXT);
  const isCut = text.length * WIDTH_PER_LETTER > width;
  const takesTwoLines =
    holdsAmounts(property) &&
    linesOf(text).length > 1 &&
    amountWidth(text) + (face.kind === 'proposed' ? PROPOSAL_MARKS : 0) > width;
  const onEnd = (event: KeyboardEvent | null): void => {
    if (cursor && cellTyping(project).peek() === typing) leaveCell(cursor, event);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: the grid is windowed, so it is no <table>
    <div
      role="gridcell"
      class="cell"
      style={{ marginLeft: `${left}px`, width: `${width}px` }}
      tabIndex={cursor ? 0 : -1}
      aria-colindex={column.index + 1}
      aria-readonly={column.isProposed || isReadOnly(property) || undefined}
      aria-invalid={face.kind === 'refused' || undefined}
      data-type={property.type}
      data-kind={face.kind}
      data-two-lines={takesTwoLines || undefined}
      data-tooltip={isTyped ? undefined : (face.tooltip ?? (isCut ? text : undefined))}
      data-tooltip-mark={face.mark}
      data-tooltip-at-once={face.kind === 'proposed' || undefined}
    >
      {isTyped && picks && <ChoiceMenu {...props} onClose={() => onEnd(null)} />}
      {isTyped && !picks ? (
        <div class="cell-editor">
          <FieldEditor
            project={project}
            ids={[node.id]}
            property={property}
            label={`${property.label} of ${shortNameOf(node)}`}
            placeholder={property === DEPENDS_ON ? '3, 2.5SS+3d' : undefined}
            cell={{ firstText: typing.firstText, onEnd }}
          />
        </div>
      ) : (
        <>
          {text && <bdi class="truncate">{takesTwoLines ? <LongAmount text={text} /> : text}</bdi>}
          {face.after}
        </>
      )}
    </div>
  );
}
