import { batch, signal } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import { costKeyOf, isOfLine } from '../../estimate/totals';
import type { FieldValue } from '../../fields/values';
import { sameValue } from '../../fields/values';
import { Draft } from '../../tree/draft';
import type { NodeId, TreeNode } from '../../tree/node';
import { LINE_FIELDS } from '../../tree/patterns';
import { isTimed, restoreTimed } from '../../tree/timed';
import { projectOf } from '../../tree/tree';
import type { Project } from '../project/project';
import { type Property, readText, type Typed, valueIn, writeTyped } from './property';

/** Text that is no value of its field. It waits there, with the cause, to be put right. */
export interface Refusal {
  readonly text: string;
  readonly problem: string;
  /** The value that it was typed over. Once that changes, the text is out of date. */
  readonly over: FieldValue | undefined;
}

const refusalsIn = oncePer((_: Project) => signal<ReadonlyMap<string, Refusal>>(new Map()));

const placeOf = (id: NodeId, { key }: Property): string => JSON.stringify([id, key]);

export function refusalAt(project: Project, id: NodeId, property: Property): Refusal | undefined {
  const refusals = refusalsIn(project);
  if (refusals.value.size === 0) return undefined;
  const refusal = refusals.value.get(placeOf(id, property));
  const node = project.tree.get(id);
  return node && refusal && sameValue(refusal.over, valueIn(node, property)) ? refusal : undefined;
}

/** Without `refused`, forgets the text that waits in that field. */
export function setRefusal(
  project: Project,
  id: NodeId,
  property: Property,
  refused?: Omit<Refusal, 'over'>,
): void {
  const refusals = refusalsIn(project);
  const place = placeOf(id, property);
  const node = project.tree.get(id);
  if (!refused && !refusals.peek().has(place)) return;
  const next = new Map(refusals.peek());
  if (refused && node) next.set(place, { ...refused, over: valueIn(node, property) });
  else next.delete(place);
  refusals.value = next;
}

export const hasRefusals = (project: Project): boolean => refusalsIn(project).peek().size > 0;

/**
 * One spell of typing in a field, and one undo step. It holds its own nodes, so it is not misled
 * when the selection moves. While the text is no value, the nodes keep what they had.
 */
export class FieldEdit {
  readonly #project: Project;
  readonly #property: Property;
  readonly #before = new Map<NodeId, TreeNode>();
  readonly #first: NodeId;
  #refused: Omit<Refusal, 'over'> | undefined;
  #typed: Typed | undefined;
  #written: FieldValue | undefined;
  #editsElsewhere = 0;
  /** How the text was read, where it left something open. */
  guess: string | undefined;

  constructor(project: Project, ids: readonly NodeId[], property: Property) {
    this.#project = project;
    this.#property = property;
    this.#first = ids[0] ?? '';
    for (const id of ids) {
      const node = project.tree.get(id);
      if (node) this.#before.set(id, node);
    }
  }

  /** True when an undo or a script has changed the value since. Typing outlasts another tab's. */
  get isOvertaken(): boolean {
    return this.#isChanged && this.#project.editsElsewhere === this.#editsElsewhere;
  }

  get #isChanged(): boolean {
    const node = this.#project.tree.get(this.#first);
    if (!node || this.#project.holdsEdit.peek()) return false;
    return !sameValue(valueIn(node, this.#property), this.#written);
  }

  type(text: string): void {
    const reading = readText(text, this.#property, projectOf(this.#project.tree));
    this.#refused = 'problem' in reading ? { text, problem: reading.problem } : undefined;
    const typed = 'value' in reading ? reading : undefined;
    const consequence = this.#writeOn(new Draft(this.#project.tree), this.#first, typed);
    this.guess = [typed?.guess, consequence].filter(Boolean).join(' ') || undefined;
    this.#write(typed);
    if (typed) setRefusal(this.#project, this.#first, this.#property);
  }

  /** Returns whether the text was taken. */
  finish(): boolean {
    if (this.#typed && this.#isChanged && !this.isOvertaken) this.#write(this.#typed);
    batch(() => {
      this.#project.flush();
      setRefusal(this.#project, this.#first, this.#property, this.#refused);
    });
    return this.#refused === undefined;
  }

  cancel(): void {
    this.#refused = undefined;
    this.guess = undefined;
    this.#write(undefined);
    this.finish();
  }

  /** Without `typed`, the nodes get back what they had. */
  #write(typed: Typed | undefined): void {
    this.#typed = typed;
    const change = (draft: Draft): void => {
      this.#editsElsewhere = this.#project.editsElsewhere;
      for (const id of this.#before.keys()) this.#writeOn(draft, id, typed);
      const first = draft.get(this.#first);
      this.#written = first && valueIn(first, this.#property);
    };
    this.#project.editSoon(stepName(this.#property), change, this);
  }

  #writeOn(draft: Draft, id: NodeId, typed: Typed | undefined): string | undefined {
    const property = this.#property;
    const before = this.#before.get(id);
    if (!before || !draft.get(id)) return undefined;
    if (isTimed(property)) {
      restoreTimed(draft, before, property.key);
      return typed && writeTyped(draft, id, property, typed);
    }
    if (!isOfLine(property, projectOf(draft))) {
      return writeTyped(draft, id, property, typed ?? { value: valueIn(before, property) });
    }
    restoreLine(draft, before);
    return typed && writeTyped(draft, id, property, typed);
  }
}

/** On the way to "3 x $1,250", the text was other lines, which must leave nothing behind. */
function restoreLine(draft: Draft, { id, fields, percentOf }: TreeNode): void {
  const keys = [costKeyOf(projectOf(draft)), ...LINE_FIELDS.map(({ key }) => key)];
  for (const key of keys) draft.setField(id, key, fields[key]);
  draft.update(id, { percentOf });
}

const stepName = ({ part, label }: Property): string =>
  part === 'name' ? 'Rename' : `Edit ${label}`;

/** For controls that give a whole value at once. `undefined` clears the field. */
export function setValue(
  project: Project,
  ids: readonly NodeId[],
  property: Property,
  value: FieldValue | undefined,
): void {
  batch(() => {
    project.edit(stepName(property), (draft) => {
      for (const id of ids) writeTyped(draft, id, property, { value });
    });
    if (ids[0] !== undefined) setRefusal(project, ids[0], property);
  });
}
