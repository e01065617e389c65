import type { Steps } from '../../common/steps';
import { counted, grouped, sentences } from '../../common/text';
import { formatValue, isBlank, kindOf, shownValueIn } from '../../fields/values';
import { periodOf } from '../../text/days-ahead';
import type { TreeNode } from '../../tree/node';
import { DONE_STATUS } from '../../tree/patterns';
import { mayHaveWork } from '../../tree/timed';
import { projectOf } from '../../tree/tree';
import { childrenOf } from '../../tree/walk';
import { findField, noSuchField, spokenName } from '../field-finder';
import type { QuestionAction } from '../requests/request';
import { foldInPlace } from '../wording/words';
import { headroom, leftOut, totalBy, totalIn } from './budget';
import { predecessors, successors } from './dependencies';
import { byPrice, count, longest, mostChildren, over, overview, total } from './figures';
import { orders } from './orders';
import {
  type Asked,
  listed,
  MOST_LISTED,
  named,
  placeOf,
  quoted,
  type Reply,
  type Responder,
} from './reply';
import { critical, finish, float, lateBySchedule, start, why, withDates } from './schedule';
import { listing, nodesIn, scopeOf, under, valueIn } from './scope';
import { sum } from './sums';

const textIn = (node: TreeNode, key: string): string => formatValue(valueIn(node, key));
const statusOf = (node: TreeNode): string => textIn(node, 'pmStatus');
const dueDateOf = (node: TreeNode): string => textIn(node, 'pmDueDate').slice(0, 10);
const ownerOf = (node: TreeNode): string => textIn(node, 'pmAssignee');
const isDone = (node: TreeNode): boolean => statusOf(node) === DONE_STATUS;
const nodesAre = (nodes: readonly TreeNode[]): string =>
  counted(nodes.length, 'node is', 'nodes are');

function lacking(asked: Asked): Reply {
  const { request, scene } = asked;
  const { tree } = scene;
  const field =
    request.field === 'sources' ? null : findField(request.field ?? '', projectOf(tree));
  if (field === undefined) return { text: noSuchField(request.field ?? '', projectOf(tree)) };
  const label = field ? spokenName(field) : 'source';
  const totals = field && kindOf(field).rollsUp === 'amounts' ? scene.totals(field.key) : undefined;
  const lacks = (node: TreeNode): boolean =>
    field ? isBlank(valueIn(node, field.key)) && !totals?.lineOf(node) : node.sources.length === 0;
  // A branch takes its amount from its children, and a phase is only a heading.
  const hasTotal = ({ id }: TreeNode): boolean => (totals?.of(id).length ?? 0) > 0;
  const isExempt = (node: TreeNode): boolean =>
    node.children.length > 0 &&
    ((node.parent === tree.rootId && !request.ofGroups) || hasTotal(node));
  const nodes = nodesIn(asked, (node) => lacks(node) && !isExempt(node));
  if (nodes.length === 0) return { text: `No node${under(asked)} is missing its ${label}.` };
  const heading = `${counted(nodes.length, 'node')}${under(asked)} with no ${label}`;
  return listing(heading, nodes, (node) => placeOf(tree, node));
}

function due(asked: Asked): Reply {
  const words = foldInPlace(asked.request.value ?? '');
  const period = words === '' ? ['', '9999'] : periodOf(words, asked.scene.today);
  if (!period) {
    return {
      text: `I cannot tell which days “${words}” means. Try “this week”, “in March” or “by 2027-03-01”.`,
    };
  }
  const [from, to] = period;
  const nodes = nodesIn(asked, (node) => {
    const date = dueDateOf(node);
    return date && date >= from && date <= to && !isDone(node);
  }).sort((a, b) => Number(dueDateOf(a) > dueDateOf(b)) - Number(dueDateOf(a) < dueDateOf(b)));
  const when = `${words === 'overdue' ? words : `due ${asked.request.value ?? ''}`.trim()}${under(asked)}`;
  const reply =
    nodes.length === 0
      ? { text: `Nothing unfinished is ${when}.` }
      : listing(`${nodesAre(nodes)} ${when}`, nodes, dueDateOf);
  if (words !== 'overdue' || !mayHaveWork(asked.scene.tree)) return reply;
  return { ...reply, text: sentences(reply.text, lateBySchedule(asked, nodes)) };
}

function owned(asked: Asked): Reply {
  const person = asked.request.owner ?? asked.request.value;
  const wanted = ` ${foldInPlace(person ?? '')}`;
  const nodes = nodesIn(
    asked,
    (node) => ownerOf(node) && ` ${foldInPlace(ownerOf(node))}`.includes(wanted),
  );
  if (nodes.length === 0)
    return { text: `Nothing is assigned${person ? ` to ${person}` : ' yet'}${under(asked)}.` };
  if (person)
    return listing(`${nodesAre(nodes)} assigned to ${person}${under(asked)}`, nodes, ownerOf);
  return listing(`${counted(nodes.length, 'node has', 'nodes have')} an owner`, nodes, ownerOf);
}

function statusTest(words: string): (node: TreeNode) => boolean {
  if (/^(done|complete|finished)/.test(words)) return isDone;
  if (/^(blocked|in progress)/.test(words)) return (node) => foldInPlace(statusOf(node)) === words;
  if (words.startsWith('not started')) {
    return (node) => node.children.length === 0 && ['', 'To Do'].includes(statusOf(node));
  }
  return (node) => !isDone(node) && (node.children.length === 0 || statusOf(node) !== '');
}

function status(asked: Asked): Reply {
  const words = foldInPlace(asked.request.value ?? '');
  const nodes = nodesIn(asked, statusTest(words));
  if (nodes.length === 0) return { text: `Nothing is ${words}${under(asked)}.` };
  const heading = `${nodesAre(nodes)} ${words}${under(asked)}`;
  return listing(heading, nodes, (node) => placeOf(asked.scene.tree, node));
}

function progress(asked: Asked): Reply {
  const tasks = nodesIn(asked, ({ children }) => children.length === 0);
  if (tasks.length === 0) return { text: `There are no tasks${under(asked)} yet.` };
  const done = tasks.filter(isDone).length;
  const percent = Math.floor((100 * done) / tasks.length);
  return {
    text: `Done${under(asked)}: ${grouped(done)} of ${counted(tasks.length, 'task')} (${percent}%).`,
  };
}

function value(asked: Asked): Reply | Steps<Reply> {
  const { request, scene } = asked;
  const field = findField(request.field ?? '', projectOf(scene.tree));
  if (!field) return { text: noSuchField(request.field ?? '', projectOf(scene.tree)) };
  if (kindOf(field).rollsUp === 'amounts') return total(asked);
  const label = spokenName(field);
  const lines = asked.nodes.map((node) =>
    isBlank(valueIn(node, field.key))
      ? `${quoted(node)} has no ${label} yet.`
      : `The ${label} of ${quoted(node)} is ${shownValueIn(valueIn(node, field.key), projectOf(scene.tree).currency)}.`,
  );
  return withDates(asked, field.key, { text: lines.join('\n') });
}

/** "Who are our suppliers?": the values that a field holds across the plan. */
function values(asked: Asked): Reply | Steps<Reply> {
  const project = projectOf(asked.scene.tree);
  const field = findField(asked.request.field ?? '', project);
  if (!field) return { text: noSuchField(asked.request.field ?? '', project) };
  if (kindOf(field).rollsUp === 'amounts') return total(asked);
  const nodes = nodesIn(asked, (node) => !isBlank(valueIn(node, field.key)));
  if (nodes.length === 0) return { text: `No ${spokenName(field)} is entered in the plan yet.` };
  const names = [...new Set(nodes.map((node) => textIn(node, field.key)))].map((name) => ({
    name,
  }));
  return {
    text: `${field.label} in the plan: ${named(names, MOST_LISTED)}.`,
    nodes: listed(nodes, (node) => textIn(node, field.key)),
  };
}

function contents(asked: Asked): Reply {
  const scope = scopeOf(asked);
  const children = childrenOf(asked.scene.tree, scope.id);
  if (children.length === 0) return { text: `There is nothing under ${quoted(scope)}.` };
  return listing(`${quoted(scope)} holds`, children, ({ children: { length } }) =>
    length > 0 ? counted(length, 'child', 'children') : '',
  );
}

export const QUESTIONS: Readonly<Record<Exclude<QuestionAction, 'find'>, Responder>> = {
  count,
  total,
  sum,
  'total-by': totalBy,
  'total-in': totalIn,
  headroom,
  'left-out': leftOut,
  'most-children': mostChildren,
  dearest: byPrice,
  cheapest: byPrice,
  over,
  longest,
  lacking,
  due,
  owned,
  status,
  value,
  values,
  contents,
  overview,
  progress,
  predecessors,
  successors,
  finish,
  start,
  critical,
  float,
  why,
  orders,
};
