import defer * as fuse from 'fuse.js';
import { OPTIONAL_MARKS } from '../text/fold';
import { singular } from '../text/stem';
import { fieldOf, type NodeId, type TreeNode } from '../tree/node';
import { changedId, type Patch } from '../tree/patch';
import { rootOf, type Tree, type TreeReader } from '../tree/tree';
import { isWithin } from '../tree/walk';
import { namesOf } from './name-list';
import { anyOf, NODE_NOUN } from './wording/phrase';
import { foldInPlace, plain, unquote, wordsOf } from './wording/words';

export interface NodeMatch {
  /** "selection" is a word such as "this"; "loose" is a part of a name, or a misspelling. */
  readonly fit: 'exact' | 'selection' | 'loose' | 'none';
  readonly nodes: readonly TreeNode[];
  /** The word was "it" or the like, and not "the selection". */
  readonly isFocus?: boolean;
  /** The word points at some of the nodes, and is the name of the others. */
  readonly isPronoun?: boolean;
}

interface Mention {
  /** As plain text. */
  readonly words: string;
  /** Absent for an owner. */
  readonly node?: TreeNode;
}

/** These read the tree before any order, so the finders of one message share them. */
interface Shared {
  readonly scans: Map<string, TreeNode[]>;
  readonly mentions: { text: string; found: Mention[] }[];
  /** How many names have been looked at, all searches together. */
  visited: number;
}

const THE_FOCUS = new RegExp(
  `^${anyOf(`it, they, (them|both)( both| all)?, (both|all) of them, (this|that|these|those)( ones?| ${NODE_NOUN})?,
    esto, ceci, ca, dies, das, isto, questo, dit, это, これ, 这个, 이것, هذا, इसे`)}$`,
);
const THE_SELECTION = new RegExp(
  `^(here|(the |my )?(selection|(selected|current)( ones?| ${NODE_NOUN})?))$`,
);
const THE_ROOT = new RegExp(
  `^${anyOf(`all, everything, it all, all (the |my )?${NODE_NOUN}, (the )?(root|top)( level| node)?,
    (the |my |our |this )?(whole |entire )?(plan|tree|project|outline|list|to[- ]?do list),
    todo, tout, alles, tudo, tutto, все, すべて, 全部, 전체, الكل, सब`)}$`,
);
const ARTICLE = new RegExp(
  `^(?:${anyOf('the, my, our, el, la, los, las, le, les, der, die, das, den, o, il, de, het')} |l')`,
);
const FOREIGN_NOUN = anyOf(
  'nodo, tarea, tache, noeud, knoten, aufgabe, tarefa, taak, узел, задачу',
);
const NOUN_BEFORE = new RegExp(`^(?:${NODE_NOUN}|${FOREIGN_NOUN}) (?:called |named )?`);
const NOUN_AFTER = new RegExp(` (?:${NODE_NOUN}|list|line|category|group|option)$`);
/** What ends the label in "Phase 2: Build". */
const LABEL_END = /:| [-–—(]/;

const PLACE_JOINT = / (?:in|under|for) /i;
const PATH_JOINT = /['’]s |[\s>›/()]+/;
/** In words. */
const LONGEST_PATH = 6;

const ACCENTED =
  '\\u00c0-\\u024f\\u0386-\\u0390\\u03ac-\\u03b0\\u03c2\\u03ca-\\u03ce\\u1e00-\\u1effёйїўأإآؤئ';
const NUMBERED_LABEL = /^\S+ \d+(?=:)/;
const NEEDS_FOLDING = /[^\w -]/;
const OPENING = 3;
/** Past this, one message would stall the page. */
const MOST_VISITED = 6_000_000;
/** Testing a name against patterns takes as long as this many plain visits. */
const PATTERN_COST = 5;
const LONGEST_NAME = 500;
const MOST_CANDIDATES = 300;
const MISSPELLING = 0.26;
const SHORTEST_MENTION = 4;

const keyOf = (text: string): string => wordsOf(text).join(' ');
const numbersOf = (text: string): string => text.match(/\d+/g)?.join() ?? '';

/** Matches folded text in a name that is not folded, since folding every name would be slow. */
function sourceFor(text: string): string {
  const source = (letter: string): string => `[${letter}${ACCENTED}](?:${OPTIONAL_MARKS.source})*`;
  // These pairs may stand for one letter, as in "Straße".
  return text.replace(/ss|ae|oe|./gu, (letters) =>
    /^[a-z]{2}$/.test(letters)
      ? `(?:${[...letters].map(source).join('')}|[${ACCENTED}])`
      : source(letters),
  );
}

const isNumber = (word: string): boolean => /^\d+$/.test(word);

function testFor(stem: string): RegExp {
  return new RegExp(isNumber(stem) ? `(?<!\\d)${stem}(?!\\d)` : sourceFor(stem), 'iu');
}

/** The words as typed, then without "the", then without a noun such as "task". */
function variantsOf(words: string): string[] {
  const bare = foldInPlace(words).replace(ARTICLE, '');
  const variants = [
    foldInPlace(words),
    bare,
    bare.replace(NOUN_AFTER, ''),
    bare.replace(NOUN_BEFORE, ''),
  ];
  return [...new Set(variants.map(keyOf))].filter(Boolean);
}

/** Finds the nodes that the words of one message name. */
export class NodeFinder {
  readonly #tree: Tree;
  readonly #selection: readonly NodeId[];
  readonly #focus: readonly NodeId[];
  readonly #known = new Map<string, NodeMatch>();
  #shared: Shared = { scans: new Map(), mentions: [], visited: 0 };
  /** The tree after the message's earlier orders, and the nodes that those changed. */
  #now: TreeReader;
  #changed: ReadonlySet<NodeId> = new Set();

  constructor(tree: Tree, selection: readonly NodeId[], focus: readonly NodeId[] = selection) {
    this.#tree = tree;
    this.#now = tree;
    this.#selection = selection;
    this.#focus = focus;
  }

  /** A finder for the next order, in the tree as a patch would leave it. */
  after(now: TreeReader, patch: Pick<Patch, 'changes'>, focus: readonly NodeId[]): NodeFinder {
    const next = new NodeFinder(this.#tree, this.#selection, focus);
    next.#shared = this.#shared;
    next.#now = now;
    next.#changed = new Set([...this.#changed, ...patch.changes.map(changedId)]);
    return next;
  }

  /** It has given up searching, so what it did not find may well be there. */
  get isSpent(): boolean {
    return this.#shared.visited > MOST_VISITED;
  }

  find(words: string): NodeMatch {
    const match = this.#known.get(words) ?? this.#search(words);
    this.#known.set(words, match);
    return match;
  }

  /** What an order that names no node is about. */
  focused(): NodeMatch {
    const nodes = this.#focus.flatMap((id) => this.#now.get(id) ?? []);
    return { fit: 'selection', nodes, isFocus: true };
  }

  /** The nodes that have this word in their name, in the singular or the plural. */
  withWord(word: string): TreeNode[] {
    const key = keyOf(word);
    if (key.length < SHORTEST_MENTION) return [];
    return this.#holding(key).filter(
      ({ name, parent }) => parent !== null && wordsOf(name).map(singular).includes(singular(key)),
    );
  }

  /** The nodes and owners whose name stands whole in plain text, longest name first. */
  mentionsIn(text: string): Mention[] {
    const spaced = ` ${text.replaceAll("'s ", ' ')} `;
    const wider = this.#shared.mentions.find((known) => known.text.includes(spaced));
    if (wider) return wider.found.filter(({ words }) => spaced.includes(` ${words} `));
    const found = new Map<string, Mention>();
    const consider = (name: string, node?: TreeNode): void => {
      // Folding every name would be slow, and most part from the message at their first letters.
      const opening = name.slice(0, OPENING).toLowerCase();
      if (!spaced.includes(opening) && !NEEDS_FOLDING.test(opening)) return;
      const words = NEEDS_FOLDING.test(name) ? plain(name) : name.toLowerCase();
      if (words !== '' && spaced.includes(words) && spaced.includes(` ${words} `)) {
        found.set(words, { words, node });
      }
    };
    for (const node of namesOf(this.#tree).perhapsIn(spaced)) {
      const { name, parent } = node;
      if (parent !== null && name.length >= SHORTEST_MENTION) consider(name, node);
      const label = name.includes(':') && NUMBERED_LABEL.exec(name)?.[0];
      if (label) consider(label, node);
      const owner = fieldOf(node, 'pmAssignee');
      if (typeof owner === 'string') consider(owner);
    }
    const sorted = [...found.values()].sort((a, b) => b.words.length - a.words.length);
    this.#shared.mentions.push({ text: spaced, found: sorted });
    return sorted;
  }

  /** Scanned nodes as they are now, with any that have changed and might fit too. */
  #current(scanned: TreeNode[]): TreeNode[] {
    if (this.#changed.size === 0) return scanned;
    const changed = [...this.#changed].flatMap((id) => this.#now.get(id) ?? []);
    return scanned.filter(({ id }) => !this.#changed.has(id)).concat(changed);
  }

  #search(typed: string): NodeMatch {
    const pointed = this.#pointedAt(foldInPlace(typed));
    if (pointed) return this.#orNamesake(typed, pointed);
    if (typed.length > LONGEST_NAME) return { fit: 'none', nodes: [] };
    const words = unquote(typed);
    const variants = variantsOf(words);
    const holders = variants.map((variant) => this.#holding(variant));
    for (const [index, variant] of variants.entries()) {
      const nodes = exactAmong(holders[index] ?? [], variant, words);
      if (nodes.length > 0) return { fit: 'exact', nodes };
    }
    const placed = this.#placed(words);
    if (placed.length > 0) return { fit: 'exact', nodes: placed };
    // "a transformer" is any transformer, not the one in the plan.
    if (/^an? /i.test(words)) return { fit: 'none', nodes: [] };
    const nodes = holders.find((found) => found.length > 0) ?? this.#misspelled(variants.at(-1));
    return { fit: nodes.length > 0 ? 'loose' : 'none', nodes };
  }

  #pointedAt(words: string): NodeMatch | undefined {
    if (THE_FOCUS.test(words)) return this.focused();
    if (THE_ROOT.test(words)) return { fit: 'exact', nodes: [rootOf(this.#now)] };
    if (!THE_SELECTION.test(words)) return undefined;
    return { fit: 'selection', nodes: this.#selection.flatMap((id) => this.#now.get(id) ?? []) };
  }

  /** A node may be called "IT" or "All". Its very spelling means it, and any other may. */
  #orNamesake(typed: string, pointed: NodeMatch): NodeMatch {
    const namesakes = this.#called(typed);
    const spelled = namesakes.filter(({ name }) => name === typed);
    if (spelled.length > 0) return { fit: 'exact', nodes: spelled };
    const others = namesakes.filter((node) => !pointed.nodes.some(({ id }) => id === node.id));
    if (others.length === 0) return pointed;
    if (pointed.nodes.length === 0) return { fit: 'loose', nodes: others };
    return { fit: 'exact', nodes: [...pointed.nodes, ...others], isPronoun: true };
  }

  #called(typed: string): TreeNode[] {
    const words = foldInPlace(typed);
    const pattern = (): RegExp => new RegExp(`^${sourceFor(keyOf(words))}$`, 'iu');
    const nodes = this.#current(namesOf(this.#tree).called(words, pattern));
    return nodes.filter(({ name, parent }) => parent !== null && foldInPlace(name) === words);
  }

  /** "Testing in Phase 1" and "furniture delivery" tell a node from its namesakes. */
  #placed(words: string): TreeNode[] {
    const parts = words.split(PLACE_JOINT);
    const [name = '', place = ''] = parts;
    if (parts.length === 2) return this.#within(name, place);
    const each = words.replace(/^the /i, '').split(PATH_JOINT).filter(Boolean);
    if (each.length < 2 || each.length > LONGEST_PATH) return [];
    const mentioned = this.mentionsIn(plain(words)).map((mention) => mention.words);
    return each.slice(1).flatMap((_, at) => {
      const [first, second] = [each.slice(0, at + 1).join(' '), each.slice(at + 1).join(' ')];
      if (mentioned.includes(plain(second))) {
        const nodes = this.#within(second, first);
        if (nodes.length > 0) return nodes;
      }
      return mentioned.includes(plain(first)) ? this.#within(first, second) : [];
    });
  }

  #within(name: string, place: string): TreeNode[] {
    const { fit, nodes, isPronoun } = this.find(name);
    if (fit !== 'exact' || nodes.length < 2 || isPronoun) return [];
    const match = this.find(place);
    const homes = match.fit === 'exact' && !match.isPronoun ? match.nodes : this.#called(place);
    return nodes.filter(({ id }) => homes.some((home) => isWithin(this.#now, id, home.id)));
  }

  /** The nodes whose name holds every word, shortest name first. */
  #holding(variant: string): TreeNode[] {
    const stems = variant.split(' ').map((word) => singular(word).replace(/(...)y$/, '$1'));
    const candidates = this.#current(this.#candidatesFor(stems));
    const tests = candidates.length > 0 ? stems.map(testFor) : [];
    this.#shared.visited += candidates.length * PATTERN_COST;
    return candidates
      .filter(({ name }) => tests.every((test) => test.test(name)))
      .sort((a, b) => a.name.length - b.name.length)
      .slice(0, MOST_CANDIDATES)
      .filter(({ name }) => stems.every((stem) => startsAWord(name, stem)));
  }

  #names(): ReturnType<typeof namesOf> | undefined {
    if (this.isSpent) return undefined;
    this.#shared.visited += this.#tree.size;
    return namesOf(this.#tree);
  }

  /** The nodes that hold one of the stems. The readings of a message share words, and so a scan. */
  #candidatesFor(stems: readonly string[]): TreeNode[] {
    const { scans } = this.#shared;
    const longest = stems.reduce((a, b) => (b.length > a.length ? b : a));
    const known = stems.flatMap((each) => (scans.has(each) ? [scans.get(each) ?? []] : []));
    const [fewest] = known.sort((a, b) => a.length - b.length);
    if (fewest && fewest.length <= MOST_CANDIDATES) return fewest;
    const unscanned = stems.filter((each) => !scans.has(each));
    // A long number is rarer than any word, and a short one commoner.
    const stem =
      unscanned.find((each) => /^\d{3,}$/.test(each)) ?? (fewest ? unscanned[0] : longest);
    const found = stem && this.#names()?.holding(stem, () => testFor(stem));
    if (!found) return this.isSpent ? [] : (fewest ?? []);
    scans.set(stem, found);
    return this.#candidatesFor(stems);
  }

  #misspelled(variant = ''): TreeNode[] {
    if (variant.length < SHORTEST_MENTION) return [];
    const sharesAnEnd = (start: string, end: string): RegExp =>
      new RegExp(`^${sourceFor(start)}|${sourceFor(end)}$`, 'iu');
    const numbers = numbersOf(variant);
    const candidates: TreeNode[] = [];
    for (const node of this.#names()?.resembling(variant, sharesAnEnd) ?? []) {
      if (numbersOf(node.name) === numbers && candidates.push(node) === MOST_CANDIDATES) break;
    }
    if (candidates.length === 0) return [];
    const options = { keys: ['name'], threshold: MISSPELLING, ignoreDiacritics: true };
    const found = new fuse.default(candidates, options).search(variant);
    return found.flatMap(({ item }) => this.#now.get(item.id) ?? []);
  }
}

function startsAWord(name: string, stem: string): boolean {
  const isSpacedScript = /^[a-zа-я]/.test(stem);
  return ` ${keyOf(name)}`.includes(isSpacedScript ? ` ${stem}` : stem);
}

/** The very spelling comes first, then the same words, then a numbered label such as "Phase 2:". */
function exactAmong(nodes: readonly TreeNode[], variant: string, typed: string): TreeNode[] {
  const same = nodes.filter(({ name }) => keyOf(name) === variant);
  const verbatim = same.filter(({ name }) => foldInPlace(name) === foldInPlace(typed));
  if (verbatim.length > 0) return verbatim;
  if (same.length > 0 || numbersOf(variant) === '') return same;
  return nodes.filter(({ name }) => keyOf(name.split(LABEL_END)[0] ?? '') === variant);
}
