import * as v from 'valibot';
import type { App } from '../../app/app';
import { fieldsByWeight, isAboutMoney } from '../../app/fields/node-fields';
import {
  DEPENDS_ON,
  DESCRIPTION,
  NAME,
  NOTES,
  type Property,
  valueIn,
} from '../../app/fields/property';
import { numberingOf } from '../../app/project/numbers';
import type { Project } from '../../app/project/project';
import { isScheduled } from '../../app/project/scheduled';
import { settingsSection } from '../../app/settings';
import { clamp, sumOf } from '../../common/numbers';
import { oncePer } from '../../common/remembered';
import { FIELD_KINDS } from '../../fields/values';
import defer * as activity from '../../schedule/activity';
import { hasLinks } from '../../tree/dependencies';
import type { FieldDefinition } from '../../tree/pattern';
import {
  DURATION,
  isLineField,
  isScheduleField,
  LEAD_TIME,
  LIKELIHOOD,
  LINE_FIELDS,
  ORDERED_ON,
  PERCENT,
  patternFor,
  QUANTITY,
  TERM,
  UNIT_PRICE,
} from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { widthsFor } from './amount-width';
import { WBS } from './cell-value';
import { DATE_COLUMNS, isFieldless, ORDER_BY } from './date-columns';
import { proposedFields, replacedFields } from './proposed';

export interface Column {
  readonly property: Property;
  /** Research proposes it, and the project does not have it yet. */
  readonly isProposed: boolean;
  /** From 0, among those that show. */
  readonly index: number;
  readonly left: number;
  readonly width: number;
}

const WIDEST_USUAL = 240;
const WIDTH_PER_LETTER = 7;
const WIDEST_AMOUNTS = 400;
/** Beside a proposed value. */
const MARKS = 100;
const WIDTH_STEP = 25;
const HEADER_CONTROLS = 52;
/** In pixels and in shares of the view. Only `mostShare` limits a width that the user set. */
const NAME_WIDTH = {
  least: 190,
  roomy: 260,
  most: 360,
  share: 0.36,
  leastShare: 0.42,
  mostShare: 0.6,
};
const NARROWEST = 70;
const WIDEST = 800;
const WBS_WIDTH = 76;
const SAMPLED_NODES = 2000;

const lookSchema = v.object({ hidden: v.optional(v.boolean()), width: v.optional(v.number()) });
type Look = v.InferOutput<typeof lookSchema>;

/** By project and column. They belong to this device, so changing them is no step to undo. */
const looks = settingsSection(
  'table',
  v.object({ looks: v.optional(v.record(v.string(), lookSchema), {}) }),
);

const lookOf = (app: App, project: Project, key: string): Look =>
  looks(app).value.looks[`${project.id}/${key}`] ?? {};

function changeLook(app: App, project: Project, key: string, change: Look): void {
  const look = { ...lookOf(app, project, key), ...change };
  looks(app).update({ looks: { ...looks(app).value.looks, [`${project.id}/${key}`]: look } });
}

const isUnusedLine = (project: Project, key: string): boolean =>
  (isLineField({ key }) || key === LIKELIHOOD.key) && !project.totals().uses(key);

const hasDurations = (project: Project): boolean =>
  isScheduled(project) && project.schedule().network.rows[0]?.role === activity.ROLE.work;

const isCalledWbs = ({ label }: Property): boolean => label.toUpperCase() === WBS.label;

const hasOrders = (project: Project): boolean =>
  isScheduled(project) && project.schedule().network.rows.some(({ hasOrder }) => hasOrder);

/** A sheet's own WBS codes, where they would only repeat the plan's numbers beside them. */
function repeatsNumbers(app: App, project: Project, key: string): boolean {
  const field = projectOf(project.tree).columns?.find((column) => column.key === key);
  if (!field || !isCalledWbs(field) || isHidden(app, project, WBS.key)) return false;
  let seen = 0;
  for (const { id, fields } of project.tree.nodes()) {
    if (++seen > SAMPLED_NODES) break;
    if (fields[key] !== undefined && fields[key] !== numberingOf(project).of(id)) return false;
  }
  return true;
}

/** Whether a column waits until the plan comes to use it. Links bring the numbers that they name. */
function isUnused(app: App, project: Project, key: string): boolean {
  switch (key) {
    case WBS.key:
      return isHidden(app, project, DEPENDS_ON.key);
    case DEPENDS_ON.key:
      return (
        isHidden(app, project, DURATION.key) && !hasDurations(project) && !hasLinks(project.tree)
      );
    case LEAD_TIME.key: {
      const { pattern, columns = [] } = projectOf(project.tree);
      const isOwn = [...patternFor(pattern).fields, ...columns].some((field) => field.key === key);
      return !isOwn && !isScheduled(project);
    }
    case ORDER_BY.key:
    case ORDERED_ON.key:
      return !hasOrders(project);
  }
  const isOfDates = key === DURATION.key || DATE_COLUMNS.some((column) => column.key === key);
  if (isOfDates) return !hasDurations(project);
  return isUnusedLine(project, key) || repeatsNumbers(app, project, key);
}

export const isHidden = (app: App, project: Project, key: string): boolean =>
  lookOf(app, project, key).hidden ?? (key === NOTES.key || isUnused(app, project, key));

export function setHidden(app: App, project: Project, key: string, hidden: boolean): void {
  // One that is put away while empty still appears when the plan comes to use it.
  const isUsual = hidden && isUnused(app, project, key);
  changeLook(app, project, key, { hidden: isUsual ? undefined : hidden });
}

export function setWidth(app: App, project: Project, key: string, width: number): void {
  changeLook(app, project, key, { width: Math.round(clamp(width, NARROWEST, WIDEST)) });
}

/** The keys of the fields that the plan uses, going by its first nodes. */
export function filledKeys(tree: Tree): Set<string> {
  const fields = fieldsByWeight(projectOf(tree));
  const filled = new Set<string>();
  let seen = 0;
  for (const node of tree.nodes()) {
    if (++seen > SAMPLED_NODES) break;
    for (const field of fields) if (valueIn(node, field) !== undefined) filled.add(field.key);
  }
  return filled;
}

/** The dates stand together, after any amounts. Orders follow the lead time. */
function withSchedule(fields: readonly Property[], filled: ReadonlySet<string>): Property[] {
  const own = (key: string): Property[] => fields.filter((field) => field.key === key);
  const others = fields.flatMap((field) => {
    if (field.key === LEAD_TIME.key) return [field, ORDER_BY, ...own(ORDERED_ON.key)];
    return isScheduleField(field) ? [] : field;
  });
  const dates = [
    ...own(DURATION.key),
    DEPENDS_ON,
    ...DATE_COLUMNS.filter((one) => one !== ORDER_BY),
  ];
  const pastLine = others.indexOf(PERCENT) + 1;
  const isPriced = others.slice(0, pastLine).some(({ key }) => filled.has(key));
  const isTimed = filled.has(DURATION.key);
  return others.toSpliced(isTimed && !isPriced ? 0 : pastLine, 0, ...dates);
}

/** Every column but the name, hidden or not. Those that matter come before the empty ones. */
export function propertiesOf(tree: Tree, filled: ReadonlySet<string>): Property[] {
  const info = projectOf(tree);
  const { totalField, mainField } = patternFor(info.pattern);
  const fields = fieldsByWeight(info).filter((field) => !isLineField(field));
  const hasLines = LINE_FIELDS.some(({ key }) => filled.has(key));
  const main = isAboutMoney(info) || hasLines ? [totalField, mainField] : [mainField];
  const matters = ({ key, question }: FieldDefinition): boolean =>
    main.includes(key) || question !== undefined || filled.has(key);
  const ordered = [...fields.filter(matters), ...fields.filter((one) => !matters(one))].flatMap(
    (field) => (field.key === totalField ? [QUANTITY, UNIT_PRICE, TERM, field, PERCENT] : field),
  );
  return [WBS, ...withSchedule(ordered, filled), DESCRIPTION, NOTES];
}

interface Widths {
  readonly usual: number;
  /** With its long amounts on two lines. */
  readonly tight: number;
}

/** So that a column does not twitch with every digit that is typed. */
const inSteps = (width: number): number => Math.ceil(width / WIDTH_STEP) * WIDTH_STEP;

/** Wide enough for its label, its amounts, and an old value beside a new one. */
function widthsOf(app: App, project: Project, property: Property, room: number): Widths {
  const { key, type, label } = property;
  if (property === WBS) return { usual: WBS_WIDTH, tight: WBS_WIDTH };
  const amounts = widthsFor(project, property);
  const isReplaced = replacedFields(app).value.has(key);
  const labelWidth = label.length * WIDTH_PER_LETTER + HEADER_CONTROLS;
  const forLabel = isReplaced ? WIDEST_USUAL : Math.min(labelWidth, WIDEST_USUAL);
  const inOneLine = Math.min(inSteps(amounts.ideal), WIDEST_AMOUNTS);
  const least = Math.min(inSteps(amounts.least + (isReplaced ? MARKS : 0)), WIDEST_AMOUNTS);
  const within = (wanted: number): number =>
    Math.max(least, Math.min(room, Math.max(wanted, FIELD_KINDS[type].width)));
  return { usual: within(Math.max(forLabel, inOneLine)), tight: within(forLabel) };
}

/** The columns that should need no scrolling: as far as a line's cost, or the duration. */
function firstInSight(shown: readonly Property[]): Property[] {
  const pastCost = shown.findLastIndex((one) => isLineField(one) && one !== PERCENT) + 2;
  const pastDuration = shown.findIndex(({ key }) => key === DURATION.key) + 1;
  return shown.slice(0, Math.max(pastCost, pastDuration));
}

/** A line reads from left to right, unless that would put its cost past the edge of the view. */
function withCostInSight(
  shown: readonly Property[],
  costKey: string,
  fits: (columns: readonly Property[]) => boolean,
): readonly Property[] {
  const at = shown.findIndex(({ key }) => key === costKey);
  const [cost, before] = [shown[at], shown.slice(0, at)];
  if (!cost || !before.some(isLineField) || fits([...before, cost])) return shown;
  return [cost, ...shown.toSpliced(at, 1)];
}

const comesWithUse = (one: Property): boolean =>
  isLineField(one) ||
  isFieldless(one) ||
  [DURATION, ORDERED_ON, LIKELIHOOD].some(({ key }) => key === one.key);

/** The columns that show, the name first but for WBS numbers. The name leaves room for a field at any width. */
export function layOutColumns(
  app: App,
  project: Project,
  properties: readonly Property[],
  proposed: readonly Property[],
  room: number,
): Column[] {
  const lacking = proposed.filter(({ key }) => !properties.some((known) => known.key === key));
  const shows = (key: string): boolean =>
    !isHidden(app, project, key) ||
    (isUnused(app, project, key) && proposedFields(app).value.has(key));
  const shown = properties.filter((one) => one !== WBS && shows(one.key));
  // A proposed column stands where it will once it is accepted: after the other questions.
  const lastQuestion = shown.findLastIndex(({ question }) => question);
  const third = shown.filter((one) => !comesWithUse(one))[2];
  const pastMain = third ? shown.indexOf(third) : shown.length;
  const ordered = shown.toSpliced(lastQuestion < 0 ? pastMain : lastQuestion + 1, 0, ...lacking);
  const leading = isHidden(app, project, WBS.key) ? [NAME] : [WBS, NAME];
  const leastName = Math.floor(Math.min(NAME_WIDTH.least, room * NAME_WIDTH.leastShare));
  const widths = oncePer((one: Property) => widthsOf(app, project, one, room - leastName));
  const widthAs = (one: Property, fit: keyof Widths): number =>
    lookOf(app, project, one.key).width ?? widths(one)[fit];
  // Widths that the user set do not count, so that no column moves while one is dragged.
  const fits = (some: readonly Property[]): boolean =>
    leastName + sumOf([...leading.slice(0, -1), ...some], (one) => widths(one).tight) <= room;
  const arranged = withCostInSight(ordered, project.totals().field, fits);
  const inSight = [...leading.slice(0, -1), ...firstInSight(shown)];
  const isTight = room - sumOf(inSight, (one) => widthAs(one, 'usual')) < NAME_WIDTH.roomy;
  const widthOf = (one: Property): number => widthAs(one, isTight ? 'tight' : 'usual');
  const spare = Math.min(room * NAME_WIDTH.share, room - sumOf(inSight, widthOf));
  const nameWidth =
    lookOf(app, project, NAME.key).width ?? clamp(spare, leastName, NAME_WIDTH.most);
  const forName = Math.round(Math.min(nameWidth, Math.max(NARROWEST, room * NAME_WIDTH.mostShare)));
  const toldApart = arranged.map((one) =>
    leading.includes(WBS) && isCalledWbs(one) ? { ...one, label: `${one.label} in file` } : one,
  );
  let left = 0;
  return [...leading, ...toldApart].map((property, index) => {
    const width = property === NAME ? forName : widthOf(property);
    left += width;
    return { property, isProposed: lacking.includes(property), index, left: left - width, width };
  });
}
