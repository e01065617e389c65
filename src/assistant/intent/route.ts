import type { NodeId } from '../../tree/node';
import type { Tree } from '../../tree/tree';
import type { CommandInfo } from '../command';
import { NodeFinder } from '../node-finder';
import { type Reading, readRequest } from '../requests/read-request';
import { STRENGTHS, type TreeRequest } from '../requests/request';
import type { ViewWording } from '../requests/view-rules';
import { tidy, withoutSlips } from '../wording/tidy';
import { plain, wordsOf } from '../wording/words';
import { soundsLikeResearch } from './cues';
import { formOf } from './form';
import { sideOf } from './side';
import type { WorkflowWording } from './workflow-choice';
import { namedWorkflow, splitDestination, type WorkflowCall, workflowFor } from './workflow-choice';

export type Route =
  | ({ readonly kind: 'workflow' } & WorkflowCall)
  | { readonly kind: 'command'; readonly id: string; readonly argument?: string }
  | { readonly kind: 'requests'; readonly requests: readonly TreeRequest[] }
  /** About the tree, but in words that only a model can answer. */
  | { readonly kind: 'ask' }
  | { readonly kind: 'unsure' };

export interface RouteContext {
  readonly tree: Tree;
  readonly selection: readonly NodeId[];
  readonly commands: readonly Pick<CommandInfo, 'id' | 'title'>[];
  readonly views: readonly ViewWording[];
  readonly workflows: readonly WorkflowWording[];
}

/** A reading this strong is acted on whatever words it holds, as in "add Market research". */
const DECISIVE = STRENGTHS.likely.loose;
/** Cues come early, and a pasted page must not slow the answer. */
const LONGEST_WEIGHED = 600;
const LONGEST_READ = 20_000;

const ABBREVIATION = /\b(inc|ltd|co|corp|etc|[a-z]\.[a-z])$/i;
const ABOUT_THE_PLAN = /^research findings\b|\b(tree|plan|outline|nodes?|lists?)\b/i;
const NEXT_ORDER =
  /(?:,? and(?: then)?|,? then|;) (?=(?:add|delete|remove|rename|move|mark|set) )/i;

const isDecisive = (reading?: Reading): boolean => (reading?.weight ?? 0) >= DECISIVE;

function typedCommand(message: string, { commands, workflows }: RouteContext): Route | undefined {
  const [, typed = '', rest] = /^\/?(\w+)\s*(?::(.*))?$/s.exec(message) ?? [];
  const id = typed.toLowerCase();
  const argument = rest?.trim().replace(/^\{(.*)\}$/s, '$1');
  if (workflows.some((workflow) => workflow.id === id)) {
    return { kind: 'workflow', workflow: id, ...splitDestination(argument ?? '') };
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
  const command = commands.find(({ id, title }) => [id, wordsOf(title).join(' ')].includes(words));
  return command && { kind: 'command', id: command.id };
}

/** "add Fence and delete Gate" is two orders, but "add Test and delete logs" may be one. */
function readOrders(
  text: string,
  { tree, views }: RouteContext,
  finder: NodeFinder,
): TreeRequest[] | undefined {
  const orders = text.split(NEXT_ORDER);
  if (orders.length < 2) return undefined;
  const readings = orders.map((order) => readRequest(order, tree, finder, views));
  const clear = readings.flatMap((reading) =>
    reading && isDecisive(reading) ? [reading.request] : [],
  );
  return clear.length === orders.length ? clear : undefined;
}

/** Tidying takes the last mark off a message, but a new name may need it: "Who signs?", "Acme Inc.". */
function withClosingMark(request: TreeRequest, message: string): TreeRequest {
  const slot = request.name ? 'name' : 'names';
  const name = request[slot];
  if (!name) return request;
  const isQuestion = formOf(plain(name)) === 'question';
  const marked = name + (isQuestion ? '?' : '.');
  const needsMark = isQuestion || ABBREVIATION.test(name);
  return needsMark && message.trim().endsWith(marked) ? { ...request, [slot]: marked } : request;
}

function treeRoute(reading: Reading | undefined): Route {
  return reading ? { kind: 'requests', requests: [reading.request] } : { kind: 'ask' };
}

/** The message as a matter for the web, with the user's words unchanged. */
export function routeToWeb(message: string, { workflows }: RouteContext): Route {
  const { text, parent } = splitDestination(message.trim());
  const workflow = workflowFor(withoutSlips(tidy(text.slice(0, LONGEST_WEIGHED))), workflows);
  return { kind: 'workflow', workflow: workflow?.id ?? '', text, parent, guessed: true };
}

/** The message as a matter for the open plan. */
export function routeToTree(message: string, { tree, selection, views }: RouteContext): Route {
  const text = tidy(message.slice(0, LONGEST_READ));
  return treeRoute(readRequest(text, tree, new NodeFinder(tree, selection), views));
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

  const { tree, selection } = context;
  const finder = new NodeFinder(tree, selection);
  const text = tidy(message);
  const destination = splitDestination(text);
  const named = namedWorkflow(destination.text, finder, context.workflows);
  if (named) return { kind: 'workflow', ...named, parent: destination.parent };

  if (plainlyAsksForResearch(text, tree))
    return titledCommand(text, context) ?? routeToWeb(message, context);

  const orders = readOrders(text, context, finder);
  if (orders) return { kind: 'requests', requests: orders };
  const reading = readAllowingSlips(text, context, finder);
  if (reading && isDecisive(reading)) {
    return { kind: 'requests', requests: [withClosingMark(reading.request, message)] };
  }
  const titled = titledCommand(text, context);
  if (titled) return titled;
  if (finder.find(text).fit === 'exact') return treeRoute({ request: goTo(text), weight: 0 });

  const web = routeToWeb(message, context);
  if (workflowOf(web, context)?.isNeverAboutThePlan) return web;
  // "…, add it to my list" ends an edit; "… and add it under Procurement" ends a search.
  const homes = destination.parent ? finder.find(destination.parent).nodes : [];
  const namesBranch = homes.some(({ parent }) => parent !== null);
  const filesFindings = namesBranch || soundsLikeResearch(destination.text);
  const weighed = (filesFindings ? destination.text : text).slice(0, LONGEST_WEIGHED);
  const side = sideOf(weighed, reading, finder);
  if (side === 'research' || (side === 'ambiguous' && namesBranch)) return web;
  return side === 'tree' ? treeRoute(reading) : { kind: 'unsure' };
}

const goTo = (node: string): TreeRequest => ({ action: 'go', node });

function readAllowingSlips(
  text: string,
  { tree, views }: RouteContext,
  finder: NodeFinder,
): Reading | undefined {
  const reading = readRequest(text, tree, finder, views);
  const corrected = withoutSlips(text);
  if (corrected === text || isDecisive(reading)) return reading;
  const second = readRequest(corrected, tree, finder, views);
  return isDecisive(second) ? second : reading;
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
