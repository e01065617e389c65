import type { ProjectInfo } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { type Content, setField } from '../build-tree';
import { findField, NewColumns } from '../columns';
import { readValueText } from '../value-text';

/** Turns an outliner's own columns and attributes into fields. */
export class AttributeFields {
  readonly #project: ProjectInfo;
  readonly #columns: NewColumns;
  readonly #known = new Map<string, FieldDefinition>();

  constructor(project: ProjectInfo) {
    this.#project = project;
    this.#columns = new NewColumns(project);
  }

  /** With the columns found so far. */
  get project(): ProjectInfo {
    return this.#columns.addTo(this.#project);
  }

  set(content: Content, label: string, text: string): void {
    if (label === '' || text === '') return;
    const field =
      this.#known.get(label) ?? findField(this.#project, label) ?? this.#columns.add(label, 'text');
    this.#known.set(label, field);
    setField(content, field.key, readValueText(text, field, this.#project.currency));
  }
}

/** Holds as JSON what OPML has no attribute for, in the shape of our JSON files. */
export const OWN_ATTRIBUTE = '_treebeard';

/** Where a node's `extra` keeps the attributes that are of no use as columns. */
export const KEPT_KEY = 'opmlAttributes';

const READ_DIRECTLY = ['text', 'description', '_note', '_complete', OWN_ATTRIBUTE];
const BOOKKEEPING = /^(_|is[A-Z]|fl[A-Z]|(type|created|icon|name|title|version|language|id)$)|:/;

export const isReadDirectly = (name: string): boolean => READ_DIRECTLY.includes(name);

export const isBookkeeping = (name: string): boolean => BOOKKEEPING.test(name);
