// Beside a plan that has rows, most messages are about it. A search needs a reason of its own.

import { WEEKDAY_NAMES } from '../../text/calendar';
import { singular } from '../../text/stem';
import { fieldOf } from '../../tree/node';
import { projectOf, type Tree } from '../../tree/tree';
import { findField } from '../field-finder';
import type { NodeFinder } from '../node-finder';
import { anyOf, anywhere, atStart } from '../wording/phrase';
import { withoutSlips } from '../wording/tidy';
import { plain, wordsOf } from '../wording/words';
import { NAMES_THE_WEB, WEB_CUES, weigh } from './cues';
import { formOf, opensByAsking } from './form';
import { hintedAt } from './subject';
import { baseForm, GLUE, PLAN_WORDS } from './vocabulary';

/** A misspelling is looked for among this many rows, so that a large plan does not stall. */
const MOST_ROWS_READ = 2000;
const LONGEST_COURTESY = 40;
const SHORTEST_WORD = 3;
const SHORTEST_MISSPELLED = 6;
/** From this many words, a phrase may hold a clause, as a quiz question does. */
const LONG_PHRASE = 8;
/** News, travel, or asking for information. */
const WORLDLY = 4;

const HOW_MUCH = atStart("(how much('s)?|(what('?s| is) )?(the )?(total|sum))");
const ARITHMETIC =
  /^(?:plus|minus|times|except|excl|excluding|apart|rest|(?:al)?together|combined|difference|between)$/;
/** With more words, as in "when do I need a permit in Ontario", it has a subject of its own. */
const OUR_WHEN = /^(?:by )?(?:when|how soon)(?:'\w+| \S+) (?:i|we)(?: \S+){1,2}$/;
const PROPOSAL = anywhere("let'?s|let us");
const OPEN_QUESTION = atStart("(\\S+ )?((who|what|when|where|why|how)('?s)?|which)");
/** These open as a question or a request does, but are orders: "do the handover on Friday". */
const NO_QUESTION = atStart(
  '((do|have) (the|an?|it|that)|(tell|give|get) (?!(me|us|about|an?|some) )\\S+)',
);
const ENDS_BY_POINTING = anywhere('(after|for|of|about|with|all) (that|this)$');
const INNER_QUESTION = anywhere('((is|are) there|(do|can|should) i)');
const SEARCH_VERB = atStart(
  '(find|search|compare|recommend|suggest|explain|define|look for|(update|brief) me|make a comparison)',
);
const SHOPPING = atStart(
  anyOf(`(i am |i'?m |we are |we're )?(lo+king|searching|shopping)(?! (good|at|like)), buy, purchase, order, shop, locate,
    (i am|i'?m) (interested in|trying to find), (i|we) (need|want) an?,
    i( would|'?d)? (need|want|like|wish)(?! (it|that|this|them|the|you|him|her|how|what)\\b| to (?!find|buy|get|order|look))`),
);
const CONVERSATION = anywhere(
  anyOf(`(i|we|you|he|she|they|it)('\\w+)?, im, ive, u, me, him, her, them, my, our, your, their, its,
    thanks?, thx, ^happy, ^merry, cheers, sorry, please, hello, bye, yes, no, not, \\w+n't, dont, cant, wont,
    today, tomorrow, yesterday, tonight, ${WEEKDAY_NAMES.join(', ')}`),
);
const OURSELVES = anywhere("we('\\w+)?|thanks?");
const SECOND_CLAUSE = /[,;!] |\. | - |\n/;
const IN_A_NOUN_PHRASE =
  /^(?:in|for|of|on|and|or|vs|to|the|an?|with|without|near|under|per|by|from|top|good|small|large|high|low|long|short|\w+est|times?|day|year|three|five|ten|de|la|en|des?|du|fur|para)$/;
const HAS_A_VERB = anywhere(
  anyOf(`^\\S+ing (on|with|back), (look|seem|sound|feel|keep|go|come|say)s? \\S+, went, gone, rang, sent,
    told, \\S\\S+[^e ]ed (the|an?|us|back|again)`),
);
const PRICE_LIMIT = / (?:under|below) [$€£]?\d[\d k]*$/;
const VERB_OR_AMOUNT = /^(?:[$€£]\d.*|\d+k|(?!used$)\S{2,}[^e]ed)$/;

const isTelling = (word: string): boolean =>
  word.length >= SHORTEST_WORD && !GLUE.has(baseForm(word)) && !PLAN_WORDS.has(baseForm(word));

/** One letter added, dropped, changed, or swapped with the next. */
function isSlipOf(typed: string, word: string): boolean {
  if (word.length < SHORTEST_MISSPELLED || Math.abs(typed.length - word.length) > 1) return false;
  const at = [...word].findIndex((letter, index) => letter !== typed[index]);
  if (at < 0) return true;
  const [mine, theirs] = [typed.slice(at), word.slice(at)];
  const swapped = mine.charAt(1) + mine.charAt(0) + mine.slice(2);
  return (
    [mine.slice(1), swapped].includes(theirs) || [mine, mine.slice(1)].includes(theirs.slice(1))
  );
}

/** The words of the rows' names, owners and vendors. */
function vocabularyOf(tree: Tree): Set<string> {
  const known = new Set<string>();
  let rows = 0;
  for (const node of tree.nodes()) {
    if (rows++ === MOST_ROWS_READ) break;
    const texts = [node.parent && node.name, fieldOf(node, 'pmAssignee'), fieldOf(node, 'vendor')];
    for (const word of wordsOf(texts.filter((text) => typeof text === 'string').join(' '))) {
      known.add(word).add(singular(word));
    }
  }
  return known;
}

/** The words that are, or nearly are, among those of the plan. */
function wordsOfThePlan(words: string, known: ReadonlySet<string>, finder: NodeFinder): string[] {
  const all = [...known];
  const isNear = (typed: string): boolean =>
    known.has(singular(typed)) || all.some((word) => isSlipOf(typed, word));
  const near = wordsOf(words).filter((word) => isTelling(word) && isNear(word));
  return [...near, ...hintedAt(words, finder).map(({ word }) => word)];
}

/** "How much is the rest?" and "how much is a badge?" beside Badges bring no subject of their own. */
function asksOfOwnAmounts(words: string, finder: NodeFinder): boolean {
  if (!HOW_MUCH.test(words)) return false;
  const rest = finder
    .mentionsIn(words)
    .reduce((left, mention) => left.replace(` ${mention.words} `, ' '), ` ${words} `);
  const isRow = (word: string): boolean =>
    finder.find(word).nodes.some(({ name }) => singular(plain(name)) === singular(word));
  return rest.split(' ').every((word) => !isTelling(word) || ARITHMETIC.test(word) || isRow(word));
}

/** "Which is cheaper, video or PR?" beside Music video and PR campaign has no other subject. */
function asksOfRows(words: string, known: ReadonlySet<string>, finder: NodeFinder): boolean {
  if (formOf(words) !== 'question') return false;
  const isOfAnyPlan = (word: string): boolean =>
    [word, word.replace(/e(?:r|st)$/, '')]
      .map(baseForm)
      .some((form) => GLUE.has(form) || PLAN_WORDS.has(form));
  const isOfARow = (word: string): boolean =>
    known.has(singular(word)) || finder.withWord(word).length > 0;
  const isNamed = (word: string): boolean => !GLUE.has(baseForm(word)) && known.has(singular(word));
  const each = words.split(' ').map((word) => word.replace(/'s$/, ''));
  // "a transformer" is any transformer, not the one in the plan.
  if (each.some((word, at) => /^an?$/.test(each[at - 1] ?? '') && isNamed(word))) return false;
  const subject = each.filter((word) => !isOfAnyPlan(word));
  return subject.length > 0 ? subject.every(isOfARow) : each.some(isNamed);
}

/** Search words as people type them: "inverter suppliers", but not "chairs vendor ikea". */
function isNounPhrase(words: string, tree: Tree, touchesPlan: boolean): boolean {
  const form = formOf(words);
  if (form === 'statement' || CONVERSATION.test(words)) return false;
  const each = words.replace(PRICE_LIMIT, '').split(' ');
  const isLabel = (word: string, at: number): boolean =>
    singular(word) === word &&
    !/^(?:of|for|per|in|near)$/.test(each[at + 1] ?? '') &&
    findField(word, projectOf(tree)) !== undefined;
  const others = each.filter((word, at) => !isLabel(word, at));
  const hasCue = weigh(WEB_CUES, others.join(' ')) > 0;
  // "set theory for beginners" only looks like an order.
  if (form === 'order' && (!hasCue || touchesPlan || GLUE.has(baseForm(each[1] ?? ''))))
    return false;
  if (each.length >= LONG_PHRASE) return hasCue || !touchesPlan;
  if (!hasCue && (touchesPlan || others.length < each.length)) return false;
  const fits = (word: string): boolean =>
    !VERB_OR_AMOUNT.test(word) && (!GLUE.has(baseForm(word)) || IN_A_NOUN_PHRASE.test(word));
  // "waiting on legal" and "prices look steep" hold a cue, and a verb too.
  return hasCue ? !HAS_A_VERB.test(words) : each.every(fits);
}

/**
 * Whether a message gives a reason to search unasked: it names the web, asks about the world, asks
 * for a product, or is a bare noun phrase. `text` is the message once tidied.
 */
export function callsForSearch(
  message: string,
  text: string,
  tree: Tree,
  finder: NodeFinder,
): boolean {
  const words = plain(withoutSlips(text));
  if (tree.size === 1 || NAMES_THE_WEB.test(words) || SEARCH_VERB.test(words)) return true;
  if (asksOfOwnAmounts(words, finder) || OUR_WHEN.test(words)) return false;
  const opening = plain(message.slice(0, text.length + LONGEST_COURTESY));
  if (PROPOSAL.test(opening)) return false;
  const cues = weigh(WEB_CUES, words);
  const isWorldly = WEB_CUES.some(
    ({ weight, pattern }) => weight >= WORLDLY && pattern.test(words),
  );
  const known = vocabularyOf(tree);
  if (!isWorldly && asksOfRows(words, known, finder)) return false;
  const shared = wordsOfThePlan(words, known, finder);
  const touchesPlan = shared.length > 0;
  if (/[?？؟]/.test(message) || (opensByAsking(words) && OPEN_QUESTION.test(words))) {
    return cues > 0 || !shared.some((word) => words.includes(`the ${word}`));
  }
  if (ENDS_BY_POINTING.test(words)) return false;
  if (SHOPPING.test(words) || SHOPPING.test(opening.replace(' to have ', ' ')))
    return cues > 0 || !touchesPlan;
  if (opensByAsking(words)) return NO_QUESTION.test(words) ? isWorldly : cues > 0 || !touchesPlan;
  if (OURSELVES.test(words)) return false;
  if (cues > 0 && INNER_QUESTION.test(words)) return true;
  if (SECOND_CLAUSE.test(text)) return false;
  const form = formOf(words);
  if (form === 'question') return !touchesPlan && (isWorldly || !CONVERSATION.test(words));
  const isTold = form === 'statement' && !words.startsWith('i ');
  return (isWorldly && !touchesPlan && !isTold) || isNounPhrase(words, tree, touchesPlan);
}
