import type { NodeId, TreeNode } from '../../tree/node';
import { projectOf, type TreeReader } from '../../tree/tree';
import { branchOf, isWithin } from '../../tree/walk';
import type { NodeFinder, NodeMatch } from '../node-finder';
import { named, SELECT_FIRST, whichNode } from '../replies/reply';
import type { NodeSlot, Picks, TreeRequest } from '../requests/request';
import { splitList } from '../wording/list';
import { unquote } from '../wording/words';
import type { Foresight } from './foresight';
import { type Fence, signsOfStructure } from './free-text';
import type { Setting } from './values';

/** What "it" stands for. */
export interface Focus {
  readonly nodes: readonly NodeId[];
  /** Stays "it" as a destination, in "add Tables to it" and then "add Chairs to it". */
  readonly holder?: NodeId;
  /** The conversation set it, and not the selection. */
  readonly isSpoken?: boolean;
  /** Something was said since that "it" may mean too. */
  readonly isUnsure?: boolean;
}

/** The plan as an order finds it, after the earlier orders of its message. */
export interface Stage extends Foresight {
  readonly tree: TreeReader;
  readonly finder: NodeFinder;
  readonly focus: Focus;
  /** Where a new node goes when no parent is named. */
  readonly home: NodeId;
  readonly today: string;
}

export const settingOf = ({ tree, today }: Pick<Stage, 'tree' | 'today'>): Setting => ({
  ...projectOf(tree),
  today,
});

/** A reason to show a reading before acting on it. */
export interface Doubt {
  readonly kind: 'node' | 'wording' | 'loss';
  /** The reading with the least weight of doubt is the likeliest. */
  readonly weight: number;
  readonly text: string;
}

/** Ends the reading of an order that cannot be carried out. It is no `Error`, which is slow to make. */
export class Refusal {
  readonly text: string;
  /** The plan lacks what the order names, so the words may be something else altogether. */
  readonly isUnknown: boolean;
  readonly choices: readonly { label: string; picked: TreeRequest['picked'] }[];

  constructor(text: string, isUnknown = false, choices: Refusal['choices'] = []) {
    this.text = text;
    this.isUnknown = isUnknown;
    this.choices = choices;
  }
}

export const UNSURE = 'I am not sure that I read that right.';

/** One order while it is read: finds its nodes, and collects the doubts about it. */
export class Turn {
  readonly request: TreeRequest;
  readonly stage: Stage;
  readonly setting: Setting;
  readonly doubts: Doubt[] = [];
  /** Sentences for the reply, such as how a date was read. */
  readonly remarks: string[] = [];
  /** What the whole plan comes to after this order, which another order may make false. */
  outcome?: string;
  /** The first name that fits several nodes. Reading goes on with the first of them. */
  question?: Refusal;
  holder?: NodeId;

  constructor(request: TreeRequest, stage: Stage) {
    this.request = request;
    this.stage = stage;
    this.setting = settingOf(stage);
    if (request.isGuess) this.doubt();
  }

  doubt(text: string = UNSURE, weight = 1.5, kind: Doubt['kind'] = 'wording'): void {
    this.doubts.push({ kind, weight, text });
  }

  /** The user's answer to a question. Until there is one, reading goes on with the last option. */
  ask<Key extends keyof Picks>(
    key: Key,
    text: string,
    options: readonly { answer: Picks[Key]; label: string }[],
    weight = 1,
  ): Picks[Key] {
    const picks: Partial<Picks> = this.request.picked ?? {};
    const given = picks[key];
    if (given) return given;
    const choices = options.map(({ answer, label }) => ({ label, picked: { [key]: answer } }));
    this.question ??= new Refusal(text, false, choices);
    this.doubt(text, weight, 'node');
    return options.at(-1)?.answer as Picks[Key];
  }

  /** Whether an amount is for one unit or for all. */
  basis(text: string, one: string, all: string): Picks['basis'] {
    return this.ask('basis', text, [
      { answer: 'one', label: one },
      { answer: 'all', label: all },
    ]);
  }

  /** Free text for a name or a value, doubted if any of it could be something else. */
  freeText(text: string, fence: Fence): string {
    const signs = signsOfStructure(text, fence, this.stage.finder, this.setting);
    if (signs > 0) this.doubt(`I am not sure that all of “${text}” is a name.`, 2 + signs);
    return unquote(text);
  }

  /** The nodes that the order is about: those it names, or else "it". */
  subjects(within?: TreeNode): readonly [TreeNode, ...TreeNode[]] {
    const found = this.#resolve('node', this.request.node ?? '', within);
    const { tree } = this.stage;
    const meansAll =
      ['set', 'clear', 'note'].includes(this.request.action) &&
      /\b(?:all|everything)\b/i.test(this.request.node ?? '');
    if (meansAll && found[0]?.parent === null) {
      this.doubt('That would change every node in the plan.', 1, 'node');
      const [top, ...below] = branchOf(tree, tree.rootId).slice(1);
      if (top) return [top, ...below];
    }
    const [first, ...rest] = this.request.contents
      ? found.flatMap(({ children }) => children.flatMap((id) => tree.get(id) ?? []))
      : found;
    if (!first) throw new Refusal(`There is nothing under ${named(found)}.`);
    return [first, ...rest];
  }

  /** The nodes in the order's other slot, such as those to wait for. */
  others(): readonly TreeNode[] {
    const { parent } = this.request;
    return parent === undefined ? [] : this.#resolve('parent', parent);
  }

  parent(): TreeNode | undefined {
    const nodes = this.others();
    if (nodes.length > 1) this.doubt(`That names ${named(nodes)}, and I can use only one.`, 3);
    return nodes.at(-1);
  }

  #resolve(slot: NodeSlot, words: string, within?: TreeNode): readonly TreeNode[] {
    const { tree } = this.stage;
    const pickedId = this.request.picked?.[slot];
    if (pickedId !== undefined) {
      const picked = tree.get(pickedId);
      if (!picked) throw new Refusal('That node is no longer in the plan.');
      return [picked];
    }
    const match = this.#isPronoun(slot, words)
      ? this.#match('', within)
      : this.#match(words, within);
    if (match.fit === 'selection') return this.#pointedAt(slot, words, match);
    const parts = match.fit === 'exact' ? [] : splitList(words);
    const matches = parts.length > 1 ? parts.map((part) => this.#match(part, within)) : [];
    if (matches.length > 0 && matches.every(({ nodes }) => nodes.length === 1)) {
      return [...new Set(matches.flatMap((each, at) => this.#only(parts[at] ?? '', each)))];
    }
    if (match.nodes.length === 1) return this.#only(words, match);

    const { text, options } = whichNode(words, match, tree);
    if (options.length === 0) throw new Refusal(text, true);
    const choices = options.map(({ label, id }) => ({ label, picked: { [slot]: id } }));
    this.question ??= new Refusal(text, false, choices);
    this.doubt(text, 1, 'node');
    return match.nodes.slice(0, 1);
  }

  /** Whether "it" cannot be offered as a node called "IT": other words came first, or it would stand alone. */
  #isPronoun(slot: NodeSlot, words: string): boolean {
    const { nodes, isUnsure } = this.stage.focus;
    return words === 'it' && (isUnsure === true || (slot === 'node' && nodes.length === 0));
  }

  #only(words: string, { fit, nodes }: NodeMatch): readonly TreeNode[] {
    if (fit === 'loose') {
      this.doubt(`No node is called exactly “${unquote(words)}”. Did you mean this?`, 1, 'node');
    }
    return nodes;
  }

  #pointedAt(slot: NodeSlot, words: string, { nodes, isFocus }: NodeMatch): readonly TreeNode[] {
    const { focus, tree } = this.stage;
    const holder = slot === 'parent' && isFocus ? tree.get(focus.holder ?? '') : undefined;
    const meant = holder ? [holder] : nodes;
    if (meant.length === 0) {
      const isGone = isFocus && focus.nodes.length > 0;
      throw new Refusal(isGone ? 'That node is no longer in the plan.' : SELECT_FIRST.text);
    }
    if (slot === 'parent') this.holder = meant.at(-1)?.id;
    if (!isFocus) return meant;
    const isPlural = /^(?:the[ym]|these|those|both)\b/i.test(words);
    const disagrees = focus.isSpoken && isPlural !== meant.length > 1;
    if (!focus.isUnsure && !disagrees) return meant;
    this.doubt('I am not sure which node you mean.', 1, 'node');
    return focus.isUnsure && !isPlural ? meant.slice(0, 1) : meant;
  }

  #match(words: string, within?: TreeNode): NodeMatch {
    const { finder } = this.stage;
    const match = words ? finder.find(words) : finder.focused();
    if (!within) return match;
    const nodes = match.nodes.filter(({ id }) => isWithin(this.stage.tree, id, within.id));
    return { ...match, fit: nodes.length > 0 ? match.fit : 'none', nodes };
  }
}
