// One change of a revised file, as the review words it.
import { capitalised, counted } from '../../common/text';
import { exchangeOf, shownRate } from '../../estimate/rates';
import { costKeyOf } from '../../estimate/totals';
import { formatValue } from '../../fields/values';
import { dependencyText } from '../../formats/dependency-text';
import type { Revision, RowChange } from '../../merge/revision/compare';
import { type Edit, type Part, withEdit } from '../../merge/revision/values';
import { fieldText, type NodeId, nameOf, type TreeNode } from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import { nodeAt, projectOf } from '../../tree/tree';
import { amountText, partsBeyond, pathOf, scheduleParts, timingParts } from '../review/row-words';

export interface ChangeInWords {
  readonly name: string;
  /** The branches above the row. */
  readonly path: string;
  readonly label: string;
  readonly before?: string;
  readonly after?: string;
  readonly caution?: string;
}

const LABELS: Record<Part, string> = {
  name: 'Name',
  description: 'Description',
  notes: 'Notes',
  amount: 'Amount',
  sources: 'Sources',
  dependencies: 'Waits for',
  percentOf: 'Percentage of',
  alternatives: 'Chosen option',
  timing: 'Timing',
  project: 'Schedule',
  rate: 'Rate',
  budget: 'Approved budget',
  code: 'Code',
};

const LOSSES = { citation: 'Its citation goes', text: 'This text would be lost' };

function disputeOver({ kind, side }: RowChange): string | undefined {
  if (side !== 'plan' && side !== 'both') return undefined;
  if (kind === 'added') return 'Deleted in the plan since the export';
  return `${side === 'both' ? 'Also changed' : 'Changed'} in the plan since the export`;
}

export class ChangeWording {
  readonly #revision: Revision;
  readonly #costKey: string;

  constructor(revision: Revision) {
    this.#revision = revision;
    this.#costKey = costKeyOf(projectOf(revision.plan));
  }

  of(change: RowChange): ChangeInWords {
    const { plan, file } = this.#revision;
    const { kind, row, inFile } = change;
    const path = kind === 'added' && inFile ? pathOf(file, inFile) : pathOf(plan, row);
    const words = { name: nameOf(row), path, ...this.#whatHappens(change) };
    const dispute = disputeOver(change);
    return dispute
      ? { ...words, caution: [dispute, words.caution].filter(Boolean).join('. ') }
      : words;
  }

  #whatHappens(change: RowChange): Omit<ChangeInWords, 'name' | 'path'> {
    const { kind, row, edit, codes, holds, losesWork } = change;
    if (kind === 'added') {
      const { length } = row.children;
      return {
        label: length > 0 ? `With ${counted(length, 'row')}` : '',
        after: this.#amountOf(row),
      };
    }
    if (codes) return { label: `New codes for ${counted(codes.length, 'row')}` };
    if (kind === 'moved') return this.#move(change);
    if (kind === 'changed' && edit) return this.#edit(row, edit);
    const heading = `as the heading of ${counted(holds ?? 0, 'row')} not from this file`;
    if (kind === 'kept') return { label: holds ? `Stays ${heading}` : this.#amountOf(row) };
    const loss = change.isBeyondFile
      ? 'Outside the file’s only section'
      : losesWork && 'What was added to it in the plan goes too';
    const caution = holds ? `The row stays ${heading}` : loss;
    return { label: '', before: this.#amountOf(row), ...(caution && { caution }) };
  }

  #move({ row, inFile = row, isReordering }: RowChange): Pick<ChangeInWords, 'label' | 'after'> {
    const { file } = this.#revision;
    if (!isReordering) return { label: 'To', after: pathOf(file, inFile) || 'the top level' };
    const siblings = file.parentOf(inFile)?.children ?? [];
    const previous = siblings[siblings.indexOf(inFile.id) - 1];
    return previous === undefined
      ? { label: 'To', after: 'the first place' }
      : { label: 'After', after: nameOf(nodeAt(file, previous)) };
  }

  #edit(row: TreeNode, edit: Edit): Omit<ChangeInWords, 'name' | 'path'> {
    const { plan, file, renamed } = this.#revision;
    const { part, field = '', loss } = edit;
    const fields = [plan, file].flatMap((tree) => fieldsOf(projectOf(tree)));
    const named = part === 'field' ? fields.find(({ key }) => key === field)?.label : LABELS[part];
    const label = part === 'rate' ? `${named} for 1 ${field}` : named;
    const [old = [], now = []] = [row, withEdit(row, edit)].map((one) => this.#partsOf(one, edit));
    const [before, after] = [partsBeyond(old, now), partsBeyond(now, old)];
    if (before === after) return { label: `${label ?? field} changes in its details` };
    return {
      label: label ?? capitalised(field),
      before: before || 'none',
      after: after || 'none',
      ...(loss && { caution: LOSSES[loss] }),
      ...(part === 'name' && renamed.has(row) && { caution: 'Taken for the same row' }),
    };
  }

  #partsOf(row: TreeNode, { part, field = '' }: Edit): string[] {
    const { plan, file } = this.#revision;
    const { schedule } = projectOf(projectOf(file).schedule ? file : plan);
    switch (part) {
      case 'field':
      case 'code':
        return [fieldText(row, field)];
      case 'amount':
        return [this.#amountOf(row)];
      case 'sources':
        return [
          ...row.sources.map(({ title, url }) => title || url),
          counted(row.photos?.length ?? 0, 'photo'),
        ];
      case 'dependencies':
        return (row.dependencies ?? []).map((link) =>
          dependencyText(this.#nameAt(link.on), link, schedule),
        );
      case 'percentOf':
        return row.percentOf?.map((id) => this.#nameAt(id)) ?? ['the rows above'];
      case 'alternatives':
        return row.alternatives ? [this.#nameAt(row.alternatives.chosen) || 'not chosen'] : [];
      case 'timing':
        return timingParts(row.timing, schedule);
      case 'project':
        return scheduleParts(row.project?.schedule);
      case 'rate': {
        const price = row.project && exchangeOf(row.project).get(field);
        return price ? [`${shownRate(price)} ${projectOf(plan).currency}`] : [];
      }
      case 'budget':
        return [formatValue(row.project?.budget)];
      default:
        return [row[part]];
    }
  }

  #nameAt(id: NodeId | null): string {
    const { plan, file } = this.#revision;
    return id === null ? '' : nameOf(plan.get(id) ?? file.get(id) ?? { name: 'a new row' });
  }

  #amountOf(row: TreeNode): string {
    return amountText(this.#revision.plan, row, this.#costKey);
  }
}
