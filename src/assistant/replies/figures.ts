import type { Steps } from '../../common/steps';
import { counted, grouped, sentences } from '../../common/text';
import { exposureNote, riskNote } from '../../estimate/risk-words';
import { formatTotal } from '../../estimate/total';
import { workingOf } from '../../estimate/working';
import type { Money } from '../../fields/money';
import { besideCurrency, formatRounded, isMoney } from '../../fields/money';
import { formatValue, isBlank, kindOf, readValue } from '../../fields/values';
import { numberOf } from '../../text/counting';
import { durationInDays } from '../../text/durations';
import { fieldOf, fieldText, type TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { riskAround } from '../../tree/risk';
import { projectOf } from '../../tree/tree';
import { branchOf, childrenOf, walk } from '../../tree/walk';
import { findField, totalFieldOf } from '../field-finder';
import { figureOf, leftOutOf, marginOf, spreadOf, unpricedIn } from './budget';
import { quotedIn } from './quoted';
import { type Asked, aboutEach, listed, named, quoted, type Reply } from './reply';
import { listing, nodesIn, scopeOf, subjectOf, under } from './scope';

const RANKED = 5;

export function count(asked: Asked): Reply {
  const scope = scopeOf(asked);
  const { length: direct } = scope.children;
  if (asked.request.ofGroups && scope.parent === null)
    return { text: `The plan has ${counted(direct, 'phase')}.` };
  const below = branchOf(asked.scene.tree, scope.id).length - 1;
  if (scope.parent !== null) {
    return {
      text: `${quoted(scope)} holds ${counted(below, 'node')}, ${direct} of them directly.`,
    };
  }
  if (below === 0) return { text: 'The plan is empty. Try “add Design, Build and Launch”.' };
  const all = `${counted(below + 1, 'node')}: the root and ${grouped(below)} below it`;
  return {
    text: `The plan has ${all}, in ${counted(direct, 'top-level branch', 'top-level branches')}.`,
  };
}

/** Word counts and story points add up too. */
function totalOfNumbers(asked: Asked, field: FieldDefinition): Reply {
  const scope = scopeOf(asked);
  const label = field.label.toLowerCase();
  if (!kindOf(field).rollsUp) {
    return { text: `I can add up amounts and numbers, and the ${label} is neither.` };
  }
  const values = [scope, ...nodesIn(asked, () => true)].map((node) => fieldOf(node, field.key));
  const sum = values.reduce<number>((all, value) => all + (Number(value) || 0), 0);
  return { text: `The total ${label} of ${subjectOf(scope)} is ${sum.toLocaleString('en')}.` };
}

export function* total(asked: Asked): Steps<Reply> {
  const { request, scene } = asked;
  if (asked.nodes.length > 1) return yield* aboutEach(asked, total);
  const project = projectOf(scene.tree);
  const field = findField(request.field ?? '', project) ?? totalFieldOf(project);
  if (kindOf(field).rollsUp !== 'amounts') return totalOfNumbers(asked, field);
  const scope = scopeOf(asked);
  const label = field.label.toLowerCase();
  const totals = scene.totals(field.key);
  const lines = totals.of(scope.id);
  const leftOut = leftOutOf(totals, scope.id);
  const risks = [riskNote(totals, scope), exposureNote(totals, scope.id)];
  const isCost = field.key === totalFieldOf(project).key;
  const margin = scope.parent === null && isCost && marginOf(totals);
  if (lines.length === 0) {
    return {
      text: sentences(
        `No ${label} is entered for ${subjectOf(scope)} yet.`,
        leftOut,
        margin,
        ...risks,
      ),
    };
  }

  const totalOf = ({ id }: TreeNode): string =>
    figureOf(totals.of(id), totals.currency) || formatTotal(totals.of(id));
  const working = scope.children.length === 0 ? workingOf(totals, scope)?.text : undefined;
  const isApart = figureOf(lines, totals.currency) === '';
  const text = sentences(
    `The total ${label} of ${subjectOf(scope)} is ${totalOf(scope)}.`,
    working?.replace(/\.?$/, '.') ?? spreadOf(lines, totals.currency),
    !working && (isApart ? 'None of it is counted in the plan’s total yet.' : leftOut),
    isCost && (yield* unpricedIn(asked, scope.id)),
    yield* quotedIn(scene, totals, scope.id),
    margin,
    ...risks,
  );
  const counts = ({ id }: TreeNode): boolean =>
    (scope.alternatives?.chosen ?? id) === id && !totals.risks.has(id) && totals.of(id).length > 0;
  return { text, nodes: listed(childrenOf(scene.tree, scope.id).filter(counts), totalOf) };
}

export function mostChildren(asked: Asked): Reply {
  const branches = nodesIn(asked, (node) => node.children.length > 0).sort(
    (a, b) => b.children.length - a.children.length,
  );
  const most = branches[0]?.children.length;
  if (most === undefined) return { text: `No node${under(asked)} has children yet.` };
  const leaders = branches.filter(({ children }) => children.length === most);
  return {
    text: `${named(leaders)} ${leaders.length > 1 ? 'have' : 'has'} the most children${under(asked)}: ${most}.`,
    nodes: listed(branches.slice(0, RANKED), ({ children }) =>
      counted(children.length, 'child', 'children'),
    ),
  };
}

interface Priced extends Pick<TreeNode, 'id' | 'name'> {
  readonly price: Money;
  /** As on a total's line. */
  readonly beside?: string;
}

const priceOf = ({ price, beside = '' }: Priced): string =>
  besideCurrency(
    price.per ? formatValue(price) : formatRounded(price.amount, price.currency),
    beside,
  );

/** A phase is priced by its total, at the top of any range; another node by its own amount. */
function pricesOf(asked: Asked, key: string): Priced[] {
  const { request, scene } = asked;
  const totals = scene.totals(key);
  const prices: Priced[] = [];
  const around = riskAround(scene.tree, scopeOf(asked).id);
  walk(scene.tree, scopeOf(asked).id, (node, depth) => {
    if (depth === 0 || (request.ofGroups && depth > 1)) return;
    if (totals.risks.size > 0 && riskAround(scene.tree, node.id) !== around) return;
    const total = request.ofGroups ? totals.of(node.id) : totals.ownOf(node).total;
    for (const { max, currency, per, beside } of total) {
      // A discount is no row that costs little.
      if (max >= 0)
        prices.push({
          id: node.id,
          name: node.name,
          price: { amount: max, currency, per },
          beside,
        });
    }
  });
  return prices;
}

/** Each currency and each kind of rate is ranked by itself, since they cannot be compared. */
export function byPrice(asked: Asked): Reply {
  const field = totalFieldOf(projectOf(asked.scene.tree));
  const isDearest = asked.request.action === 'dearest';
  const beats = (a: Priced, b: Priced): boolean =>
    isDearest ? a.price.amount > b.price.amount : a.price.amount < b.price.amount;
  const wanted = asked.request.value ? numberOf(asked.request.value.toLowerCase()) : undefined;
  const most = wanted || RANKED;
  const byUnit = new Map<string, Priced[]>();
  for (const priced of pricesOf(asked, field.key)) {
    const unit = `${priced.price.currency}/${priced.price.per}`;
    const group = byUnit.get(unit) ?? [];
    // Only the leaders are kept, so a large plan is never sorted.
    const place = group.findLastIndex((leader) => !beats(priced, leader)) + 1;
    if (place < most) byUnit.set(unit, group.toSpliced(place, 0, priced).slice(0, most));
  }
  if (byUnit.size === 0) {
    return { text: `No node${under(asked)} has a ${field.label.toLowerCase()} yet.` };
  }
  const rankings = [...byUnit.values()];
  const leaders = rankings
    .flatMap((ranking) => ranking.slice(0, wanted || 1))
    .map((node) => `${quoted(node)} at ${priceOf(node)}`);
  const title = `The ${isDearest ? 'most' : 'least'} expensive${asked.request.ofGroups || wanted ? '' : ' row'}${under(asked)}`;
  const one = leaders.length > 1 ? ', in order:' : ' is';
  const link = rankings.length > 1 ? ', for each currency and rate:' : one;
  return {
    text: `${title}${link} ${leaders.join('; ')}.`,
    nodes: listed(rankings.flat(), priceOf),
  };
}

export function longest(asked: Asked): Reply {
  const textOf = (node: TreeNode): string => fieldText(node, 'leadTime');
  const nodes = nodesIn(asked, (node) => !isBlank(fieldOf(node, 'leadTime')));
  const timed = nodes
    .map((node) => ({ node, days: durationInDays(textOf(node)) ?? -1 }))
    .filter(({ days }) => days >= 0)
    .sort((a, b) => b.days - a.days);
  const unread = nodes.length - timed.length;
  const rest = unread > 0 && `I could not read ${counted(unread, 'lead time')}.`;
  const [first] = timed;
  if (!first) return { text: rest || `No row${under(asked)} has a lead time yet.` };
  const leaders = timed.filter(({ days }) => days === first.days).map(({ node }) => node);
  const text = `The longest lead time${under(asked)} is ${textOf(first.node)}, for ${named(leaders)}.`;
  const ranked = timed.slice(0, RANKED).map(({ node }) => node);
  return { text: sentences(text, rest), nodes: listed(ranked, textOf) };
}

/** "What is over 5k?" */
export function over(asked: Asked): Reply {
  const { request, scene } = asked;
  const project = projectOf(scene.tree);
  const field = totalFieldOf(project);
  const reading = readValue(request.value ?? '', field, project);
  const limit = 'value' in reading ? reading.value : undefined;
  if (!isMoney(limit)) return { text: 'Give an amount, as in “what is over 5,000”.' };
  const prices = pricesOf(asked, field.key);
  const alike = prices.filter(
    ({ price }) => price.currency === limit.currency && price.per === limit.per,
  );
  const sign = request.isDown ? -1 : 1;
  const found = alike
    .filter(({ price }) => sign * (price.amount - limit.amount) > 0)
    .sort((a, b) => b.price.amount - a.price.amount);
  const words = `${request.isDown ? 'less' : 'more'} than ${formatValue(limit)}`;
  const apart = prices.length - alike.length;
  const rest =
    apart > 0 ? ` I did not compare ${counted(apart, 'row')} in another currency or unit.` : '';
  if (found.length === 0) return { text: `No row${under(asked)} costs ${words}.${rest}` };
  const heading = `${counted(found.length, 'row')}${under(asked)} at ${words}`;
  const { text, nodes } = listing(heading, found, priceOf);
  return { text: text + rest, nodes };
}

export function* overview(asked: Asked): Steps<Reply> {
  const { tree } = asked.scene;
  const scope = scopeOf(asked);
  if (scope.children.length === 0) return count(asked);
  let [levels, leaves, sourced] = [0, 0, 0];
  walk(tree, scope.id, (node, depth) => {
    levels = Math.max(levels, depth);
    leaves += Number(node.children.length === 0);
    sourced += Number(node.sources.length > 0);
  });
  const shape = `It is ${counted(levels, 'level')} deep, with ${counted(leaves, 'leaf', 'leaves')} and ${counted(sourced, 'sourced node')}.`;
  return {
    text: [count(asked).text, shape, (yield* total(asked)).text].join(' '),
    nodes: listed(childrenOf(tree, scope.id), ({ children }) =>
      counted(children.length, 'child', 'children'),
    ),
  };
}
