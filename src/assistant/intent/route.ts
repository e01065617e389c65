import { today } from '../../text/calendar';
import type { NodeId } from '../../tree/node';
import { rootOf, type Tree } from '../../tree/tree';
import type { CommandInfo } from '../command';
import { type Foresight, foresightOf } from '../edits/foresight';
import defer * as orders from '../edits/orders';
import type { Reading as OrderReading } from '../edits/read-orders';
import defer * as ordering from '../edits/read-orders';
import type { Focus, Stage } from '../edits/turn';
import { NodeFinder } from '../node-finder';
import type { Reading } from '../requests/read-request';
import defer * as rules from '../requests/read-request';
import { STRENGTHS, type TreeRequest } from '../requests/request';
import defer * as dates from '../requests/schedule-questions';
import defer * as sums from '../requests/sums';
import type { ViewWording } from '../requests/view-rules';
import { tidy, withoutAfterword, withoutSlips } from '../wording/tidy';
import { plain, wordsOf } from '../wording/words';
import { soundsLikeResearch } from './cues';
import defer * as evidence from './evidence';
import defer * as forms from './form';
import defer * as sides from './side';
import type { WorkflowWording } from './workflow-choice';
import { namedWorkflow, splitDestination, type WorkflowCall, workflowFor } from './workflow-choice';

export type Route =
  | ({ readonly kind: 'workflow' } & WorkflowCall)
  | { readonly kind: 'command'; readonly id: string; readonly argument?: string }
  | {
      readonly kind: 'requests';
      readonly requests: readonly TreeRequest[];
      /** For edits: the ways to read them, of which `requests` is the likeliest. */
      readonly readings?: readonly OrderReading[];
      /** The end of the message, to be routed once the requests are done. */
      readonly rest?: string;
    }
  /** About the tree, but in words that only a model can answer. */
  | { readonly kind: 'ask' }
  | { readonly kind: 'unsure' };

export interface RouteContext {
  readonly tree: Tree;
  readonly selection: readonly NodeId[];
  readonly focus?: Focus;
  /** The last answer made an edit, or offered one. */
  readonly followsEdit?: boolean;
  /** The branch that fills the view. */
  readonly zoom?: NodeId;
  readonly today?: string;
  readonly foresight?: Foresight;
  readonly baselineNames?: readonly string[];
  readonly commands: readonly Pick<CommandInfo, 'id' | 'title' | 'isAskedBy' | 'isUnlisted'>[];
  readonly views: readonly ViewWording[];
  readonly workflows: readonly WorkflowWording[];
}

/** A reading this strong is acted on whatever words it holds, as in "add Market research". */
const DECISIVE = STRENGTHS.likely.loose;
/** Cues come early, and a pasted page must not slow the answer. */
const LONGEST_WEIGHED = 600;
const LONGEST_ASKED = 120;
const LONGEST_READ = 20_000;

const ABOUT_THE_PLAN = /^research findings\b|\b(tree|plan|outline|nodes?|lists?)\b/i;
const NEXT_ORDER =
  /(?:,? and(?: then)?|,? then|[;,.]) (?=(?:add|delete|remove|rename|move|mark|set) )/i;
const NEXT_QUESTION =
  /(?:[,?]? and(?: also)?|[,;?]) (?=(?:who|what|when|where|why|how|which|is|are|does|(?:do|can|will)(?= (?:i|we|it) ))(?:['’]?s)? \S)/i;
const VIEWING = /^(?:view|fold|unfold|zoom|export|theme)$/;
const OF_THE_BUDGET = /^(?:budget|rate|percentage)$/;
const A_SEARCH = /^(?:research|enrich|look up) /i;

const isDecisive = (reading?: Reading): boolean => (reading?.weight ?? 0) >= DECISIVE;

function typedCommand(message: string, { commands, workflows }: RouteContext): Route | undefined {
  const [, typed = '', rest] = /^\/?(\w+)\s*(?::(.*))?$/s.exec(message) ?? [];
  const id = typed.toLowerCase();
  const argument = rest?.trim().replace(/^\{(.*)\}$/s, '$1');
  const workflow = workflows.find((one) => one.id === id);
  if (workflow) {
    const text = argument ?? '';
    const call = workflow.isVerbatim ? { text } : splitDestination(text);
    return { kind: 'workflow', workflow: id, ...call };
  }
  const isCommand = commands.some((command) => command.id === id);
  // A bare "undo" is left to the rules, which also say what they did.
  return isCommand && (argument || id.includes('_'))
    ? { kind: 'command', id, argument }
    : undefined;
}

function titledCommand(text: string, { commands }: RouteContext): Route | undefined {
  const words = wordsOf(text)
    .join(' ')
    .replace(/ (this|it)$/, '');
  const command = commands.find(
    ({ id, title, isUnlisted }) => !isUnlisted && [id, wordsOf(title).join(' ')].includes(words),
  );
  return command && { kind: 'command', id: command.id };
}

/** A row that bears the very words as its name comes first. */
function askedCommand(
  text: string,
  { commands, baselineNames = [] }: RouteContext,
  finder: NodeFinder,
): Route | undefined {
  if (text.length > LONGEST_ASKED) return undefined;
  const words = withoutSlips(text).replaceAll('’', "'");
  const command = commands.find(({ isAskedBy }) => isAskedBy?.(words, { baselineNames }));
  if (!command || finder.find(text).nodes.some(({ name }) => plain(name) === plain(text)))
    return undefined;
  return { kind: 'command', id: command.id, argument: text };
}

/** The plan as a message's first order finds it. */
export function stageOf(context: RouteContext): Stage {
  const { tree, selection, focus = { nodes: selection }, zoom = tree.rootId } = context;
  const finder = new NodeFinder(tree, selection, focus.nodes);
  const plan = { tree, today: context.today ?? today() };
  const foresight = context.foresight ?? foresightOf(plan);
  return { ...plan, ...foresight, finder, focus, home: selection.at(-1) ?? zoom };
}

/** "What is holding up Roof?" and "total duration" may be better answered by the schedule. */
function yieldsToDates({ action, node }: TreeRequest, { finder }: Stage): boolean {
  if (action === 'find' || action === 'go') return finder.find(node ?? '').fit !== 'exact';
  return action === 'predecessors' || ((action === 'total' || action === 'values') && !node);
}

/** The best reading of a tidied text by the rules. */
function read(text: string, { tree, views }: RouteContext, stage: Stage): Reading | undefined {
  const reading = rules.readRequest(text, { ...stage, tree }, views);
  const isSettled = reading && isDecisive(reading) && !yieldsToDates(reading.request, stage);
  const request = isSettled
    ? undefined
    : dates.readScheduleQuestion(withoutSlips(text), { ...stage, tree });
  if (request) return { request, weight: STRENGTHS.sure.exact };
  if (isDecisive(reading)) return reading;
  const sum = sums.readSum(text, stage.finder);
  if (sum) return { request: sum, weight: STRENGTHS.sure.exact };
  const others = [withoutSlips(text), withoutAfterword(text)].filter((other) => other !== text);
  const second = others.map((other) => rules.readRequest(other, { ...stage, tree }, views));
  return second.find(isDecisive) ?? reading;
}

/** Whether the text is surely a question or a change of view. */
function isLooking(text: string, context: RouteContext, stage: Stage): boolean {
  const reading = read(text, context, stage);
  if (!reading || !isDecisive(reading) || orders.isEdit(reading.request)) return false;
  // In "delete Gate and everything under Site" the second part only looks like a question.
  return (
    ['question', 'request'].includes(forms.formOf(plain(text))) ||
    VIEWING.test(reading.request.action)
  );
}

/** "When does Roof start and how much is it?" is two questions, answered in turn. */
function twoQuestions(text: string, context: RouteContext, stage: Stage): Route | undefined {
  const next = text.length <= LONGEST_WEIGHED && NEXT_QUESTION.exec(text);
  if (!next || NEXT_ORDER.test(text)) return undefined;
  const [first, rest] = [text.slice(0, next.index), text.slice(next.index + next[0].length)];
  // "When and where is …" is one question, and so is one about a row with such a name.
  const isWhole = !first.includes(' ') || !forms.opensByAsking(plain(first));
  const isName = ({ words }: { words: string }): boolean =>
    !plain(first).includes(words) && !plain(rest).includes(words);
  if (isWhole || stage.finder.mentionsIn(plain(text)).some(isName)) return undefined;
  const [one, other] = [first, rest].map((part) => read(tidy(part), context, stage));
  if (other && orders.isEdit(other.request)) return undefined;
  if (one && isLooking(first, context, stage)) {
    return { kind: 'requests', requests: [one.request], rest };
  }
  const isHalfRead =
    other && isLooking(tidy(rest), context, stage) && isLooking(text, context, stage);
  return isHalfRead ? { kind: 'ask' } : undefined;
}

function editRoute(message: string, context: RouteContext, stage: Stage): Route | undefined {
  const isAside = (text: string): boolean =>
    A_SEARCH.test(text) || isLooking(tidy(text), context, stage);
  const readings = ordering.readOrders(message.trim(), stage, isAside);
  const [best] = readings;
  return best && { kind: 'requests', requests: best.requests, readings, rest: best.rest };
}

/** "undo that and add Gate", or orders that only make sense one by one. */
function compoundRoute(message: string, context: RouteContext, stage: Stage): Route | undefined {
  if (!ordering.mayHoldSeveral(message)) return undefined;
  const next = NEXT_ORDER.exec(message);
  const first = next ? read(tidy(message.slice(0, next.index)), context, stage) : undefined;
  if (next && first && isDecisive(first) && !orders.isEdit(first.request)) {
    const rest = message.slice(next.index + next[0].length);
    if (first.request.action !== 'remark')
      return { kind: 'requests', requests: [first.request], rest };
  }
  const route = editRoute(message, context, stage);
  const best = route?.kind === 'requests' ? route.readings?.[0] : undefined;
  const namesANode = best?.requests.some(
    ({ node, parent, action }) => node ?? parent ?? OF_THE_BUDGET.test(action),
  );
  // A part that no rule reads may be a search, whose findings the rest is about.
  const mayBeSearch =
    forms.formOf(plain(message)) === 'question' || splitDestination(message).parent;
  const isRead = best?.refusals.length === 0 || !mayBeSearch;
  return best && best.edits.length > 0 && namesANode && isRead ? route : undefined;
}

function treeRoute(
  message: string,
  reading: Reading | undefined,
  context: RouteContext,
  stage: Stage,
): Route {
  if (!reading) return compoundRoute(message, context, stage) ?? { kind: 'ask' };
  if (!orders.isEdit(reading.request)) return { kind: 'requests', requests: [reading.request] };
  return editRoute(message, context, stage) ?? { kind: 'ask' };
}

/** The message as a matter for the web, with the user's words unchanged. */
export function routeToWeb(message: string, { workflows }: RouteContext): Route {
  const { text, parent } = splitDestination(message.trim());
  const workflow = workflowFor(withoutSlips(tidy(text.slice(0, LONGEST_WEIGHED))), workflows);
  return { kind: 'workflow', workflow: workflow?.id ?? '', text, parent, guessed: true };
}

/** The message as a matter for the open plan. */
export function routeToTree(message: string, context: RouteContext): Route {
  const stage = stageOf(context);
  const clipped = message.slice(0, LONGEST_READ);
  const text = tidy(clipped);
  return (
    askedCommand(text, context, stage.finder) ??
    twoQuestions(text, context, stage) ??
    treeRoute(clipped, read(text, context, stage), context, stage)
  );
}

/** The commonest message needs none of the other rules, unless it could be naming a node. */
function plainlyAsksForResearch(text: string, tree: Tree): boolean {
  if (!/^research \S/i.test(text) || ABOUT_THE_PLAN.test(text)) return false;
  for (const { name } of tree.nodes()) {
    if (/^research(?! findings$)/i.test(name)) return false;
  }
  return true;
}

/** Decides, locally, what a message asks for. */
export function routeMessage(message: string, context: RouteContext): Route {
  const typed = typedCommand(message.trim(), context);
  if (typed) return typed;
  if (message.length > LONGEST_READ) return { kind: 'unsure' };

  const { tree } = context;
  const stage = stageOf(context);
  const { finder } = stage;
  const text = tidy(message);
  const isPlainResearch = plainlyAsksForResearch(text, tree);
  const asked = !isPlainResearch && askedCommand(text, context, finder);
  if (asked) return asked;
  const destination = splitDestination(text);
  const named = namedWorkflow(destination.text, finder, context.workflows);
  if (named) return { kind: 'workflow', ...named, parent: destination.parent };

  if (isPlainResearch) return titledCommand(text, context) ?? routeToWeb(message, context);

  // One search for every name that the message mentions serves all of its readings.
  finder.mentionsIn(plain(message.slice(0, LONGEST_WEIGHED)));
  const questions = twoQuestions(text, context, stage);
  if (questions) return questions;
  const reading = read(text, context, stage);
  if (isDecisive(reading)) return treeRoute(message, reading, context, stage);
  const titled = titledCommand(text, context);
  if (titled) return titled;
  if (finder.find(text).fit === 'exact') {
    return { kind: 'requests', requests: [{ action: 'go', node: text }] };
  }
  const beginner = context.workflows.find(({ begins }) => begins?.(text, tree.size === 1));
  if (beginner) return { kind: 'workflow', workflow: beginner.id, text: message, guessed: true };
  const compound = compoundRoute(message, context, stage);
  if (compound) return compound;

  const web = routeToWeb(message, context);
  if (workflowOf(web, context)?.isNeverAboutThePlan) return web;
  // "…, add it to my list" ends an edit; "… and add it under Procurement" ends a search.
  const homes = destination.parent ? finder.find(destination.parent).nodes : [];
  const namesBranch = homes.some(({ parent }) => parent !== null);
  const filesFindings = namesBranch || soundsLikeResearch(destination.text);
  const weighed = (filesFindings ? destination.text : text).slice(0, LONGEST_WEIGHED);
  const side = sides.sideOf(weighed, reading, finder, rootOf(tree).name);
  if (side === 'research' || (side === 'ambiguous' && namesBranch)) {
    const isAsked = /[?？]/.test(message) || (soundsLikeResearch(destination.text) && namesBranch);
    const isInContext = namesBranch || context.followsEdit === true;
    const isNews = !isAsked && sides.mayBeNews(weighed, finder, isInContext);
    if (!isNews && evidence.callsForSearch(message, weighed, tree, finder)) return web;
  }
  // "cabling starts Feb 1" is shown first, since it names its node only in part.
  const setsAValue = reading?.request.action === 'set' && !soundsLikeResearch(weighed);
  return side === 'tree' || setsAValue
    ? treeRoute(message, reading, context, stage)
    : { kind: 'unsure' };
}

function workflowOf(route: Route, { workflows }: RouteContext): WorkflowWording | undefined {
  return workflows.find(({ id }) => route.kind === 'workflow' && id === route.workflow);
}

/** "tree", "ambiguous", "research", or what a workflow calls its own. */
export function intentOf(message: string, context: RouteContext): string {
  const route = routeMessage(message, context);
  if (route.kind === 'workflow') return workflowOf(route, context)?.intent ?? 'research';
  return route.kind === 'unsure' ? 'ambiguous' : 'tree';
}
