import { getOwn } from '../common/records';
import type { Steps } from '../common/steps';
import { escapeForRegExp } from '../common/text';
import type { NodeId, TreeNode } from '../tree/node';
import { nodeAt, rootOf, type TreeReader } from '../tree/tree';
import { isWithin, pathTo } from '../tree/walk';
import { plainName } from './match/profile';
import { isOneSubject, mentions, qualifiersOf, subjectOf } from './match/subject';
import { type GroupFinder, isAbout, type Need, type Whereabouts } from './needs';
import type { Kinship, Preview } from './preview-types';
import { type Choices, GROUP_KEY, type Proposal, type Suggestion } from './proposal';
import { isNoOption, outsideGroups } from './roles';
import { priceOf } from './same-thing';

/** Where a proposal's top suggestions go. */
export interface Landing extends Pick<Preview, 'destination' | 'asAlternatives'> {
  /** The group of the proposal's options, or of the one need that it suggests. */
  readonly group: Kinship<TreeNode>;
  /** What a new group is called. */
  readonly groupName: string;
  /** Where the suggestions go that are no options. `null` is a phase yet to be made. */
  readonly beside: NodeId | null;
  /** What the add-ons among them are for, unless their place says so. */
  readonly item?: string;
  readonly where: Whereabouts;
}

/** The root is at depth 0 and phases at 1. */
export const isBelowPhases = (tree: TreeReader, id: NodeId): boolean => pathTo(tree, id).length > 2;

/** A group of options that research suggests. A file's groups are nodes like any other. */
export const isNeed = ({ alternatives, distinct }: Suggestion): boolean =>
  alternatives !== undefined && !distinct;

/** The node, or else the fallback phase, which has no id while it is missing. */
export function destinationFor(
  tree: TreeReader,
  proposal: Proposal,
  id: NodeId | null,
): Landing['destination'] {
  const name = proposal.fallbackName ?? 'Research Findings';
  const written = new RegExp(`^\\s*${escapeForRegExp(name.trim())}\\s*$`, 'i');
  const isFallback = (phase: NodeId): boolean => written.test(nodeAt(tree, phase).name);
  const node = tree.get(id ?? '') ?? tree.get(rootOf(tree).children.find(isFallback) ?? '');
  return node ? { id: node.id, name: node.name } : { id: null, name };
}

/** Phases need no fallback phase: they belong under the root. */
export function askedDestination(
  tree: TreeReader,
  proposal: Proposal,
  choices: Choices,
): NodeId | null {
  const asked = choices.destination === undefined ? proposal.destination : choices.destination;
  return asked === null && proposal.suggestions[0]?.heading ? tree.rootId : asked;
}

/** The suggestion that is all of a proposal, and holds its options. */
export function soleNeedOf({ suggestions }: Proposal): Suggestion | undefined {
  const [first] = suggestions;
  return first && suggestions.length === 1 && isNeed(first) ? first : undefined;
}

function needOf(proposal: Proposal): Need {
  const { suggestions, options, question, destination } = proposal;
  const sole = soleNeedOf(proposal);
  if (sole) return { name: sole.name, question, options: sole.children ?? [] };
  return {
    name: options?.groupName ?? '',
    question,
    options: suggestions.filter((one) => one.target === undefined && !isNoOption(one)),
    subject: suggestions.find(({ target }) => target === destination)?.target,
  };
}

/** The nearest branch above that is no group of options. `null` in place of the root. */
function branchAround(tree: TreeReader, { id }: TreeNode): NodeId | null {
  const above = pathTo(tree, id).slice(1, -1);
  return above.findLast((node) => !node.alternatives)?.id ?? null;
}

function whereaboutsOf(tree: TreeReader, proposal: Proposal, choices: Choices): Whereabouts {
  const fallbackId = destinationFor(tree, proposal, null).id;
  const asked = askedDestination(tree, proposal, choices);
  const isAsked = choices.destination !== undefined || Boolean(proposal.isDestinationNamed);
  // Older shopping runs aimed their need at the selected row.
  const isBinding = isAsked || soleNeedOf(proposal)?.target !== undefined;
  const isPlaceless = !isBinding && (asked === null || asked === fallbackId);
  const place = isPlaceless ? undefined : tree.get(asked ?? fallbackId ?? '');
  return { place: place ?? null, isBinding, fallbackId };
}

/** Findings that nobody called options are never taken for them by their words alone. */
function isOptionsToo(need: Need, { match }: Kinship<TreeNode>, { place }: Whereabouts): boolean {
  if (!match?.alternatives) return false;
  if (need.name || match !== place) return true;
  return need.subject === undefined && isOneSubject(need.question ?? '', match.name);
}

/** A branch that the question names is its destination, unless the user gave a closer one. */
function withNamedBranch(tree: TreeReader, groups: GroupFinder, proposal: Proposal): Proposal {
  const { question, destination, isDestinationNamed, suggestions } = proposal;
  if (!question || isDestinationNamed || suggestions.some(({ target }) => target)) return proposal;
  const hasNeed = needOf(proposal).name !== '';
  const branch = groups.branchNamedIn(question, hasNeed && destination === null);
  if (!branch) return proposal;
  const selected = destination ?? tree.rootId;
  if (!tree.get(selected) || isWithin(tree, selected, branch.id)) return proposal;
  const isMoved = hasNeed || isWithin(tree, branch.id, selected);
  // A word that only happens to be a branch's name does not part a need from its group.
  const isBinding = qualifiersOf(question).length > 0;
  return isMoved
    ? { ...proposal, destination: branch.id, isDestinationNamed: isBinding }
    : proposal;
}

/** The need, by its name in the plan, or the selected group that the question speaks of. */
function itemOf(need: Need, group: TreeNode | undefined, { place }: Whereabouts): string {
  if (group) return subjectOf(group.name).length > 0 ? group.name : '';
  if (need.name || !place?.alternatives) return need.name;
  const { question = '' } = need;
  const isMeant = /\b(this|these|it)\b/i.test(question) || mentions(question, place.name);
  return isMeant || isAbout(place, need) ? place.name : '';
}

export function* landingFor(
  tree: TreeReader,
  groups: GroupFinder,
  offered: Proposal,
  choices: Choices,
): Steps<Landing> {
  const proposal =
    choices.destination === undefined ? withNamedBranch(tree, groups, offered) : offered;
  const where = whereaboutsOf(tree, proposal, choices);
  const [need, sole] = [needOf(proposal), soleNeedOf(proposal)];
  const isResearch = proposal.researched !== undefined;
  const isFlat = need.options.every(({ children, heading }) => !heading && !children?.[0]?.heading);
  const mayBeOptions = need.name !== '' || (isResearch && isFlat && need.options.length > 0);
  const settled = getOwn(choices.sameAs, sole?.key ?? GROUP_KEY);
  const found = mayBeOptions ? yield* groups.find(need, where, settled) : {};
  const hasGroup = isOptionsToo(need, { match: found.match ?? found.apart }, where);
  const priced = need.options.filter(priceOf);
  // A single option competes with what the plan has for its need.
  const hasRival = found.match ?? (found.possibly !== where.place ? found.possibly : undefined);
  const competes = priced.length >= 2 || (hasRival !== undefined && priced[0]?.role === 'option');
  const arePricedOptions = need.name !== '' && competes;
  const isWanted = choices.asAlternatives ?? (hasGroup || arePricedOptions);
  const asAlternatives = !sole && (need.name !== '' || hasGroup) && isWanted;
  const group = sole || asAlternatives ? found : {};

  // A row that merely was selected takes no options for something else, and a group nothing else.
  const { place } = where;
  const isAsked = choices.destination !== undefined || proposal.isDestinationNamed;
  const isPricedRow = place?.children.length === 0 && priceOf(place) !== undefined;
  const isSpared = place?.alternatives
    ? isResearch || sole || asAlternatives
    : isPricedRow && (sole || asAlternatives) && need.subject === undefined;
  const isSteppedOver = place && isSpared && !isAsked && group.match !== place;
  const id = isSteppedOver ? branchAround(tree, place) : askedDestination(tree, proposal, choices);
  const destination = destinationFor(tree, proposal, id ?? where.fallbackId ?? null);
  const name = need.name || (found.apart?.name ?? '');
  const groupName = name && plainName(name) !== plainName(destination.name) ? name : 'Options';
  const around = (asAlternatives && group.match?.parent) || destination.id;
  const beside = around && outsideGroups(tree, around);
  const item = itemOf(need, found.match, where);
  const isInItem = mentions(tree.get(beside ?? '')?.name ?? '', item) || beside === found.match?.id;
  return {
    destination,
    asAlternatives,
    group,
    groupName,
    beside,
    where,
    ...(!isInItem && { item }),
  };
}
