import { getOwn, sameJson } from '../../common/records';
import type { Totals } from '../../estimate/totals';
import { isZeroAmount } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { plainValue, sameValue } from '../../fields/values';
import { fieldOf, type ProjectInfo, type TreeNode } from '../../tree/node';
import { zerosOf } from '../../tree/version-1';
import { type Raw, setOwn } from '../records';
import { FieldReader, isBuiltIn, RESERVED_KEYS, readPlainSources } from './fields';
import {
  readDependencies,
  readGroups,
  readId,
  readPattern,
  writeDependencies,
  writeGroups,
  writePattern,
} from './links';
import { writeOwnParts } from './own-keys';
import { readText } from './read-node';

/** The file's own spelling of a value for as long as it means the same, else ours. */
function spell<T>(
  record: Raw,
  key: string,
  value: T,
  read: (raw: unknown) => T,
  write: (value: T) => unknown,
): void {
  const isUnchanged = record[key] !== undefined && sameJson(read(record[key]), value);
  if (!isUnchanged) record[key] = write(value);
}

/** The sources for our own key: none while the file's plain list still says it all. */
function ownSources({ sources }: TreeNode, record: Raw): TreeNode['sources'] | undefined {
  const plain = readPlainSources(record.sources);
  if (sources.length > 0) return plain.length > 0 && sameJson(plain, sources) ? undefined : sources;
  // Left as it is, the plain list would bring back what the user has removed.
  if (plain.length > 0) delete record.sources;
  return undefined;
}

/** Gives a node TreeListy's shape, apart from its level, folding and children. */
export class NodeWriter {
  readonly #project: ProjectInfo;
  readonly #fields: FieldReader;
  readonly #version: number;
  readonly #totals: Totals | undefined;

  /** With `totals`, a cost that is worked out is written too, for other programs. */
  constructor(project: ProjectInfo, version: number, totals?: Totals) {
    this.#project = project;
    this.#version = version;
    this.#fields = new FieldReader(this.#project);
    this.#totals = totals;
  }

  write(node: TreeNode): Raw {
    const record: Raw = { id: undefined, name: undefined, ...node.extra };
    spell(record, 'id', node.id, readId, (id) => id);
    if (record.name === null && node.name === '') record.name = undefined;
    spell(record, 'name', node.name, readText, (text) => text);
    spell(record, 'description', node.description, readText, (text) => text || undefined);
    spell(record, 'notes', node.notes, readText, (text) => text || undefined);
    spell(record, 'dependencies', node.dependencies ?? [], readDependencies, (list) =>
      list.length > 0 ? writeDependencies(list) : undefined,
    );
    if (node.pin) Object.assign(record, { canvasX: node.pin.x, canvasY: node.pin.y });
    let fields = this.#writeFields(node, record);
    const isRoot = node.parent === null;
    if (isRoot) this.#writeProject(record);
    const computed = this.#totals?.computedCost(node);
    if (this.#totals && computed) {
      const costKey = this.#totals.field;
      const held = fieldOf(node, costKey);
      record[costKey] = computed.amount;
      // A remark such as "to be confirmed" must outlast the figure that takes its key.
      if (held !== undefined) fields = { ...fields, [costKey]: held };
    }
    const { currency, columns, rates, budget, brief, schedule, forecast } = this.#project;
    const own = writeOwnParts(
      {
        ...(isRoot && { currency, columns, rates, budget, brief, schedule, forecast }),
        documents: node.documents,
        fields,
        computed: computed && { amount: computed.amount, currency: computed.currency },
        percentOf: node.percentOf && [...node.percentOf],
        zeros: zerosOf(node),
        sources: ownSources(node, record),
        evidence: node.evidence,
        drafted: node.drafted,
        alternatives: node.alternatives,
        photos: node.photos,
        timing: node.timing,
        fileKey: node.fileKey,
      },
      record.treebeard,
    );
    if (own) record.treebeard = isRoot ? { version: this.#version, ...own } : own;
    return record;
  }

  #writeProject(record: Raw): void {
    const { pattern, levelNames, groups = [] } = this.#project;
    const choice = { pattern, ...(levelNames && { levelNames }) };
    spell(record, 'pattern', choice, readPattern, writePattern);
    spell(record, 'hyperedges', groups, readGroups, writeGroups);
  }

  /** Returns the values that their plain form alone would not bring back. */
  #writeFields(node: TreeNode, record: Raw): Record<string, FieldValue> | undefined {
    for (const [key, original] of Object.entries(node.extra ?? {})) {
      const read = isBuiltIn(key) ? this.#fields.read(key, original) : undefined;
      const wasField = read !== undefined && !isZeroAmount(read);
      if (wasField && fieldOf(node, key) === undefined) delete record[key];
    }
    let exact: Record<string, FieldValue> | undefined;
    for (const [key, value] of Object.entries(node.fields)) {
      if (sameValue(this.#fields.read(key, getOwn(record, key)), value)) continue;
      if (!RESERVED_KEYS.has(key)) setOwn(record, key, plainValue(value));
      if (sameValue(this.#fields.read(key, plainValue(value)), value)) continue;
      exact ??= {};
      setOwn(exact, key, value);
    }
    return exact;
  }
}
