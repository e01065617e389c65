import { BookOpen, Camera, Link2, Split, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { riskNoteAt } from '../../app/fields/line';
import type { Project } from '../../app/project/project';
import { countedLine, formatTotal, type Total } from '../../estimate/total';
import defer * as workings from '../../estimate/working';
import { shortDay, today } from '../../text/calendar';
import { dateWarning } from '../../tree/date-order';
import { dependenciesOf } from '../../tree/dependencies';
import { expiredQuoteOf } from '../../tree/documents';
import { fieldText, shortNameOf, type TreeNode } from '../../tree/node';
import { DONE_STATUS, LIKELIHOOD } from '../../tree/patterns';
import { isRisk, isUnrated } from '../../tree/risk';
import { notCounted } from '../../ui/budget/headline';
import { LongAmount } from '../../ui/budget/long-amount';
import { Badge, type Tone } from '../../ui/kit';

const STATUS_TONES = new Map<string, Tone>([
  ['In Progress', 'info'],
  ['Blocked', 'danger'],
  [DONE_STATUS, 'accent'],
]);

/** With more letters, a total takes two lines of a narrow row. */
const LONG_TOTAL = 20;

function Due({ text, done }: { text: string; done: boolean }): VNode {
  const date = new Date(`${text}T23:59:59`);
  const now = new Date();
  const overdue = !done && date < now;
  return (
    <span
      class="row-fact row-extra"
      data-overdue={overdue}
      data-tooltip={overdue ? 'Overdue' : 'Due'}
    >
      <span class="visually-hidden">{overdue ? 'overdue since ' : 'due '}</span>
      {shortDay(text).replace(` ${now.getFullYear()}`, '')}
    </span>
  );
}

/** What counts comes first, and what stands apart is set off from it. */
function Totals({ total, currency }: { total: Total; currency: string }): VNode {
  const line = countedLine(total, currency);
  const counts = line ? formatTotal([line]) : '';
  const apart = formatTotal(total.filter((other) => other !== line));
  return (
    <span
      class="row-total"
      data-long={counts.length + apart.length > LONG_TOTAL || undefined}
      data-tooltip={total.length > 1 ? formatTotal(total) : undefined}
    >
      {apart ? counts : <LongAmount text={counts} />}
      {apart && (
        <span class="row-apart truncate">
          {counts ? ` + ${apart}` : <LongAmount text={apart} />}
        </span>
      )}
    </span>
  );
}

/** The top row has the headline's one figure, which counts the dearest of each open choice. */
function shownTotal(project: Project, { id, parent }: TreeNode): Total {
  const total = project.totalOf(id);
  return parent === null ? total.map((line) => ({ ...line, min: line.max })) : total;
}

function riskLabel(node: TreeNode): string {
  if (!isRisk(node)) return 'In a risk';
  return isUnrated(node) ? 'Risk' : `Risk ${fieldText(node, LIKELIHOOD.key)}`;
}

function Warning({ text }: { text: string }): VNode {
  return (
    <span class="row-fact row-warning" data-tooltip={text}>
      <TriangleAlert size={13} role="img" aria-label={text} />
    </span>
  );
}

interface RowFactsProps {
  project: Project;
  node: TreeNode;
  isFolded: boolean;
}

/** What a row shows at its right: tracking, links, photos, sources and the total. */
export function RowFacts({ project, node, isFolded }: RowFactsProps): VNode {
  const status = fieldText(node, 'pmStatus');
  const owner = fieldText(node, 'pmAssignee');
  const due = fieldText(node, 'pmDueDate');
  const warning = dateWarning(node);
  const expired = node.evidence && expiredQuoteOf(node, today());
  const sources = node.sources.length;
  const photos = node.photos?.length ?? 0;
  const waitsFor = dependenciesOf(project.tree, node).map(({ on }) =>
    shortNameOf(project.tree.get(on) ?? node),
  );
  const total = shownTotal(project, node);
  const hiddenLeftOut = isFolded ? project.totals().leftOut(node.id) : 0;
  const working =
    project.totals().isPlain(node) && !node.evidence
      ? undefined
      : workings.workingOf(project.totals(), node);
  const atRisk = (isRisk(node) || total.length > 0) && riskNoteAt(project, node);
  return (
    <>
      {node.alternatives && (
        <span class="row-extra">
          <Badge icon={Split} tooltip="Alternatives: only the chosen option counts">
            {node.alternatives.chosen ? 'Chosen' : 'Choose one'}
          </Badge>
        </span>
      )}
      {atRisk && (
        <Badge tone="warning" tooltip={atRisk}>
          {riskLabel(node)}
        </Badge>
      )}
      {owner && (
        <span class="row-fact row-extra row-owner truncate" data-tooltip="Owner" dir="auto">
          {owner}
        </span>
      )}
      {warning && <Warning text={warning} />}
      {expired && (
        <Warning text={`${expired.title}, expired on ${shortDay(expired.validUntil ?? '')}`} />
      )}
      {due && <Due text={due} done={status === DONE_STATUS} />}
      {status && (
        <span class="row-extra">
          <Badge tone={STATUS_TONES.get(status)}>{status}</Badge>
        </span>
      )}
      {waitsFor.length > 0 && (
        <span class="row-fact" data-tooltip={`Depends on ${waitsFor.join(', ')}`}>
          <Link2 size={13} aria-hidden />
          <span class="visually-hidden">depends on {waitsFor.join(', ')}</span>
        </span>
      )}
      {photos > 0 && (
        <span class="row-fact" data-tooltip="Photos">
          <Camera size={13} aria-hidden />
          {photos}
          <span class="visually-hidden">{photos === 1 ? ' photo' : ' photos'}</span>
        </span>
      )}
      {sources > 0 && (
        <span class="row-fact row-sources" data-tooltip="Sources">
          <BookOpen size={13} aria-hidden />
          {sources}
          <span class="visually-hidden">{sources === 1 ? ' source' : ' sources'}</span>
        </span>
      )}
      {working?.warns && <Warning text={working.text} />}
      {!working?.warns && hiddenLeftOut > 0 && <Warning text={notCounted(hiddenLeftOut)} />}
      {working?.brief && (
        <span class="row-fact row-extra row-working" data-tooltip={working.text}>
          <span>{working.brief}</span>
        </span>
      )}
      {total.length > 0 && <Totals total={total} currency={project.totals().currency} />}
    </>
  );
}
