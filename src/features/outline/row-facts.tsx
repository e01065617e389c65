import { computed } from '@preact/signals';
import { BookOpen, Camera, Link2, Split, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Project } from '../../app/project/project';
import type { Total } from '../../estimate/total';
import { formatTotal } from '../../estimate/total';
import defer * as workings from '../../estimate/working';
import { formatValue } from '../../fields/values';
import { dateWarning } from '../../tree/date-order';
import { dependenciesOf } from '../../tree/dependencies';
import type { TreeNode } from '../../tree/node';
import { fieldOf, nameOf } from '../../tree/node';
import { DONE_STATUS } from '../../tree/patterns';
import { Badge, type Tone } from '../../ui/kit';

const STATUS_TONES = new Map<string, Tone>([
  ['In Progress', 'info'],
  ['Blocked', 'danger'],
  [DONE_STATUS, 'accent'],
]);

const DAY: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' };
const DAY_AND_YEAR: Intl.DateTimeFormatOptions = { dateStyle: 'medium' };

/** Made on first use, because loading the browser's locale data would slow the start. */
const dayFormat = computed(() => new Intl.DateTimeFormat('en', DAY));
const dayAndYearFormat = computed(() => new Intl.DateTimeFormat('en', DAY_AND_YEAR));

const textOf = (node: TreeNode, key: string): string => formatValue(fieldOf(node, key));

function Due({ text, done }: { text: string; done: boolean }): VNode {
  const date = new Date(`${text}T23:59:59`);
  const now = new Date();
  const format = date.getFullYear() === now.getFullYear() ? dayFormat : dayAndYearFormat;
  const overdue = !done && date < now;
  return (
    <span
      class="row-fact row-extra"
      data-overdue={overdue}
      data-tooltip={overdue ? 'Overdue' : 'Due'}
    >
      <span class="visually-hidden">{overdue ? 'overdue since ' : 'due '}</span>
      {Number.isNaN(date.getTime()) ? text : format.value.format(date)}
    </span>
  );
}

function Totals({ total }: { total: Total }): VNode {
  const oneOff = formatTotal(total.filter((line) => !line.per));
  const rates = formatTotal(total.filter((line) => line.per));
  return (
    <span
      class="row-total truncate"
      data-tooltip={total.length > 1 ? formatTotal(total) : undefined}
    >
      {oneOff}
      {rates && <span class="row-rates">{oneOff ? ` + ${rates}` : rates}</span>}
    </span>
  );
}

interface RowFactsProps {
  project: Project;
  node: TreeNode;
}

/** What a row shows at its right: tracking, links, photos, sources and the total. */
export function RowFacts({ project, node }: RowFactsProps): VNode {
  const status = textOf(node, 'pmStatus');
  const owner = textOf(node, 'pmAssignee');
  const due = textOf(node, 'pmDueDate');
  const warning = dateWarning(node);
  const sources = node.sources.length;
  const photos = node.photos?.length ?? 0;
  const waitsFor = dependenciesOf(project.tree, node).map(({ on }) =>
    nameOf(project.tree.get(on) ?? node),
  );
  const total = project.totalOf(node.id);
  const working = project.totals().isPlain(node)
    ? undefined
    : workings.workingOf(project.totals(), node);
  return (
    <>
      {node.alternatives && (
        <span class="row-extra">
          <Badge icon={Split} tooltip="Alternatives: only the chosen option counts">
            {node.alternatives.chosen ? 'Chosen' : 'Choose one'}
          </Badge>
        </span>
      )}
      {owner && (
        <span class="row-fact row-extra row-owner truncate" data-tooltip="Owner" dir="auto">
          {owner}
        </span>
      )}
      {warning && (
        <span class="row-fact row-warning" data-tooltip={warning}>
          <TriangleAlert size={13} role="img" aria-label={warning} />
        </span>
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
      {working?.warns && (
        <span class="row-fact row-warning" data-tooltip={working.text}>
          <TriangleAlert size={13} role="img" aria-label={working.text} />
        </span>
      )}
      {working?.brief && (
        <span class="row-fact row-extra row-working truncate" data-tooltip={working.text}>
          {working.brief}
        </span>
      )}
      {total.length > 0 && <Totals total={total} />}
    </>
  );
}
