import patternFiles from 'virtual:patterns';
import { remembered } from '../common/remembered';
import { isBlank } from '../fields/values';
import { lettersOf } from '../text/fold';
import type { Draft } from './draft';
import type { ProjectInfo } from './node';
import type { FieldDefinition, Level, Pattern } from './pattern';
import { projectOf } from './tree';
import { walk } from './walk';

/** A test holds them to the schema, which here would delay the first screen. */
export const PATTERNS = patternFiles as readonly Pattern[];

export const VENDOR_KEY = 'vendor';
export const START_KEY = 'pmStartDate';
export const DUE_KEY = 'pmDueDate';

/** Every pattern has these. */
export const COMMON_FIELDS: readonly FieldDefinition[] = [
  { key: 'cost', label: 'Cost', type: 'money' },
  { key: VENDOR_KEY, label: 'Vendor', type: 'text' },
];

// Their keys are none that a file's own "Qty" or "Unit price" column was ever given, so a stored
// plan's columns stay as they were until the user links them.
export const QUANTITY: FieldDefinition = {
  key: 'line_quantity',
  label: 'Quantity',
  type: 'quantity',
};
export const UNIT_PRICE: FieldDefinition = {
  key: 'line_price',
  label: 'Unit price',
  type: 'price',
};
export const TERM: FieldDefinition = { key: 'line_term', label: 'Term', type: 'quantity' };
export const PERCENT: FieldDefinition = {
  key: 'line_percent',
  label: 'Percentage',
  type: 'number',
};

/** What a cost is worked out from. Every pattern has them, and shows them once they are used. */
export const LINE_FIELDS: readonly FieldDefinition[] = [QUANTITY, UNIT_PRICE, TERM, PERCENT];

/** Of the column that keeps a sheet's amounts which are no part of its total, such as income. */
export const NOT_COUNTED_LABEL = 'Not counted';

export const isLineField = ({ key }: Pick<FieldDefinition, 'key'>): boolean =>
  LINE_FIELDS.some((field) => field.key === key);

/** Its key is not `duration`, which in some patterns is the length of a shot or a lesson. */
export const DURATION: FieldDefinition = {
  key: 'work_duration',
  label: 'Duration',
  type: 'duration',
};
export const LEAD_TIME: FieldDefinition = { key: 'leadTime', label: 'Lead time', type: 'duration' };
export const ORDERED_ON: FieldDefinition = { key: 'ordered_on', label: 'Ordered on', type: 'date' };

/** What times a row. Every pattern has them, and shows them once they are used. */
export const SCHEDULE_FIELDS: readonly FieldDefinition[] = [DURATION, LEAD_TIME, ORDERED_ON];

export const isScheduleField = ({ key }: Pick<FieldDefinition, 'key'>): boolean =>
  SCHEDULE_FIELDS.some((field) => field.key === key);

/** It makes a row a risk: see `risk.ts`. A file's own "Likelihood" column has another key. */
export const LIKELIHOOD: FieldDefinition = {
  key: 'risk_likelihood',
  label: 'Likelihood',
  type: 'chance',
};

/** For a plan in which the usual label means something else, such as the length of a shot. */
const RELABELLED = new Map([
  [DURATION, { ...DURATION, label: 'Work duration' }],
  [LEAD_TIME, { ...LEAD_TIME, label: 'Order lead time' }],
  [ORDERED_ON, { ...ORDERED_ON, label: 'Order placed on' }],
  [LIKELIHOOD, { ...LIKELIHOOD, label: 'Risk likelihood' }],
]);

const labelLetters = remembered(lettersOf);

function labelledBeside(own: readonly FieldDefinition[]): FieldDefinition[] {
  const taken = new Set(own.map(({ label }) => labelLetters(label)));
  return [...SCHEDULE_FIELDS, LIKELIHOOD].map(
    (field) => (taken.has(labelLetters(field.label)) && RELABELLED.get(field)) || field,
  );
}

export const DONE_STATUS = 'Done';

/** Under TreeListy's keys, so that it shows them too. */
export const TRACKING_FIELDS: readonly FieldDefinition[] = [
  {
    key: 'pmStatus',
    label: 'Status',
    type: 'select',
    options: ['To Do', 'In Progress', 'Blocked', DONE_STATUS],
  },
  { key: 'pmAssignee', label: 'Owner', type: 'text' },
  { key: START_KEY, label: 'Start', type: 'date' },
  { key: DUE_KEY, label: 'Due', type: 'date' },
];

/** An unknown key behaves as the generic pattern. */
export function patternFor(key: string): Pattern {
  const pattern =
    PATTERNS.find((candidate) => candidate.key === key) ??
    PATTERNS.find((candidate) => candidate.key === 'generic');
  if (!pattern) throw new Error('patterns/generic.json is missing.');
  return pattern;
}

/** A project's fields in display order: the pattern's, the common ones, its columns, tracking. */
export function fieldsOf(project: ProjectInfo): FieldDefinition[] {
  const own = [...patternFor(project.pattern).fields, ...COMMON_FIELDS, ...(project.columns ?? [])];
  const all = [...own, ...LINE_FIELDS, ...TRACKING_FIELDS, ...labelledBeside(own)];
  return all.filter((field, index) => all.findIndex(({ key }) => key === field.key) === index);
}

const UPPER_LEVELS: readonly Level[] = ['root', 'phase', 'item'];

export function levelAt(depth: number): Level {
  return UPPER_LEVELS[depth] ?? 'subtask';
}

export function levelName(project: ProjectInfo, depth: number): string {
  const level = levelAt(depth);
  return project.levelNames?.[level] ?? patternFor(project.pattern).levels[level];
}

/** No value is touched: filled fields that the new pattern lacks stay on as the project's columns. */
export function changePattern(draft: Draft, pattern: string): void {
  const project = projectOf(draft);
  if (project.pattern === pattern) return;
  const filled = new Set<string>();
  walk(draft, draft.rootId, (node) => {
    for (const [key, value] of Object.entries(node.fields)) {
      if (!isBlank(value)) filled.add(key);
    }
  });
  const changed = { ...project, pattern };
  const offered = new Set(fieldsOf(changed).map(({ key }) => key));
  const kept = fieldsOf(project).filter(({ key }) => filled.has(key) && !offered.has(key));
  const columns = [...(project.columns ?? []), ...kept];
  draft.update(draft.rootId, { project: columns.length > 0 ? { ...changed, columns } : changed });
}

/** Makes columns of the fields that the project lacks. */
export function addMissingColumns(draft: Draft, fields: readonly FieldDefinition[]): void {
  const project = projectOf(draft);
  const known = new Set(fieldsOf(project).map(({ key }) => key));
  const missing = fields.filter(({ key }) => !known.has(key));
  if (missing.length === 0) return;
  const columns = [...(project.columns ?? []), ...missing];
  draft.update(draft.rootId, { project: { ...project, columns } });
}
