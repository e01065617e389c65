import { type FieldValue, isMoney, type ProjectInfo } from '../../tree/node';
import type { FieldType } from '../../tree/pattern';
import { COMMON_FIELDS, fieldsOf, PATTERNS, TRACKING_FIELDS } from '../../tree/patterns';
import { readStatus } from '../status';

export const CHILD_KEYS = ['children', 'items', 'subItems', 'subtasks'] as const;

/** Keys that give a node its shape, so that no field may be written under them. */
export const RESERVED_KEYS: ReadonlySet<string> = new Set([
  ...CHILD_KEYS,
  ...['id', 'name', 'title', 'type', 'description', 'notes', 'expanded', 'dependencies'],
  ...['canvasX', 'canvasY', 'pattern', 'hyperedges', 'treebeard'],
]);

/** Of every pattern, since a node keeps its fields through a change of pattern. */
export const BUILT_IN_FIELDS = [
  ...COMMON_FIELDS,
  ...TRACKING_FIELDS,
  ...PATTERNS.flatMap((pattern) => pattern.fields),
];

const BUILT_IN_KEYS = new Set(BUILT_IN_FIELDS.map(({ key }) => key));

export const isBuiltIn = (key: string): boolean => BUILT_IN_KEYS.has(key);

export function plainValue(value: FieldValue): string | number | boolean {
  return isMoney(value) ? value.amount : value;
}

export function isPlainValue(value: unknown): value is string | number | boolean {
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** Types the values that TreeListy keeps directly on a node. */
export class FieldReader {
  readonly #types = new Map<string, FieldType>();
  readonly #currency: string;

  constructor(project: ProjectInfo) {
    this.#currency = project.currency;
    for (const { key, type } of [...BUILT_IN_FIELDS, ...fieldsOf(project)]) {
      if (!RESERVED_KEYS.has(key)) this.#types.set(key, type);
    }
  }

  /** `undefined` for a key that is no field, and for a value that no field can hold. */
  read(key: string, value: unknown): FieldValue | undefined {
    const type = this.#types.get(key);
    if (type === undefined || !isPlainValue(value)) return undefined;
    if (typeof value === 'string') return this.#readText(key, type, value);
    if (type === 'money' && typeof value === 'number') {
      return { amount: value, currency: this.#currency };
    }
    return value;
  }

  #readText(key: string, type: FieldType, text: string): FieldValue {
    if (key === 'pmStatus') return readStatus(text);
    if (type === 'date') return /^\d{4}-\d\d-\d\d(?=T)/.exec(text)?.[0] ?? text;
    if (!/^-?\d{1,15}(\.\d+)?$/.test(text)) return text;
    if (type === 'money') return { amount: Number(text), currency: this.#currency };
    return type === 'number' ? Number(text) : text;
  }
}
