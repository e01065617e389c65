import { fieldOf, type TreeNode } from '../../tree/node';
import { QUANTITY } from '../../tree/patterns';
import { projectOf, type Tree, type TreeReader } from '../../tree/tree';
import { fieldsMeasuredBy, quantityHeld } from '../edits/measures';
import { settingOf } from '../edits/turn';
import { isValue, readDetails, type Setting } from '../edits/values';
import { findField } from '../field-finder';
import type { NodeFinder } from '../node-finder';
import { currencyNamed, readRate } from '../wording/currency';
import { splitList } from '../wording/list';
import { anywhere } from '../wording/phrase';
import { foldInPlace, plain } from '../wording/words';
import { BUDGET_QUESTIONS } from './budget-rules';
import { EDIT_RULES } from './edit-rules';
import { GROUPS } from './edit-words';
import { LANGUAGES, type Language } from './languages';
import { QUESTION_RULES } from './question-rules';
import { type Rule, rule, STRENGTHS, type TreeRequest } from './request';
import type { ViewWording } from './view-rules';
import { ruleToShow, SEARCH_RULES, VIEW_RULES } from './view-rules';

export interface Reading {
  readonly request: TreeRequest;
  /** How strongly the wording and the names in it point to the tree, from 1 to 10. */
  readonly weight: number;
}

/** What a wording is held against. */
interface Evidence<Plan extends TreeReader = Tree> {
  readonly tree: Plan;
  readonly finder: NodeFinder;
  readonly today: string;
}

type Fit = 'exact' | 'loose' | 'none';

/** In words. "duplicate content penalties in search engines" is a topic, not an order. */
const LONGEST_LIKELY_NAME = 4;
const BEST = STRENGTHS.sure.exact;
const ABOUT_SOME_NODES = [
  'count',
  'dearest',
  'cheapest',
  'over',
  'lacking',
  'due',
  'owned',
  'status',
];
const NAMES_GROUPS = anywhere(GROUPS);

function rulesOf(language: Language): Rule[] {
  const bare = (['undo', 'redo', 'help', 'total', 'count'] as const).map((action) =>
    rule(action, 'sure', language[action]),
  );
  const onANode = (['rename', 'move', 'delete', 'fold', 'unfold', 'set'] as const).flatMap(
    (action) => (language[action] ? [rule(action, 'likely', language[action])] : []),
  );
  return [
    ...bare,
    ...onANode,
    rule('add', 'likely', language.addUnder),
    rule('add', 'likely', language.add),
    rule('find', 'search', language.find),
  ];
}

const FOREIGN_RULES = LANGUAGES.flatMap(rulesOf);
const FOREIGN_EDITS = ['add', 'rename', 'move', 'delete', 'set'];
const ALL_EDIT_RULES = [
  ...EDIT_RULES,
  ...FOREIGN_RULES.filter(({ request }) => FOREIGN_EDITS.includes(request.action)),
];
const RULES: readonly Rule[] = [
  ...VIEW_RULES,
  ...BUDGET_QUESTIONS,
  ...QUESTION_RULES,
  ...EDIT_RULES,
  ...SEARCH_RULES,
  ...FOREIGN_RULES,
];

function hasOwner(tree: Tree, name: string): boolean {
  const wanted = name.toLowerCase();
  for (const node of tree.nodes()) {
    const owner = fieldOf(node, 'pmAssignee');
    if (typeof owner === 'string' && owner.toLowerCase().includes(wanted)) return true;
  }
  return false;
}

function fitOfNodes(words: string, finder: NodeFinder, mayBeList: boolean): Fit {
  const { fit } = finder.find(words);
  if (fit === 'exact' || fit === 'selection') return 'exact';
  const parts = mayBeList ? splitList(words) : [];
  const fits = parts.length > 1 ? parts.map((part) => finder.find(part).fit) : ['none'];
  if (fits.includes('none')) return fit;
  return fits.includes('loose') ? 'loose' : 'exact';
}

/** Whether the slots that must hold values do. It costs less than a search for names. */
function holdsValues({ takes }: Rule, request: TreeRequest, setting: Setting): boolean {
  const { action, details, value = '' } = request;
  if (action === 'rate') return readRate(request.name ?? '', value, setting.currency) !== undefined;
  if (action === 'total-in') return currencyNamed(value, setting.currency) !== undefined;
  if (action === 'percentage') return /^-?[\d.,]+ ?(?:%|per ?cent)$/i.test(value);
  if (takes === 'cost' && action !== 'adjust' && value.endsWith('%')) return false;
  if (details && !readDetails(details, setting, action === 'add')) return false;
  return !takes || isValue(value, takes, setting) || (action === 'adjust' && /\d ?%$/.test(value));
}

function requestsBy(rule: Rule, text: string, folded: string, setting: Setting): TreeRequest[] {
  return rule.phrases
    .flatMap((phrase) => phrase.readings(text, folded))
    .map((slots) => ({ ...rule.request, ...slots }))
    .filter((request) => holdsValues(rule, request, setting));
}

/** Whether the row bears out a wording that depends on its units. A bare number may count any. */
function suitsUnit(request: TreeRequest, row: TreeNode, tree: TreeReader): boolean {
  const { unit, field = '', value = request.name ?? '' } = request;
  const fields = fieldsMeasuredBy(tree, row, value);
  if (unit === 'foreign') return fields.length === 0;
  if (field === QUANTITY.key && /^[\d,.]+$/.test(value)) return !!quantityHeld(tree, row);
  return fields.some(({ key }) => key === findField(field, projectOf(tree))?.key);
}

/** The worst fit among the names in a request, cheapest check first. */
function fitOf(request: TreeRequest, { tree, finder }: Evidence<TreeReader>): Fit {
  const { node, parent, field, action, details } = request;
  if (field && field !== 'sources' && !findField(field, projectOf(tree))) return 'none';
  // "due Friday" is about the plan only when there is an "it" to be due.
  if (action === 'set' && (details || request.isStatement) && !node && !finder.focused().nodes[0])
    return 'none';
  const ofNode = node ? fitOfNodes(node, finder, true) : 'exact';
  if (ofNode === 'none') return 'none';
  const rows = request.unit ? finder.find(node ?? '').nodes : [];
  const suits = rows.some((row) => suitsUnit(request, row, tree));
  if (request.unit && !suits && (request.unit === 'held' || rows.length > 0)) return 'none';
  const ofParent = parent ? fitOfNodes(parent, finder, action === 'link') : 'exact';
  return ofParent === 'exact' ? ofNode : ofParent;
}

/** A new name is in no plan yet, so it proves nothing. */
function weightOf({ strength }: Rule, request: TreeRequest, fit: Fit): number {
  const namesNothing = request.action === 'add' && !request.parent;
  const weight = STRENGTHS[strength][namesNothing ? 'none' : fit];
  const isProse = fit === 'none' && (request.node ?? '').split(' ').length > LONGEST_LIKELY_NAME;
  return strength === 'likely' && isProse ? weight - 1 : weight;
}

/** A browser compiles a pattern on its first two uses. These steps spare the first message that. */
export function* warmUpRules(): Generator<void> {
  for (const phrase of RULES.flatMap((rule) => rule.phrases)) {
    phrase.readings('first use');
    phrase.readings('second use');
    yield;
  }
}

/** Every reading of a tidied clause as an edit, the more particular wordings first. */
export function* editReadings(
  text: string,
  evidence: Evidence<TreeReader>,
): Generator<TreeRequest> {
  const folded = foldInPlace(text);
  const setting = settingOf(evidence);
  for (const candidate of ALL_EDIT_RULES) {
    for (const request of requestsBy(candidate, text, folded, setting)) {
      const mentions = request.owner ? evidence.finder.mentionsIn(plain(request.owner)) : undefined;
      if (mentions?.every(({ node }) => node)) continue;
      const mayLackParent = request.action === 'add' && !request.place;
      const counts = STRENGTHS[candidate.strength].none > 0 || mayLackParent;
      if (counts || fitOf(request, evidence) !== 'none') yield request;
    }
  }
}

/** The wordings take any noun for a node, but "which section" asks about the branches alone. */
function withLevel(request: TreeRequest, folded: string): TreeRequest {
  if (!ABOUT_SOME_NODES.includes(request.action)) return request;
  const slots = [request.node, request.field, request.owner];
  const rest = slots.reduce<string>(
    (text, slot) => text.replace(foldInPlace(slot ?? ''), ''),
    folded,
  );
  return NAMES_GROUPS.test(rest) ? { ...request, ofGroups: true } : request;
}

/** The reading of a tidied message that the plan bears out best. */
export function readRequest(
  text: string,
  evidence: Evidence,
  views: readonly ViewWording[],
): Reading | undefined {
  const folded = foldInPlace(text);
  const setting = settingOf(evidence);
  let best: (Reading & { readonly rank: number }) | undefined;
  for (const candidate of [...views.map(ruleToShow), ...RULES]) {
    for (const request of requestsBy(candidate, text, folded, setting)) {
      const isStranger = request.owner && !hasOwner(evidence.tree, request.owner);
      const fit = isStranger ? 'none' : fitOf(request, evidence);
      const weight = weightOf(candidate, request, fit);
      const rank = weight + ['none', 'loose', 'exact'].indexOf(fit) / 10;
      if (weight > 0 && rank > (best?.rank ?? 0)) best = { request, weight, rank };
    }
    if (best?.weight === BEST) break;
  }
  return best && { request: withLevel(best.request, folded), weight: best.weight };
}
