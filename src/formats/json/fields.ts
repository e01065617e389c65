import { isCountable } from '../../common/numbers';
import { isRecord } from '../../common/records';
import type { Source } from '../../evidence/source';
import type { PlainValue } from '../../fields/kind';
import type { FieldType, FieldValue } from '../../fields/values';
import { FIELD_KINDS } from '../../fields/values';
import type { ProjectInfo } from '../../tree/node';
import {
  COMMON_FIELDS,
  fieldsOf,
  LIKELIHOOD,
  LINE_FIELDS,
  PATTERNS,
  SCHEDULE_FIELDS,
  TRACKING_FIELDS,
} from '../../tree/patterns';
import { sourceAt } from '../citations';
import { readStatus } from '../value-text';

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
  ...LINE_FIELDS,
  ...TRACKING_FIELDS,
  ...SCHEDULE_FIELDS,
  LIKELIHOOD,
  ...PATTERNS.flatMap((pattern) => pattern.fields),
];

const BUILT_IN_KEYS = new Set(BUILT_IN_FIELDS.map(({ key }) => key));

export const isBuiltIn = (key: string): boolean => BUILT_IN_KEYS.has(key);

export function isPlainValue(value: unknown): value is PlainValue {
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
    if (key === 'pmStatus' && typeof value === 'string') return readStatus(value);
    if (typeof value === 'number' && !isCountable(value)) return String(value);
    return FIELD_KINDS[type].fromPlain?.(value, this.#currency) ?? value;
  }
}

/** A `sources` key on the node itself, as other programs write it: addresses, or titles with them. */
export function readPlainSources(value: unknown): Source[] {
  if (!Array.isArray(value)) return [];
  return value.flatMap((entry) => {
    const { url, title } = isRecord(entry) ? entry : { url: entry, title: '' };
    if (typeof url !== 'string') return [];
    return sourceAt(url, typeof title === 'string' ? title : '') ?? [];
  });
}
