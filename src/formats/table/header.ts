import { lettersOf } from '../../text/fold';
import { DRAFT_LABEL } from '../draft-text';
import { ESTIMATE_LABELS } from '../estimate-text';
import { COMPUTED_LABELS, TIMING_LABEL } from '../timing-text';
import { isFigure, isFilled, type Row, textOf } from './sheet';

/** Folded headers by meaning, the likeliest first. */
const SYNONYMS = {
  name: `name taskname itemname task title item lineitem activity node topic summary product
    deliverable workpackage content bezeichnung aufgabe artikel titel nom tache nombre tarea concepto`,
  subtask: 'subtask subitem',
  rowType: 'type',
  description: 'description details desc itemdescription taskdescription beschreibung descripcion',
  notes: 'notes note comments comment remarks notizen notiz bemerkung anmerkungen remarques notas',
  level: 'level outlinelevel depth indent indentlevel lvl ebene niveau nivel',
  wbs: 'wbs wbscode wbsnumber wbsno wbsid outlinenumber outline psp',
  id: 'id taskid itemid uid key issuekey # no nr number ref itemno pos code',
  parent: 'parent parentid parentname parenttask parentitem parentkey parentwbs',
  path: 'path fullpath parentpath hierarchy breadcrumb pfad',
  group: 'phase stage section group category subcategory kategorie gruppe categorie fase categoria',
  cost: `cost costs estimatedcost costestimate amount budget kosten betrag cout montant coste costo
    importe`,
  total:
    'total totalcost totalprice linetotal totalamount subtotal extendedprice gesamt gesamtpreis',
  price: 'price preis prix precio',
  unitPrice: 'unitprice unitcost priceperunit costperunit priceeach rate einzelpreis prixunitaire',
  quantity: 'quantity qty units count menge anzahl quantite cantidad',
  currency: 'currency ccy wahrung devise moneda',
  vendor: 'vendor supplier seller contractor lieferant fournisseur proveedor',
  duration:
    'duration dur originalduration plannedduration workingdays dauer duree duracion duracao durata',
  leadTime: 'leadtime deliverytime lieferzeit',
  pmStatus: 'status state done completed estado statut',
  pmAssignee: 'owner assignee assignedto responsible resourcenames verantwortlich responsable',
  pmStartDate: 'start startdate begin beginn debut inicio',
  pmDueDate: 'due duedate deadline end enddate finish finishdate ende fin fallig',
  sources: 'sources source sourceurl sourceurls citations quelle quellen',
  dependencies: 'dependson dependencies predecessors predecessor blockedby vorganger',
  alternatives: 'alternatives',
  pattern: 'pattern',
  branchTotal: 'branchtotal',
};

/** Only in a sheet of tasks, where the cells bear them out. */
type TaskRole = 'finish' | 'actualStart' | 'actualFinish' | 'progress';

export type Role = keyof typeof SYNONYMS | keyof typeof HEADERS | TaskRole;

const ROLES = new Map(
  Object.entries(SYNONYMS).flatMap(([role, words]) =>
    words.split(/\s+/).map((word, rank) => [word, { role: role as Role, rank }] as const),
  ),
);

export const LEVEL_WORDS = ['project', 'phase', 'item', 'task', 'subtask'];

const NUMBERED_LEVEL = /^(?:level|title|lvl|l|ebene|niveau|nivel|tier)\d\d?(?:name)?$/;
/** As in "Cost (EUR)", "Price in €" and "cost_usd". */
const UNIT = /\s*[([].*[)\]]$|[\s_](?:in )?(?:[A-Z]{3}|usd|eur|gbp)$|\s(?:in )?\p{Sc}$/u;
const MAX_HEADER_LENGTH = 80;
const MAX_TITLE_ROWS = 30;

/** "Begin date" and "Planned finish" mean what "Begin" and "Finish" do. */
function dateMeaning(folded: string): { role: Role; rank: number } | undefined {
  const meaning = ROLES.get(folded.replace(/^(?:planned|scheduled)|(?:date|datum)$/g, ''));
  return meaning?.role === 'pmStartDate' || meaning?.role === 'pmDueDate' ? meaning : undefined;
}

export function meaningOf(header: string): { role: Role; rank: number } | undefined {
  if (header.length > MAX_HEADER_LENGTH) return undefined;
  const folded = lettersOf(header);
  if (NUMBERED_LEVEL.test(folded)) return { role: 'group', rank: 0 };
  const withoutUnit = ROLES.get(lettersOf(header.replace(UNIT, ''))) ?? dateMeaning(folded);
  return ROLES.get(folded) ?? (withoutUnit && { ...withoutUnit, rank: withoutUnit.rank + 0.5 });
}

export const isNumberedLevel = (header: string): boolean => NUMBERED_LEVEL.test(lettersOf(header));

export function headerScore(row: Row): number {
  return row.slice(0, 100).filter((cell) => typeof cell === 'string' && meaningOf(cell.trim()))
    .length;
}

const widthOf = (row: Row): number => row.filter(isFilled).length;

/** The index of the header row, or -1. Pasted rows have one less often than a file. */
export function findHeader(rows: readonly Row[], isPasted: boolean): number {
  const top = rows.slice(0, MAX_TITLE_ROWS);
  const widest = Math.max(0, ...top.map(widthOf));
  const scores = top.map((row) => {
    const score = headerScore(row);
    return row.filter(isFigure).length > 0 && score < 2 ? 0 : score;
  });
  const firstWide = top.findIndex((row) => widthOf(row) > widest / 2);
  const firstData = top.findIndex((row) => widthOf(row) > 2 && row.some(isFigure));
  const best = Math.max(0, ...scores.slice(0, firstData < 0 ? undefined : firstData + 1));
  if (best >= 2) return scores.indexOf(best);
  const [candidate = [], next = []] = top.slice(firstWide);
  const isYear = (text: string): boolean => /^20\d\d$/.test(text);
  if (candidate.some((cell) => isFigure(cell) && !isYear(textOf(cell)))) return -1;
  if (scores[firstWide] === 1 && (!isPasted || meaningOf(textOf(candidate[0])))) return firstWide;
  if (widest === 1 || (candidate.some(isFigure) && isPasted)) return -1;
  const headsFigures = next.some((cell, column) => isFigure(cell) && isFilled(candidate[column]));
  return !isPasted || headsFigures ? firstWide : -1;
}

/** The headers that our own exports write. */
export const HEADERS = {
  level: 'Level',
  name: 'Name',
  description: 'Description',
  notes: 'Notes',
  /** Always written, so that it marks a sheet as ours. */
  branchTotal: 'Branch total',
  alternatives: 'Alternatives',
  id: 'ID',
  dependencies: 'Depends on',
  timing: TIMING_LABEL,
  ...COMPUTED_LABELS,
  /** In a workbook: a row's own amount in the project's currency, where that is not its cost. */
  amount: 'Amount (computed)',
  low: 'Low (computed)',
  high: 'High (computed)',
  sourceNumbers: 'Source no. (computed)',
  /** Hidden in a workbook: the row's id in the plan. */
  rowKey: 'Row key (do not change)',
  sources: 'Sources',
  pattern: 'Pattern',
  ...ESTIMATE_LABELS,
  draft: DRAFT_LABEL,
  /** Marks a sheet that may have `RANGE_COMPANIONS`. */
  settings: 'Project settings',
} as const;

/** Heads a workbook's column that goes on with the text of the one before. */
export const CONTINUED = '(continued)';

/** Among the settings, so that lines still compute when "Worked out as" has been deleted. */
export const LINES_SETTING = 'Costs are worked out from their lines';
/** Likewise for "Held as a risk". */
export const RISKS_SETTING = 'Rows with a Likelihood are risks';

/** Columns that go with a field's, as "Cost currency" does with "Cost". */
export const COMPANIONS = ['currency', 'per', 'source'] as const;
export const RANGE_COMPANIONS = ['low', 'high', 'tax'] as const;
export type Companion = (typeof COMPANIONS | typeof RANGE_COMPANIONS)[number] | 'unit';

export const ALTERNATIVE_WORDS = {
  branch: 'One of its children',
  chosen: 'Chosen',
  passedOver: 'Not counted',
} as const;
