import { kindOf } from '../../fields/values';
import { NO_FIELDS, type ProjectInfo } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf } from '../../tree/patterns';
import { type Content, setField } from '../build-tree';
import { AmountNotes, readValueText } from '../value-text';

/** Reads the amounts that another program wrote as text, such as "1,250.50" and "€300". */
export class QuotedAmounts {
  readonly notes = new AmountNotes();
  readonly #fields: readonly FieldDefinition[];
  readonly #currency: string;

  constructor(project: ProjectInfo) {
    this.#fields = fieldsOf(project).filter((field) => kindOf(field).rollsUp === 'amounts');
    this.#currency = project.currency;
  }

  read(content: Content): void {
    if (content.fields === NO_FIELDS) return;
    for (const field of this.#fields) {
      const text = content.fields[field.key];
      if (typeof text !== 'string' || !/\d/.test(text)) continue;
      setField(content, field.key, readValueText(text, field, this.#currency, this.notes));
    }
  }
}
