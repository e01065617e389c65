import { durationInDays } from '../../text/durations';
import type { ProjectInfo } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { DURATION, LIKELIHOOD, LINE_FIELDS } from '../../tree/patterns';
import { type Content, setField } from '../build-tree';
import { findField, NewColumns } from '../columns';
import { AmountNotes, readValueText } from '../value-text';

/** Turns an outliner's own columns and attributes into fields. */
export class AttributeFields {
  readonly notes: AmountNotes;
  readonly #project: ProjectInfo;
  readonly #columns: NewColumns;
  /** By attribute. A line and a Likelihood go by their keys, which no other program uses. */
  readonly #known = new Map([...LINE_FIELDS, LIKELIHOOD].map((field) => [field.key, field]));

  constructor(project: ProjectInfo, notes = new AmountNotes()) {
    this.notes = notes;
    this.#project = project;
    this.#columns = new NewColumns(project);
  }

  /** With the columns found so far. */
  get project(): ProjectInfo {
    return this.#columns.addTo(this.#project);
  }

  set(content: Content, label: string, text: string): void {
    if (label === '' || text === '') return;
    const field = this.#known.get(label) ?? this.#fieldFor(label, text);
    this.#known.set(label, field);
    setField(content, field.key, readValueText(text, field, this.#project.currency, this.notes));
  }

  #fieldFor(label: string, text: string): FieldDefinition {
    const field = findField(this.#project, label);
    // The "duration" of a feed's episode, such as 43:10, is no work to schedule.
    const isOther =
      field?.key === DURATION.key && label !== DURATION.key && durationInDays(text) === null;
    return field && !isOther ? field : this.#columns.add(label, 'text');
  }
}

/** Holds as JSON what OPML has no attribute for, in the shape of our JSON files. */
export const OWN_ATTRIBUTE = '_treebeard';

/** Repeats what ends the note: the row's amount and draft in words, which reading takes off again. */
export const ESTIMATE_ATTRIBUTE = '_estimate';

/** Where a node's `extra` keeps the attributes that are of no use as columns. */
export const KEPT_KEY = 'opmlAttributes';

const READ_DIRECTLY = [
  'text',
  'description',
  '_note',
  '_complete',
  ESTIMATE_ATTRIBUTE,
  OWN_ATTRIBUTE,
];
const BOOKKEEPING = /^(_|is[A-Z]|fl[A-Z]|(type|created|icon|name|title|version|language|id)$)|:/;

export const isReadDirectly = (name: string): boolean => READ_DIRECTLY.includes(name);

export const isBookkeeping = (name: string): boolean => BOOKKEEPING.test(name);
