import { oncePer, remembered } from '../common/remembered';
import { FIELD_KINDS } from '../fields/values';
import { singular } from '../text/stem';
import type { ProjectInfo } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import { fieldsOf, patternFor } from '../tree/patterns';
import { wordsOf } from './wording/words';

/** Parts of a node that users speak of as fields. */
const TEXT_PARTS: readonly FieldDefinition[] = [
  { key: 'description', label: 'Description', type: 'textarea' },
  { key: 'notes', label: 'Notes', type: 'textarea' },
];

const MONEY_WORDS = `cost, price, estimate, quote, pricing, budget, amount, value, coste, costo, precio, cout, prix,
  kosten, preis, custo, preco, prezzo, prijs, стоимость, цену, 費用, 成本, 비용`;

const OTHER_NAMES: Readonly<Record<string, string>> = {
  vendor: 'supplier, manufacturer, seller, contractor, proveedor, fournisseur, lieferant',
  description: 'desc',
  leadTime: 'leadtime, delivery time',
  line_quantity: 'qty',
  line_price: 'unit cost, price per unit, cost per unit, price each',
  line_percent: 'percent',
  pmAssignee: 'assignee, owner',
  pmDueDate: 'due date, deadline, end date, date',
  pmStartDate: 'start date',
  pmStatus: 'state, status',
};

const FILLERS = new Set(['the', 'a', 'an', 'any', 'its', 'their', 'field', 'column', 'set', 'yet']);

const keyOf = remembered((words) => {
  const kept = wordsOf(words).filter((word) => !FILLERS.has(word));
  return kept.map(singular).join('');
});

/** A field's label within a sentence, where "Due" reads as "due date". */
export function spokenName({ label, type }: FieldDefinition): string {
  const name = label.toLowerCase();
  return FIELD_KINDS[type].input === 'day' && ['due', 'start'].includes(name)
    ? `${name} date`
    : name;
}

/** The money field that the project's rows add up. */
export function totalFieldOf(project: ProjectInfo): FieldDefinition {
  const { totalField } = patternFor(project.pattern);
  const field = fieldsOf(project).find(({ key }) => key === totalField);
  if (!field) throw new Error(`The pattern has no field "${totalField}".`);
  return field;
}

/** One message may try hundreds of its words as a field. */
const fieldsIn = oncePer((project: ProjectInfo) => [...TEXT_PARTS, ...fieldsOf(project)]);
const keysIn = remembered((names) => names.split(',').map(keyOf));

/** The field that words such as "the lead times" or "deadline" mean in this project. */
export function findField(words: string, project: ProjectInfo): FieldDefinition | undefined {
  const wanted = keyOf(words);
  const isAmong = (names = ''): boolean => keysIn(names).includes(wanted);
  if (wanted === '') return undefined;
  const fields = fieldsIn(project);
  const field =
    fields.find(({ label }) => label === words) ??
    fields.find(({ key, label }) => keyOf(label) === wanted || keyOf(key) === wanted) ??
    fields.find(({ key }) => Object.hasOwn(OTHER_NAMES, key) && isAmong(OTHER_NAMES[key]));
  return field ?? (isAmong(MONEY_WORDS) ? totalFieldOf(project) : undefined);
}

/** What `findField` leads back from. A plan's own column may share a label with Quantity. */
export const nameOfField = (field: FieldDefinition, project: ProjectInfo): string =>
  findField(field.label, project)?.key === field.key ? field.label : field.key;

export function noSuchField(words: string, project: ProjectInfo): string {
  const labels = fieldsOf(project).map(({ label }) => label);
  return `This plan has no field “${words}”. It has Description, Notes, ${labels.join(', ')}.`;
}
