import { LANGUAGES } from '../requests/languages';
import { anyOf, anywhere, atStart, inside, NODE_NOUN } from '../wording/phrase';
import { plain } from '../wording/words';

/** A sign of what a message is about. Each counts once, however often it occurs. */
interface Cue {
  readonly name: string;
  readonly weight: number;
  readonly pattern: RegExp;
}

const cue = (name: string, weight: number, pattern: RegExp): Cue => ({ name, weight, pattern });
const inAnyLanguage = (entry: 'research' | 'ownPlan'): RegExp =>
  inside(LANGUAGES.map((language) => language[entry]).join('|'));

const RESEARCH_ORDER = anyOf(`(deep |web )?research(?! (is|total|costs?$)), investigate, google,
  (do|run|start) (some |an? )?(\\S+ )?(research|web search|deep dive), deep dive,
  (search|check|browse) (on )?(the )?(web|internet|online), web search`);
const LOOKING_UP = anyOf('look (it |this )?up, lookup, look into, find out, dig into, read up on');
const INFORMATION = anyOf(`(info|information|facts?|data|articles?|background|literature( review)?)
  (about|on|regarding), (do|does|did) (the )?\\S+ say, according to, online, on the (web|internet)`);
const NEWS = anyOf(`news, headlines?, trending, (top|latest) stor(y|ies), current (events|affairs),
  the latest, latest (on|in|updates?|developments?), updates (on|about), (happening|going on) (in|with|around),
  weather, elections?, politics`);
const MARKET = anyOf(`competitors?, competition, alternatives? (to|for), suppliers?, vendors?,
  manufacturers?, contractors?, distributors?, installers?, providers?, companies, firms, startups,
  market, industry, pricing, prices, rates, tariffs?, reviews, benchmarks?, trends?, forecasts?,
  funding, investors?, venues?, revenue, ceo, founders?, salary, salaries, grants, subsidies, tenders, incentives,
  reliable, reputable, reputation, recalls?, lawsuits?, tax(es)?, (share|stock) price, (current|going) (price|rate|cost)`);
const KNOWLEDGE =
  anyOf(`papers, paper (on|about), method(ology)?, studies, scholarly, peer-reviewed, statistics, biography, history,
  regulations?, laws?, legal, standards?, requirements, guidelines, best practices?, examples,
  tutorials?, definition, meaning, theory, typical(ly)?, average(?! cost( per (item|task|phase))?$), usually, recommended,
  versus, vs, difference between, pros and cons, how to, strateg(y|ies), frameworks?`);
const TRAVEL_AND_HEALTH =
  anyOf(`visas?, passports?, vaccin\\w+, immuni[sz]ations?, shots, jabs, plugs?,
  sockets?, outlets?, converters?, adapters?, travel(l?ing)? (to|in|alerts?|advisor\\w+|warnings?),
  countr(y|ies), abroad, safe to, dangerous, safety (concerns|warnings), nutri\\w*, calories, healthy, protein, carbs, vitamins?,
  (much|of) (fat|sugar|salt|sodium|fib(er|re)|cholesterol)`);
const PUBLIC_FACT = anyOf(`who (was|were|won|wrote|sang|sings|plays|played|invented|makes|sells),
  who (is|are) the, (when|where|why) (was|were|did|does), (what|which) year, in the world,
  (in|since) (1\\d|20)\\d\\d, (what|things|there) to (do|see|visit) (\\S+ )*?(in|near|with|around)`);
const WANTING_A_PRODUCT =
  anyOf(`(i am |i'?m |we are |we're )?(lo+king|searching|shopping)( for| \\S+ \\S+),
  (find|locate) (\\S+ ){7,}\\S+,
  (i am|i'?m) (interested in|trying to find), (find|get) me (?!to )\\S+, buy, purchase, order(?! more),
  get (an?|some)( \\S+){4,},
  (i|we)( would|'?d)? (need|want|like)( \\S+){4,}, shop for, where (can|do|to) (i |we )?(buy|get|rent|hire)`);

const ADVICE = anyOf(`how (do|can|should|would) (i|we), (do|will|would) (i|we) need (an?|any|for),
  (what|which) (kind|type|sort|size)s? of, (where|when) (can|should) (i|we), is it (legal|worth),
  best (\\S+ )+for, (permits?|licen[cs]es?|insurance|certifications?) (do|does|is|are)`);

const CURIOSITY =
  anyOf(`i wonder, curious, ^(verify|confirm) (that|whether), fact[- ]check, ^sample, ^(need to )?know, check whether, ^should (i|we) (use|choose|go|hire),
  should (i|we) know, (update|brief) me, comparison of, check what,
  (more|other|some) sources, does an? \\S+, ^what is an?, ^summari[sz]e the \\S+ \\S+`);

/** These ask about a kind of thing, even where the plan has a node of that name. */
const IN_GENERAL =
  anyOf(`^how (do|does) (?!this |it |the |my |our )(\\S+ ){1,3}work$, these days, nowadays,
  who (else )?(makes|sells|manufactures), (do|are|have) (others|other \\S+|people|experts)`);

/** A verb of research, or the web by name. */
export const NAMES_THE_WEB: RegExp = new RegExp(
  [
    atStart(`(${RESEARCH_ORDER}|${LOOKING_UP})`),
    anywhere('(search online|online$|(on|from) the (web|internet))'),
    inAnyLanguage('research'),
  ]
    .map(({ source }) => source)
    .join('|'),
);

export const WEB_CUES: readonly Cue[] = [
  cue('an order to research', 20, atStart(RESEARCH_ORDER)),
  cue('an order to research, in another language', 6, inAnyLanguage('research')),
  cue('looking something up', 5, atStart(LOOKING_UP)),
  cue('things in general', 7, anywhere(IN_GENERAL)),
  cue('asking for information', 4, anywhere(INFORMATION)),
  cue('news', 5, anywhere(NEWS)),
  cue('markets and companies', 3, anywhere(MARKET)),
  cue('general knowledge', 3, anywhere(KNOWLEDGE)),
  cue('travel and health', 4, anywhere(TRAVEL_AND_HEALTH)),
  cue('a public fact', 2, anywhere(PUBLIC_FACT)),
  cue('wanting a product', 3, atStart(WANTING_A_PRODUCT)),
  cue('curiosity', 2, anywhere(CURIOSITY)),
  cue('asking for advice', 3, anywhere(ADVICE)),
];

const PLAN = anyOf('plan, tree, outline, project, budget, schedule, roadmap, wbs, structure');
const LIST = anyOf(`\\w*lists?, to[- ]?do'?s?, tasks, chores, errands, groceries, agenda, itinerary,
  notes, reminders, items, cart, basket, bag, favou?rites, contacts, entries, things`);
/** "for my project" gives the reason for a search; "in my project" says where to look. */
const OWN_PLAN = `(?<!(for|affects?|apply to) )(my|our|this) (\\S+ )?${PLAN}(?! (need|qualif|compl[iy]))`;
const THE_PLAN = `(the (current |whole |entire )?(plan|outline|wbs)|(in|of|from) the (tree|project))`;
const AT_HAND = `the ${anyOf('project, budget, schedule, timeline, whole thing')}(?! ${anyOf(
  'of, for, in, on, manage\\w+, deficit',
)}\\b)`;
const OWN_LIST = `(my|our) (\\S+ ){0,3}${LIST}`;
const KIND_OF_LIST =
  anyOf(`to-?do'?s?, to do lists?, (shopping|grocer(y|ies)|task|chore|wish) ?lis\\w+,
  (the|this|that|new|your) (\\S+ ){0,2}(play|check)?lists?(?! (of|price)), lists`);
const EDIT_VERB =
  anyOf(`add, remove, delete, erase, rename, insert, put, clear, cancel, wipe, reset,
  edit, update(?! me), create, make(?! an? comparison), reorder, rearrange, reorgani[sz]e, restructure, sort, group, split,
  merge, cross, scratch, strike, eliminate, drop, trash, get rid of, take (\\S+ )*(off|out|away), tidy,
  clean up, break (\\S+ )*(down|into), prioriti[sz]e, rewrite, reword, remind me, remember to,
  (don'?t )?forget, indent, outdent, include, exclude, omit, nix, scrap, ditch, jot, note down,
  write down, pencil in, arrange, swap, postpone, reschedule, combine, hide`);
const PASSIVE_EDIT =
  anyOf(`(be|like \\S+|want \\S+) (added|removed|deleted|renamed)( (to|from) my .*)?$,
  (come|taken|crossed) off$, needs to go( on)?$, no longer needed, (is|are) (all )?(done|finished|cancell?ed)$`);
const OWN_STATE =
  anyOf(`(do|did) (i|we) (still |already )?have(?! to (get|take|pay)), have (i|we), (if|whether) (i|we) have(?! to),
  did (i|we|you), is there an? (task|item|node), (?<!should )(i|we) have (to do|left|planned|for|on), (must|should) (i|we) (do|work on|focus on),
  (i|we) (still )?need to (do|get done|finish|complete), what do (i|we) need to (get|buy|go|pick)(?! (in|to)),
  (am i|are we)(?! (required|allowed|getting|able|eligible|ok|safe|going to need)), (i|we) (don'?t|do not|no longer) (need|want), (i'?m|i am|we'?re|we are) (all |almost |running )?(out of|low on|done), (i|we) ran out,
  need an?( new)? (task|item|phase), (i|we) (should add|also need), (i|we)('ve| have)? (just |already )?(finished|added|bought|picked up|dropped|cancell?ed), (i|we) need more \\S+$, (i|we) (go|went) shopping`);
const PLANNING =
  anyOf(`on track, burn rate, typos, twice, overdue, behind schedule, over budget, critical path(?! method), unassigned,
  blocked, blocking, depends on, dependencies, so far, yet$, missing, gaps, next steps?, do next,
  (biggest|main|top|key) risks$, for (today|tomorrow),
  (left|still|remains?) to (do|be done), to do (today|tomorrow|this week)$`);
const PART_OF_PLAN = anyOf(`nodes?, items?, (sub-?)?tasks?, phase \\d+, milestones?, chores?,
  sub-?items?`);
const POINTING =
  anyOf(`(this|that|these|selected|current) ${NODE_NOUN}, the \\S+ (task|item|node)$, in here, (me|for|in|under|of|to) phase \\d+$,
  ^which (phase|row|section|chapter|tasks|items|nodes)(?! of),
  (summari[sz]e|analy[sz]e|review|explain|improve) (this|it|everything)$`);

export const TREE_CUES: readonly Cue[] = [
  cue("the user's own plan", 6, anywhere(OWN_PLAN)),
  cue("the user's own plan, in another language", 5, inAnyLanguage('ownPlan')),
  cue('the open plan', 4, anywhere(`${THE_PLAN}(?! (of|for|to|in) )`)),
  cue('the project at hand', 3, anywhere(AT_HAND)),
  cue("the user's own list", 7, anywhere(OWN_LIST)),
  cue('a kind of list', 5, anywhere(KIND_OF_LIST)),
  cue(
    'a list',
    2,
    anywhere('((?<!^)(play)?list(?! (of|price))|list (for|called|named|of (things|items) to))'),
  ),
  cue('a word for a list', 2, anywhere(anyOf('agenda, errands, groceries, checklists?'))),
  cue('an order to edit', 3, atStart(EDIT_VERB)),
  cue('an edit later in the message', 2, anywhere('(and|then|please|so) (add|remove|delete)')),
  cue('an edit in the passive', 4, anywhere(PASSIVE_EDIT)),
  cue("the user's own state", 4, anywhere(OWN_STATE)),
  cue('talking to the assistant', 3, atStart('(do|would) you (want|prefer|need|have|remember)')),
  cue('planning words', 2, anywhere(PLANNING)),
  cue('a part of a plan', 2, anywhere(PART_OF_PLAN)),
  cue('pointing at a node', 3, anywhere(POINTING)),
];

/** With a node's name, these make a question one about the plan rather than about the subject. */
export const ABOUT_A_NODE: RegExp = anywhere(
  anyOf(`summari[sz]e, summary, analy[sz]e, review, status, progress, so (expensive|big|late), under,
    ready, done, due, late, left, break (\\S+ )*down, suggest, ${PLANNING}`),
);

export const weigh = (cues: readonly Cue[], text: string): number =>
  cues.reduce((sum, { weight, pattern }) => (pattern.test(text) ? sum + weight : sum), 0);

export const soundsLikeResearch = (message: string): boolean => weigh(WEB_CUES, plain(message)) > 0;
