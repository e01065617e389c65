import { isRecord } from '../common/records';
import { hostOf, isWebUrl } from '../evidence/links';
import type { Source } from '../evidence/source';
import type { Money } from '../fields/money';
import { isMoney } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { kindOf, readValue } from '../fields/values';
import { today } from '../text/calendar';
import type { ProjectInfo } from '../tree/node';
import type { FieldDefinition } from '../tree/pattern';
import { fieldsOf } from '../tree/patterns';
import { CHILD_KEYS, type Item, isUnfilledZero, listOf } from './items';
import type { Proposal, Suggestion } from './proposal';

export interface AnalyzedTree {
  projectName?: string;
  phases: { name: string; items?: Item[] }[];
}

type Loose = Record<string, unknown>;

const MOST_LEVELS = 1000;
const NOT_FIELDS = new Set([
  ...['id', 'name', 'description', 'notes', 'type', 'currency', 'fields', 'source', 'sources'],
  ...CHILD_KEYS,
]);

const isScalar = (value: unknown): value is string | number | boolean =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

const textOf = (value: unknown): string => (isScalar(value) ? String(value) : '');

/** `undefined` for anything but a web address. */
function sourceFrom(written: unknown): Source | undefined {
  const parts = isRecord(written) ? written : { url: written };
  const url = textOf(parts.url).trim();
  if (!isWebUrl(url)) return undefined;
  const domain = hostOf(url);
  const retrieved = textOf(parts.retrieved) || today();
  return { url, title: textOf(parts.title) || domain, domain, retrieved };
}

function moneyFrom({ amount, currency, per }: Money): Money | undefined {
  if (!Number.isFinite(amount) || typeof currency !== 'string') return undefined;
  return { amount, currency: currency.toUpperCase(), ...(textOf(per) && { per: textOf(per) }) };
}

function typed(
  value: unknown,
  field: FieldDefinition,
  project: ProjectInfo,
): FieldValue | undefined {
  if (isMoney(value)) return moneyFrom(value);
  if (!isScalar(value)) return undefined;
  const { stored, fromPlain } = kindOf(field);
  if (typeof value === 'number' && stored === 'numerals')
    return fromPlain?.(value, project.currency);
  const reading = readValue(String(value), field, project);
  return 'value' in reading ? reading.value : undefined;
}

/** Nothing is dropped: what is no field's value goes to the notes, or stays as an unknown key. */
function suggestionFrom(item: Loose, key: string, project: ProjectInfo): Suggestion {
  const code = textOf(item.currency).toUpperCase();
  const priced = /^[A-Z]{3}$/.test(code) ? { ...project, currency: code } : project;
  const definitions = fieldsOf(project);
  const fields = new Map<string, FieldValue>();
  const extra = new Map<string, unknown>();
  const notes = [textOf(item.notes)];
  const values = { ...(isRecord(item.fields) && item.fields), ...item };
  for (const [name, value] of Object.entries(values)) {
    if (NOT_FIELDS.has(name) || value === undefined || value === null || value === '') continue;
    const field = definitions.find((definition) => definition.key === name);
    const read = field && typed(value, field, priced);
    if (isMoney(read) && isUnfilledZero(values, name)) continue;
    if (read !== undefined) fields.set(name, read);
    else if (field) notes.push(`${field.label}: ${textOf(value) || JSON.stringify(value)}`);
    else if (isScalar(value)) fields.set(name, value);
    else extra.set(name, structuredClone(value));
  }
  const sources: Source[] = [];
  for (const written of [...listOf(item.sources), ...listOf(item.source)]) {
    const source = sourceFrom(written);
    if (source) sources.push(source);
    else if (textOf(written)) notes.push(`Source: ${textOf(written)}`);
  }
  return {
    key,
    name: textOf(item.name).trim(),
    description: textOf(item.description),
    notes: notes.filter(Boolean).join('\n'),
    fields: Object.fromEntries(fields),
    sources,
    ...(extra.size > 0 && { extra: Object.fromEntries(extra) }),
  };
}

function childrenIn(item: Loose): unknown[] {
  return CHILD_KEYS.flatMap((key) => {
    const children = item[key] ?? [];
    if (Array.isArray(children)) return children;
    throw new Error(`"${key}" of "${textOf(item.name)}" must be a list.`);
  });
}

/**
 * The proposal behind `importAnalyzedTree`: each phase joins the one of its name under the root.
 * Throws, naming the cause, when the data has another shape.
 */
export function proposalFromPhases(data: AnalyzedTree, project: ProjectInfo): Proposal {
  if (!isRecord(data) || !Array.isArray(data.phases)) {
    throw new Error('The data needs "phases": a list of { name, items }.');
  }
  const suggestions: Suggestion[] = [];
  const lists = [{ items: data.phases as unknown[], into: suggestions, owner: '', depth: 1 }];
  let count = 0;
  for (let list = lists.pop(); list; list = lists.pop()) {
    const { items, into, owner, depth } = list;
    if (depth > MOST_LEVELS) throw new Error('The items nest deeper than 1,000 levels.');
    for (const [index, item] of items.entries()) {
      if (!isRecord(item) || !textOf(item.name).trim()) {
        const which = owner ? `Item ${index + 1} of "${owner}"` : `Phase ${index + 1}`;
        throw new Error(`${which} has no name.`);
      }
      const suggestion = suggestionFrom(item, `item-${++count}`, project);
      const children: Suggestion[] = [];
      into.push({ ...suggestion, ...(depth === 1 && { heading: true }), children });
      const below = childrenIn(item);
      if (below.length === 0) continue;
      lists.push({ items: below, into: children, owner: suggestion.name, depth: depth + 1 });
    }
  }
  return { label: 'Import items', destination: null, suggestions };
}
