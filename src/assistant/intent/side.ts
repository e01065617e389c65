import type { NodeFinder } from '../node-finder';
import type { Reading } from '../requests/read-request';
import { anyOf, anywhere, atStart } from '../wording/phrase';
import { withoutSlips } from '../wording/tidy';
import { plain } from '../wording/words';
import { ABOUT_A_NODE, TREE_CUES, WEB_CUES, weigh } from './cues';
import { type Form, formOf, opensByAsking } from './form';
import { hintedAt, namesPlace, type Subject, subjectOf } from './subject';
import { baseForm, GLUE } from './vocabulary';

/** The lead that one side needs over the other. */
const MARGIN = 2;
const ABOUT_THE_PLAN = 5;
const A_PLACE = 3;
const FEWEST_WORDS = 3;
/** Such as an order to research, or to look something up. */
const PLAINLY_THE_WEB = 5;

const DEFINITION = atStart("what('s| is| are) an?");
const PERSONAL = anywhere(anyOf("(i|we)('\\w+)?, my, mine, our, ours"));
const IN_MY_THINGS = anywhere('(in|on|from|off) (my|our)');
const POINTS_BACK = anywhere('(this|that|it|these|those|them|here|(?<!(are|is) )there)$');
const NAMES_A_DAY = anywhere('(on|by|next) (mon|tues|wednes|thurs|fri|satur|sun)day');
/** "the stages of grief" are not the plan's stages. */
const OF_SOMETHING = anywhere('(of|owns|due) (?!the )\\S+');
const ANY_OF_A_KIND = anywhere('an? \\S+( \\S+)?$');
const AMOUNT_OR_VERB = /^(?:[$€£]?(?!20\d\d$)\d+k?|(?!used$)\S{3,}ed)$/;
const JOINS_KEYWORDS =
  /^(?:in|for|of|on|and|or|vs|to|the|an?|with|top|good|small|large|lead|times?)$/;
const NAMES_A_SELLER = anywhere('(vendor|supplier|contractor) (?!(in|for|near|of) |\\S+s$)\\S+');
const WANTS_ONE = atStart('(i|we) (need|want) an?');
const FIND_ME = atStart('find (me|us)');
const BARE_LOOKUP = atStart('(show|give|get|list)');

/** "for our cafe" gives the reason for a search. Any other "our" speaks of what the user has. */
const OURS = anywhere(
  `((?<!for )our|^${anyOf("(who|what|which)('?s| is| are)( all)?, list, name, show( me)?")} my)`,
);

/** Whether the words speak of the user's own affairs, or of the project by its name. */
function pointsHome(words: string, project: string): boolean {
  const spaced = ` ${words} `;
  const name = plain(project);
  const parts = [name, ...name.split(' ').filter((word) => word.length > FEWEST_WORDS)];
  const isNamed = parts.some((part) =>
    spaced.replaceAll(' for the ', ' ').includes(` the ${part} `),
  );
  return OURS.test(words) || isNamed;
}

/** "when is the next deadline" has no subject but the plan; "when is the next eclipse" has. */
function isAboutThePlan(words: string, form: Form, subject: Subject): boolean {
  const { mentions, planWords, outsideWords } = subject;
  const isTold = form === 'order' || form === 'statement';
  if (mentions > 0 && (isTold || ABOUT_A_NODE.test(words))) return true;
  if (outsideWords > 0 || DEFINITION.test(words)) return false;
  // "lead times for Inverters" may well be a search, where "the vendor of Inverters" is not.
  if (form === 'topic' && mentions === 1) return false;
  return planWords + mentions > 0 || words.split(' ').length >= FEWEST_WORDS;
}

/** With no cue for the web, a word or two from outside does not outweigh the talk of the plan. */
function leansToThePlan(words: string, form: Form, subject: Subject, cues: number): boolean {
  const { mentions, planWords, outsideWords } = subject;
  const signs = mentions + planWords + Number(cues > 0) + Number(PERSONAL.test(words));
  if (form === 'order') return signs > 0 && outsideWords <= FEWEST_WORDS;
  return outsideWords <= 1 && signs >= 2 && !ANY_OF_A_KIND.test(words);
}

/** With no cue either way, only a subject of its own takes a message to the web. */
function isAboutTheWorld(words: string, form: Form, subject: Subject): boolean {
  const { mentions, planWords, outsideWords } = subject;
  if (form === 'order' || form === 'statement' || NAMES_A_DAY.test(words)) return false;
  if (PERSONAL.test(words)) {
    const isGeneral = form === 'question' && planWords === 0 && !IN_MY_THINGS.test(words);
    return isGeneral && outsideWords >= FEWEST_WORDS;
  }
  if (outsideWords >= FEWEST_WORDS || DEFINITION.test(words)) return true;
  if (POINTS_BACK.test(words) || outsideWords === 0) return false;
  if (form === 'topic') return outsideWords >= 2 && words.split(' ').length >= FEWEST_WORDS;
  if (outsideWords >= 2) return true;
  if (mentions > 0 || BARE_LOOKUP.test(words)) return false;
  return planWords === 0 || OF_SOMETHING.test(words);
}

const isKeyword = (word: string, at: number): boolean =>
  !AMOUNT_OR_VERB.test(word) &&
  (!GLUE.has(baseForm(word)) || (at > 0 && JOINS_KEYWORDS.test(word)));

/**
 * Whether a message may well be news for the plan: it asks for nothing, and it names a node or
 * follows an edit (`isInContext`). Such a one is never searched for unasked.
 */
export function mayBeNews(text: string, finder: NodeFinder, isInContext: boolean): boolean {
  const words = plain(withoutSlips(text));
  if (opensByAsking(words)) return false;
  const cues = WEB_CUES.filter(({ pattern }) => pattern.test(words));
  if (cues.some(({ weight }) => weight >= PLAINLY_THE_WEB)) return false;
  // "inverter suppliers" is a search as people type one. With a figure or a verb it says something.
  const isKeywords =
    formOf(words) === 'topic' && words.split(' ').every(isKeyword) && !NAMES_A_SELLER.test(words);
  if ((isKeywords && cues.length > 0) || (WANTS_ONE.test(words) && cues.length > 1)) return false;
  return isInContext || finder.mentionsIn(words).length > 0 || hintedAt(words, finder).length > 0;
}

/** Weighs a message that no phrase reads for certain. */
export function sideOf(
  text: string,
  reading: Reading | undefined,
  finder: NodeFinder,
  project: string,
): 'research' | 'tree' | 'ambiguous' {
  const words = plain(withoutSlips(text));
  const form = formOf(words);
  const subject = subjectOf(words, finder);
  const asksOfAPlace = form !== 'order' && namesPlace(text, finder);
  const web = weigh(WEB_CUES, words) + (asksOfAPlace ? A_PLACE : 0);
  // "Find me a laptop under $900" is no search of the plan just because the plan has a laptop.
  const isFruitless =
    reading?.request.action === 'find' && reading.weight <= 1 && FIND_ME.test(words);
  const tree =
    weigh(TREE_CUES, words) +
    (reading?.weight ?? 0) +
    (!isFruitless && isAboutThePlan(words, form, subject) ? ABOUT_THE_PLAN : 0);

  const isOurs = !asksOfAPlace && pointsHome(words, project);
  if (web - tree >= MARGIN) return isOurs && web < PLAINLY_THE_WEB ? 'ambiguous' : 'research';
  if (tree - web > MARGIN) return 'tree';
  // A search that the plan cannot answer has a weight of 1, and its verb is no part of the topic.
  const topic = reading?.request.action === 'find' ? plain(reading.request.node ?? '') : undefined;
  const isWorldly = topic
    ? isAboutTheWorld(topic, formOf(topic), subjectOf(topic, finder))
    : isAboutTheWorld(words, form, subject);
  if (isOurs && web === 0 && form === 'question') return 'tree';
  // With no cue, a search that names a node would send a part of the plan on a mere guess.
  const isRisky = isOurs || (web === 0 && subject.mentions > 0 && form === 'topic');
  if (tree <= 1 && isWorldly) return isRisky ? 'ambiguous' : 'research';
  return web === 0 && !topic && leansToThePlan(words, form, subject, tree) ? 'tree' : 'ambiguous';
}
