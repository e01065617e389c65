import { getOwn, isRecord, sameJson } from '../../common/records';
import { counted } from '../../common/text';
import { costKeyOf } from '../../estimate/totals';
import { isMoney } from '../../fields/money';
import type { FieldValue } from '../../fields/values';
import { plainValue } from '../../fields/values';
import type { ProjectInfo } from '../../tree/node';
import { levelAt } from '../../tree/patterns';
import { DEFAULT_PROJECT } from '../../tree/tree';
import { withoutUnfilled } from '../../tree/version-1';
import { blankContent, type Content } from '../build-tree';
import { FileError } from '../plan-file';
import { type Raw, setOwn } from '../records';
import { FieldReader, isBuiltIn, isPlainValue, RESERVED_KEYS, readPlainSources } from './fields';
import {
  readDependencies,
  readGroups,
  readId,
  readPattern,
  writeDependencies,
  writeGroups,
  writePattern,
} from './links';
import { unquoted } from './number-schema';
import { MONEY_PARTS, type OwnParts, partsToKeep, readOwnParts, VERSION } from './own-keys';

/** Browsers cannot store or copy a value that is nested without end. */
const MAX_VALUE_DEPTH = 200;

function checkValueDepth(key: string, value: unknown): void {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_VALUE_DEPTH) {
      throw new FileError(
        `The value of "${key}" is nested too deeply: the limit is ${MAX_VALUE_DEPTH} levels.`,
      );
    }
    level = level.flatMap((part) => (typeof part === 'object' && part ? Object.values(part) : []));
  }
}

/** Remembers a value as the file had it, for the writer. */
function keep(content: Content, key: string, value: unknown): void {
  if (typeof value === 'object') checkValueDepth(key, value);
  content.extra ??= {};
  setOwn(content.extra, key, value);
}

/** A name, description or note. Numbers and lists of lines are text too. */
export function readText(value: unknown): string {
  if (Array.isArray(value)) return value.filter(isPlainValue).join('\n');
  return isPlainValue(value) ? String(value) : '';
}

/** Our exact value, unless TreeListy has since changed the plain one beside it. */
function reconcile(
  exact: FieldValue,
  plain: unknown,
  read: FieldValue | undefined,
): FieldValue | undefined {
  if (plain === plainValue(exact)) return exact;
  const amount = isMoney(read) ? read.amount : plain;
  if (isMoney(exact) && typeof amount === 'number') {
    const { low: _low, high: _high, ...unit } = exact;
    return { ...unit, amount };
  }
  return read ?? (isPlainValue(plain) ? plain : undefined);
}

/**
 * A cost that we worked out is no value of the node. Once another program has changed it, it is:
 * a typed cost, in the same currency.
 */
function withoutComputedCost(raw: Raw, costKey: string): Raw {
  const own = raw.treebeard;
  if (!isRecord(own) || own.computed === undefined) return raw;
  const { computed, fields = {} } = readOwnParts(own, () => {});
  const { [costKey]: written, ...rest } = raw;
  const plain = unquoted(written);
  const isChanged = typeof plain === 'number' && plain !== computed?.amount;
  const cost = computed && isChanged ? { ...computed, amount: plain } : getOwn(fields, costKey);
  if (cost === undefined) return plain === computed?.amount ? rest : raw;
  const treebeard = { ...own, fields: { ...fields, [costKey]: cost } };
  return { ...rest, [costKey]: plainValue(cost), treebeard };
}

/** Reads what a TreeListy node holds, apart from its id and children. */
export class NodeReader {
  readonly project: ProjectInfo;
  readonly #fields: FieldReader;
  readonly #costKey: string;
  readonly #isNewer: boolean;
  #rejected = 0;
  #mayHaveLostAmounts = false;

  constructor(root: Raw) {
    checkValueDepth('hyperedges', root.hyperedges);
    const own = isRecord(root.treebeard) ? root.treebeard : {};
    const parts = readOwnParts(own, () => {});
    const { currency = DEFAULT_PROJECT.currency, columns, rates, budget, brief, schedule } = parts;
    const groups = readGroups(root.hyperedges);
    this.project = {
      ...readPattern(root.pattern),
      currency,
      ...(columns && { columns }),
      ...(rates && { rates }),
      ...(budget && { budget }),
      ...(brief && { brief }),
      ...(schedule && { schedule }),
      ...(parts.forecast && { forecast: parts.forecast }),
      ...(groups.length > 0 && { groups }),
    };
    this.#fields = new FieldReader(this.project);
    this.#costKey = costKeyOf(this.project);
    this.#isNewer = typeof own.version === 'number' && own.version > VERSION;
  }

  get hasRejected(): boolean {
    return this.#rejected > 0;
  }

  get warnings(): string[] {
    if (this.#isNewer) {
      return [
        'A newer version of this app saved the file. What this version cannot show is kept, and is saved again as it came.',
      ];
    }
    if (this.#rejected === 0) return [];
    return [
      `Left out ${counted(this.#rejected, 'invalid value')} of the file's "treebeard" keys. A source needs a web address, a photo must be an image held in the file, and a date must be YYYY-MM-DD.`,
      ...(this.#mayHaveLostAmounts
        ? ['Check the total: an amount or a rate may be among them.']
        : []),
    ];
  }

  read(written: Raw, depth: number): Content {
    const raw = withoutComputedCost(written, this.#costKey);
    const content = blankContent();
    let fields: Record<string, FieldValue> | undefined;
    for (const key in raw) {
      const value = raw[key];
      if (this.#readKnownKey(content, raw, key, value, depth)) continue;
      const field = this.#fields.read(key, value);
      if (field !== undefined) {
        fields ??= {};
        setOwn(fields, key, field);
      }
      if (field === undefined || (plainValue(field) !== value && isBuiltIn(key))) {
        keep(content, key, value);
      }
    }
    if (fields) content.fields = fields;
    if (content.name === '' && typeof raw.name !== 'string') content.name = readText(raw.title);
    if (raw.sources) content.sources = readPlainSources(raw.sources);
    const own = isRecord(raw.treebeard) ? this.#readOwnKey(content, raw, raw.treebeard) : undefined;
    return fields || own ? withoutUnfilled(content, own?.zeros) : content;
  }

  /** True when writing the node again gives the key back by itself. */
  #readKnownKey(content: Content, raw: Raw, key: string, value: unknown, depth: number): boolean {
    switch (key) {
      case 'name':
      case 'description':
      case 'notes':
        content[key] = typeof value === 'string' ? value : readText(value);
        return typeof value === 'string' && (value !== '' || key === 'name');
      case 'id':
        return typeof value === 'string' || readId(value) === undefined;
      case 'type':
        return value === levelAt(depth);
      case 'expanded':
        return true;
      case 'children':
      case 'items':
      case 'subItems':
      case 'subtasks':
        return Array.isArray(value);
      case 'canvasX':
      case 'canvasY':
        if (typeof raw.canvasX !== 'number' || typeof raw.canvasY !== 'number') return false;
        if (!Number.isFinite(raw.canvasX + raw.canvasY)) return false;
        content.pin = { x: raw.canvasX, y: raw.canvasY };
        return true;
      case 'dependencies': {
        checkValueDepth(key, value);
        const dependencies = readDependencies(value);
        if (dependencies.length === 0) return false;
        content.dependencies = dependencies;
        return sameJson(writeDependencies(dependencies), value);
      }
      case 'pattern':
        checkValueDepth(key, value);
        return depth === 0 && sameJson(writePattern(this.project), value);
      case 'hyperedges':
        return depth === 0 && sameJson(writeGroups(this.project.groups ?? []), value);
      case 'treebeard':
        return isRecord(value);
      default:
        return false;
    }
  }

  #readOwnKey(content: Content, raw: Raw, own: Raw): OwnParts {
    const parts = readOwnParts(own, (part) => {
      this.#rejected++;
      this.#mayHaveLostAmounts ||= MONEY_PARTS.includes(part);
    });
    const { fields, sources, evidence, alternatives, percentOf, photos, timing, fileKey } = parts;
    if (fields) readExactFields(content, raw, fields);
    if (sources) content.sources = sources;
    if (evidence) content.evidence = evidence;
    if (parts.drafted) content.drafted = parts.drafted;
    if (alternatives) content.alternatives = alternatives;
    if (percentOf) content.percentOf = percentOf;
    if (photos) content.photos = photos;
    if (parts.documents) content.documents = parts.documents;
    if (timing) content.timing = timing;
    if (fileKey !== undefined) content.fileKey = fileKey;
    const kept = partsToKeep(own, this.#isNewer);
    if (kept) keep(content, 'treebeard', kept);
    return parts;
  }
}

function readExactFields(content: Content, raw: Raw, exact: Record<string, FieldValue>): void {
  const fields = { ...content.fields };
  const extra: Raw = { ...content.extra };
  for (const [key, value] of Object.entries(exact)) {
    const isOnNode = !RESERVED_KEYS.has(key);
    const written = getOwn(raw, key);
    const plain = typeof plainValue(value) === 'number' ? unquoted(written) : written;
    const field = isOnNode ? reconcile(value, plain, getOwn(fields, key)) : value;
    if (field === undefined) continue;
    setOwn(fields, key, field);
    if (isOnNode) delete extra[key];
  }
  content.fields = fields;
  if (Object.keys(extra).length > 0) content.extra = extra;
  else delete content.extra;
}
