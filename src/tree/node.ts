import { getOwn } from '../common/records';
import { clip } from '../common/text';
import type { Range } from '../evidence/markdown';
import type { QuoteDocument } from '../evidence/quotes';
import type { Source } from '../evidence/source';
import type { Money } from '../fields/money';
import type { FieldValue } from '../fields/values';
import { formatValue, sameValue } from '../fields/values';
import type { FieldDefinition, LevelNames } from './pattern';
import type { ScheduleSettings, Timing } from './timing';

export type NodeId = string;

/** Where a researched value came from. Once the field holds another value, it is the user's. */
export interface FieldEvidence {
  readonly value: FieldValue;
  readonly question: string;
  /** The cited sentence that states the value. */
  readonly quote: string;
  /** Where the value's words stand in `quote`. */
  readonly marked?: Range;
  readonly source: Source;
  /** Other whole sentences, cited to the same source, that qualify the value. */
  readonly conditions?: readonly string[];
  /** A few of the page's own words that hold the figure, where the provider sent them. */
  readonly passage?: string;
  /** YYYY-MM-DD. */
  readonly researched: string;
}

/** A value's sentence as it is shown. It has no source when the provider cited none. */
export type Quotation = Pick<FieldEvidence, 'quote'> &
  Partial<Pick<FieldEvidence, 'marked' | 'source' | 'passage' | 'conditions'>>;

export interface Dependency {
  /** The predecessor. */
  readonly on: NodeId;
  readonly type?: 'FS' | 'SS' | 'FF' | 'SF';
  /** Working days, or days of 24 hours where `isElapsed`. A lead is negative. */
  readonly lagDays?: number;
  /** Instead of `lagDays`: a share of the predecessor's duration, where 50 is half. */
  readonly lagPercent?: number;
  readonly isElapsed?: boolean;
  /** It is the row's order that waits for the predecessor, and the lead time runs from then. */
  readonly isForOrder?: boolean;
  /** Keys from a file that we do not understand, written back as they came. */
  readonly extra?: Readonly<Record<string, unknown>>;
}

/** A labelled set of nodes from anywhere in the tree (TreeListy's hyperedge). */
export interface Group {
  readonly id: string;
  readonly name: string;
  readonly nodeIds: readonly NodeId[];
  readonly color?: string;
  readonly extra?: Readonly<Record<string, unknown>>;
}

export interface Photo {
  readonly id: string;
  /** A downscaled image without metadata. */
  readonly dataUrl: string;
}

/** What one unit of a currency costs in another. */
export interface ExchangeRate {
  readonly price: number;
  /** The project's currency when the rate was given. */
  readonly in: string;
  /** YYYY-MM-DD. */
  readonly date: string;
  /** Unless it was typed in. */
  readonly source?: Source;
}

/** What every search is told about the project, beside its currency. */
export interface Brief {
  readonly place?: string;
  /** The basis on which prices are wanted. */
  readonly tax?: Money['tax'];
  /** YYYY-MM-DD: the day for which prices are wanted. */
  readonly date?: string;
  readonly description?: string;
}

/** How far a single figure may fall short and overrun, in percent. */
export interface DefaultSpread {
  readonly below: number;
  readonly above: number;
}

/** Where the user's assumptions for a forecast differ from the usual ones. */
export interface ForecastSettings {
  readonly correlation?: number;
  readonly defaultSpreads?: boolean;
  /** By how well a value is known. */
  readonly spreads?: Readonly<Record<string, DefaultSpread>>;
}

/** What belongs to the whole project. It sits on the root, so that patches cover it too. */
export interface ProjectInfo {
  /** May be a key that no pattern file has; it then behaves as the generic pattern. */
  readonly pattern: string;
  /** Of the total, and of amounts typed without one. */
  readonly currency: string;
  /** By ISO 4217 code. */
  readonly rates?: Readonly<Record<string, ExchangeRate>>;
  /** The approved budget. */
  readonly budget?: Money;
  readonly brief?: Brief;
  readonly schedule?: ScheduleSettings;
  readonly forecast?: ForecastSettings;
  readonly levelNames?: Partial<LevelNames>;
  /** Fields added by the user or found in a file, beside the pattern's. */
  readonly columns?: readonly FieldDefinition[];
  readonly groups?: readonly Group[];
}

export const TEXT_PARTS = ['name', 'description', 'notes'] as const;
export type TextPart = (typeof TEXT_PARTS)[number];

/** Where the characters of a typed text came from. See `pieces.ts`. */
export interface TypedRuns {
  /** The fingerprint of the text that they describe. */
  readonly of: string;
  readonly runs: readonly (readonly [origin: string, start: number, length: number])[];
}

/** Everything about a node but its place in the tree. */
export interface NodeContent {
  readonly name: string;
  readonly description: string;
  readonly notes: string;
  readonly typed?: Readonly<Partial<Record<TextPart, TypedRuns>>>;
  readonly fields: Readonly<Record<string, FieldValue>>;
  readonly sources: readonly Source[];
  /** By field key. */
  readonly evidence?: Readonly<Record<string, FieldEvidence>>;
  /** What a model drafted, by field key, "name" or "description". See `drafted.ts`. */
  readonly drafted?: Readonly<Record<string, FieldValue>>;
  readonly dependencies?: readonly Dependency[];
  /** Present when the children are options, of which only the chosen one counts. */
  readonly alternatives?: { readonly chosen: NodeId | null };
  /** The branches that a percentage row is of, unless it is of the rows above it. */
  readonly percentOf?: readonly NodeId[];
  readonly timing?: Timing;
  /**
   * On a row that came from a file: its id or WBS code there, or '' where it had none. Where that
   * is not the file that the plan was opened from, a tag for the file comes first: "@tag id:7".
   */
  readonly fileKey?: string;
  /** A position that the user fixed on the canvas. */
  readonly pin?: { readonly x: number; readonly y: number };
  readonly photos?: readonly Photo[];
  /** On the root only. See `documents.ts`. */
  readonly documents?: readonly QuoteDocument[];
  /** On the root only. */
  readonly project?: ProjectInfo;
  /** Keys from a file that we do not understand, written back as they came. */
  readonly extra?: Readonly<Record<string, unknown>>;
}

export interface TreeNode extends NodeContent {
  readonly id: NodeId;
  readonly parent: NodeId | null;
  readonly children: readonly NodeId[];
}

// Shared, so that 100,000 plain nodes do not each carry empty collections of their own.
const NOTHING: readonly never[] = Object.freeze([]);
export const NO_FIELDS: TreeNode['fields'] = Object.freeze({});

/** Drawn once for each page, so that ids made in different tabs and files never meet. */
const ID_SUFFIX = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) =>
  part.toString(36).padStart(7, '0'),
).join('');
let idsMade = 0;

export function newId(): string {
  return `n${(idsMade++).toString(36)}${ID_SUFFIX}`;
}

export function createNode(values: Partial<TreeNode>): TreeNode {
  return Object.freeze({
    id: values.id ?? newId(),
    parent: null,
    children: NOTHING,
    name: '',
    description: '',
    notes: '',
    fields: NO_FIELDS,
    sources: NOTHING,
    ...values,
  });
}

/** Field keys come from files, so "constructor" must not find the prototype's. */
export function fieldOf(node: Pick<NodeContent, 'fields'>, key: string): FieldValue | undefined {
  return Object.hasOwn(node.fields, key) ? node.fields[key] : undefined;
}

/** A field's value as it is shown, or '' without one. */
export const fieldText = (node: Pick<NodeContent, 'fields'>, key: string): string =>
  formatValue(fieldOf(node, key));

export const idsOf = (rows: readonly { readonly id: NodeId }[]): NodeId[] =>
  rows.map(({ id }) => id);

/** A field's evidence, unless the user has since changed the value. */
export function evidenceOf(node: NodeContent, key: string): FieldEvidence | undefined {
  const evidence = getOwn(node.evidence, key);
  return evidence && sameValue(evidence.value, fieldOf(node, key)) ? evidence : undefined;
}

/** For messages and labels, where an empty name would leave a gap. */
export function nameOf(node: Pick<NodeContent, 'name'>): string {
  return node.name.trim() || 'Untitled';
}

/** No label has room for more, and laying out a whole essay would stall the page. */
const LONGEST_LABEL = 400;

/** For the screen. What is written to a file keeps the whole name. */
export const shortNameOf = (node: Pick<NodeContent, 'name'>): string =>
  clip(nameOf(node), LONGEST_LABEL);
