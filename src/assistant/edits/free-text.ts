// Words that the plan has never seen are a name only if they could be nothing else.

import { MONTH_NAMES, WEEKDAY_NAMES } from '../../text/calendar';
import { COUNTING_WORDS } from '../../text/counting';
import { durationInDays } from '../../text/durations';
import { findField } from '../field-finder';
import { formOf } from '../intent/form';
import type { NodeFinder } from '../node-finder';
import { anyOf, anywhere, NODE_NOUN, OPENS_AN_ORDER } from '../wording/phrase';
import { plain, unquote } from '../wording/words';
import type { Setting } from './values';

/** How far the grammar fences the words in. */
export interface Fence {
  /** Something that was understood follows them, so they are no tail of the message. */
  readonly isClosed?: boolean;
  /** They were announced as a name, as in "called …". */
  readonly isAnnounced?: boolean;
  /** They come after "and" or a comma, where another order could begin. */
  readonly followsAnother?: boolean;
  /** Names of nodes that they may well repeat, such as the parent's. */
  readonly mayRepeat?: readonly string[];
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

// English has few words that carry grammar, and gains no new ones.
const PREPOSITIONS = setOf(`to into onto in on at for from with without under underneath below
  beneath above before after between by as via per within inside behind beside until till than
  about around near over like except during w/ @ +`);
/** These may end a name, as in "Check in". */
const PARTICLES = setOf('in on over around');
const JOINING = setOf('to for');
const GRAMMAR = setOf(`it its it's this that that's these those them they their i i'm me we we're us
  our my you your he she him her his who which what where when why how is are was were be been has
  have had do does did will would should could must might need needs isn't aren't don't doesn't
  won't can't but or so then if unless because since though although while once also too plus not
  no never only just again instead please maybe perhaps probably actually still already yet here
  there now soon later asap today tomorrow tonight yesterday next each every all both more less
  another same other etc somewhere something anything nothing everything someone nobody whatever
  whichever called named costing tbd tbc thanks thx pls lol quickly none unknown few several various
  ones twice everywhere throughout okay um umm uh er erm comma urgent optional missing priority`);
/** A mark that was dictated, or a manner: "… full stop", "… going forward", "to uppercase". */
const NOT_TO_BE_WRITTEN = anywhere(
  anyOf(
    'full stop, new (line|paragraph), question mark, going forward, (upper|lower|title) ?case, caps$',
  ),
);
/** In "standalone Contingency" the name begins at its capital. */
const GAINS_A_CAPITAL = /^\p{Ll}[\p{Ll}-]* (?:.* )?\p{Lu}\p{Ll}/u;
/** At the end of a name, these say where it goes or how it stands. */
const AFTERTHOUGHTS = setOf('of first last back done blocked free ok period');
/** "add some tasks", "add a column" and "add VAT" ask for something else than a node of that name. */
const NO_NAME = anywhere(
  `${anyOf(`${NODE_NOUN}, steps, ideas, things, stuff, details?, columns?, fields?, dependenc(y|ies),
    ^(comments?|reminders?|subtotals?|space|divider|links?|photos?|images?|totals?|project|line|days?|weeks?|months?|time|money|bit|extra|vat|tax|gst)`)}$`,
);
/** "top level Contingency line" says what kind of row it is, and where. "Phase 3" is a name. */
const OF_THE_STRUCTURE = anywhere(
  anyOf(`${NODE_NOUN}(?! (\\d+|[a-z]|i+)( |$)), (line|category|group|heading|header|placeholder)$,
    ^(new|separate|extra|blank|empty|parent|sibling|nested|sub|line|category|heading|placeholder)`),
);
const A_LEVEL = anywhere('((top|root|first|second|same|high|main)[- ]level|root$)');
const DAYS = new Set([...MONTH_NAMES, ...WEEKDAY_NAMES]);
const MARKS = /[,;:()=?!"“”]| [-–—] |->|\. /g;
const AMOUNT = /[$€£¥₹%]|^[+~x-]?\d[\d.,/-]*(?:k|m|st|nd|rd|th|x)?$/;
const MEASURE = /^(?:[kcm]?m|k?g|l|k?[wv]|ft|inch)$/;

const isQuoted = (text: string): boolean => unquote(text) !== text.trim();

/** "Phase 3", "12 chairs" and "1,000 m drum" hold a number that is no value. */
function isPartOfName(words: readonly string[], index: number, { isClosed }: Fence): boolean {
  if (!/^[\d,.]+$/.test(words[index] ?? '') || words.length === 1) return false;
  if (MEASURE.test(words[index + 1] ?? '')) return true;
  if (!/^\d\d?$/.test(words[index] ?? '')) return false;
  return index === 0 ? isClosed === true : index === 1 && words.length <= 3;
}

function signsAmongWords(text: string, fence: Fence): number {
  // "IT" and "US" are no pronouns.
  const spelled = /[a-z]/.test(text) ? text.replace(/\b(?:IT|US|WHO)\b/g, 'name') : text;
  const words = spelled
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/\s+/)
    .map((word) => word.replace(/^\(|[,;:)?!.]+$/g, ''));
  return words.filter((word, index) => {
    const isLast = index === words.length - 1;
    if (isLast && PARTICLES.has(word)) return false;
    if (PREPOSITIONS.has(word)) return isLast || !(fence.isClosed && index && JOINING.has(word));
    if (AMOUNT.test(word)) return !isPartOfName(words, index, fence);
    if (COUNTING_WORDS.includes(word)) return index === 0 || word === 'one';
    const isAfterthought = AFTERTHOUGHTS.has(word) || DAYS.has(word);
    return GRAMMAR.has(word) || (isLast && isAfterthought);
  }).length;
}

function holdsLabel(words: readonly string[], setting: Setting): boolean {
  return words.some(
    (word, index) =>
      findField(word, setting) ?? findField(`${word} ${words[index + 1] ?? ''}`, setting),
  );
}

/** How many things in the words could be grammar, a value or a node. With none, they are a name. */
export function signsOfStructure(
  text: string,
  fence: Fence,
  finder: NodeFinder,
  setting: Setting,
): number {
  const bare = plain(text);
  if (isQuoted(text) || (text.endsWith('?') && formOf(bare) === 'question')) return 0;
  if (fence.isAnnounced && /^\p{Lu}\p{Ll}+$/u.test(text) && !DAYS.has(bare)) return 0;
  const words = bare.split(' ');
  const repeats = (fence.mayRepeat ?? []).map(plain);
  const mentions = finder.mentionsIn(bare).filter(({ words: name, node }) => {
    if (!node) return name === bare && !fence.isAnnounced;
    const isFenced = (fence.isClosed || fence.isAnnounced) && !fence.followsAnother;
    const isJoined = words.some((word) => JOINING.has(word) || word === 'and');
    return name !== bare && !repeats.includes(name) && (!isFenced || isJoined);
  });
  const signs = [
    durationInDays(text) !== null,
    NOT_TO_BE_WRITTEN.test(bare),
    !fence.isAnnounced && GAINS_A_CAPITAL.test(text),
    A_LEVEL.test(bare) ||
      (!fence.isAnnounced && (NO_NAME.test(bare) || OF_THE_STRUCTURE.test(bare))),
    !(fence.isAnnounced && words.length <= 2) && holdsLabel(words, setting),
    fence.followsAnother && OPENS_AN_ORDER.test(bare),
    bare.split(' and ').some((part, index) => index > 0 && OPENS_AN_ORDER.test(`${part} `)),
  ];
  const marks = text.replace(/(?<=\d),(?=\d)|(?<=^\S+ \d+):/g, '').match(MARKS)?.length ?? 0;
  return signsAmongWords(text, fence) + marks + mentions.length + signs.filter(Boolean).length;
}
