import { fieldOf } from '../../tree/node';
import { projectOf, type Tree } from '../../tree/tree';
import { findField } from '../field-finder';
import type { NodeFinder } from '../node-finder';
import { splitList } from '../wording/list';
import { foldInPlace } from '../wording/words';
import { EDIT_RULES } from './edit-rules';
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

type Fit = 'exact' | 'loose' | 'none';

/** In words. "duplicate content penalties in search engines" is a topic, not an order. */
const LONGEST_LIKELY_NAME = 4;
const BEST = STRENGTHS.sure.exact;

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

const RULES: readonly Rule[] = [
  ...VIEW_RULES,
  ...QUESTION_RULES,
  ...EDIT_RULES,
  ...SEARCH_RULES,
  ...LANGUAGES.flatMap(rulesOf),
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
  return parts.length > 1 && parts.every((part) => finder.find(part).fit === 'exact')
    ? 'exact'
    : fit;
}

/** The worst fit among the names in a request, cheapest check first. */
function fitOf(request: TreeRequest, tree: Tree, finder: NodeFinder): Fit {
  const { node, parent, field, owner } = request;
  const isKnownField = !field || field === 'sources' || findField(field, projectOf(tree));
  if (!isKnownField || (owner && !hasOwner(tree, owner))) return 'none';
  const ofNode = node ? fitOfNodes(node, finder, true) : 'exact';
  if (ofNode === 'none') return 'none';
  const ofParent = parent ? fitOfNodes(parent, finder, false) : 'exact';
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

/** The reading of a tidied message that the plan bears out best. */
export function readRequest(
  text: string,
  tree: Tree,
  finder: NodeFinder,
  views: readonly ViewWording[],
): Reading | undefined {
  const folded = foldInPlace(text);
  let best: (Reading & { readonly rank: number }) | undefined;
  for (const candidate of [...views.map(ruleToShow), ...RULES]) {
    const readings = candidate.phrases.flatMap((phrase) => phrase.readings(text, folded));
    for (const slots of readings) {
      const request = { ...candidate.request, ...slots };
      const fit = fitOf(request, tree, finder);
      const weight = weightOf(candidate, request, fit);
      const rank = weight + ['none', 'loose', 'exact'].indexOf(fit) / 10;
      if (weight > 0 && rank > (best?.rank ?? 0)) best = { request, weight, rank };
    }
    if (best?.weight === BEST) break;
  }
  return best && { request: best.request, weight: best.weight };
}
