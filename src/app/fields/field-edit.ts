import { batch, signal } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import type { FieldValue } from '../../fields/values';
import { sameValue } from '../../fields/values';
import type { Draft } from '../../tree/draft';
import type { NodeId } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import type { Project } from '../project/project';
import { type Property, readText, valueIn, writeValue } from './property';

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

/**
 * One spell of typing in a field, and one undo step. It holds its own nodes, so it is not misled
 * when the selection moves. While the text is no value, the nodes keep what they had.
 */
export class FieldEdit {
  readonly #project: Project;
  readonly #property: Property;
  readonly #before = new Map<NodeId, FieldValue | undefined>();
  readonly #first: NodeId;
  #refused: Omit<Refusal, 'over'> | undefined;
  #written: FieldValue | undefined;
  /** How the text was read, where it left something open. */
  guess: string | undefined;

  constructor(project: Project, ids: readonly NodeId[], property: Property) {
    this.#project = project;
    this.#property = property;
    this.#first = ids[0] ?? '';
    for (const id of ids) {
      const node = project.tree.get(id);
      if (node) this.#before.set(id, valueIn(node, property));
    }
  }

  /** True when something else, such as an undo or another tab, has changed the value since. */
  get isOvertaken(): boolean {
    const node = this.#project.tree.get(this.#first);
    if (!node || this.#project.holdsTyping.peek()) return false;
    return !sameValue(valueIn(node, this.#property), this.#written);
  }

  type(text: string): void {
    const reading = readText(text, this.#property, projectOf(this.#project.tree));
    this.#refused = 'problem' in reading ? { text, problem: reading.problem } : undefined;
    this.guess = 'value' in reading ? reading.guess : undefined;
    if ('value' in reading) {
      this.#write(() => reading.value);
      setRefusal(this.#project, this.#first, this.#property);
    } else {
      this.#write((id) => this.#before.get(id));
    }
  }

  /** Returns whether the text was taken. */
  finish(): boolean {
    batch(() => {
      this.#project.flush();
      setRefusal(this.#project, this.#first, this.#property, this.#refused);
    });
    return this.#refused === undefined;
  }

  cancel(): void {
    this.#refused = undefined;
    this.guess = undefined;
    this.#write((id) => this.#before.get(id));
    this.finish();
  }

  #write(valueFor: (id: NodeId) => FieldValue | undefined): void {
    const property = this.#property;
    const change = (draft: Draft): void => {
      for (const id of this.#before.keys()) writeValue(draft, id, property, valueFor(id));
    };
    this.#written = valueFor(this.#first);
    this.#project.editSoon(stepName(property), change, this);
  }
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
      for (const id of ids) writeValue(draft, id, property, value);
    });
    if (ids[0] !== undefined) setRefusal(project, ids[0], property);
  });
}
