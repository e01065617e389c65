// Questions about the schedule. People word them too freely for a list of phrases, so a message
// counts as one when it has a topic's cue, and nothing in it but a row, some days and known words.
import { spanMeant } from '../../text/day-spans';
import { mayHaveWork } from '../../tree/timed';
import { rootOf, type Tree } from '../../tree/tree';
import type { NodeFinder } from '../node-finder';
import { anyOf, anywhere, atStart } from '../wording/phrase';
import { plain } from '../wording/words';
import type { ScheduleAction, TreeRequest } from './request';

const LONGEST_QUESTION = 200;
const MOST_WORDS_FOR_DAYS = 6;
/** Stands for the row that a question names. */
const ROW = '@';

const PLAN = anyOf(`projects?, plan, schedule, programme, program, job, works?, build, construction,
  timeline, everything, thing`);
const TASKS = anyOf('tasks?, rows?, items?, activity, activities, steps?, things?, ones?, parts?');
const FINISH = anyOf(`finish(es|ed|ing)?, done, end(s|ed|ing)?, complet(e|es|ed|ion), ready, over,
  wrap(s|ped)?( up)?, hand ?over, handed over, deliver(ed|y)?, go live, launch, open(ing)?, land`);
const START = anyOf('start(s|ed|ing)?, begins?, kick off, commence');
const LATE = anyOf(`late(r|ness)?, delay(s|ed|ing)?, behind, slip(s|ped|ping|page)?, overdue,
  overrun(ning)?, stuck, held up, miss(es|ed|ing)?(?= (\\S+ ){0,2}(deadlines?|date))`);
const ORDER = anyOf('order(s|ed|ing)?, procur(e|ed|ement), purchas(e|es|ed|ing), pos');
const FLOAT = anyOf('float, slack, leeway, buffer, (wiggle |breathing )?room, spare');
const SOONER = anyOf('sooner, earlier, faster, quicker');
const CAUSING =
  anyOf(`holding, holds, hold-?up, driving, drives?, causing, caused, causes, making, makes,
  pushing, pushed, pushes, keeping, slowing, delaying, delays, determines?, determining, sets,
  controls?, decides?, dictates?`);
const WHEN =
  anyOf(`when('?s)?, (what|which) (date|day|month|week), how (soon|long|early), eta, the (earliest|soonest),
  how many (more |working )?(days|weeks|months)`);
const WHAT = anyOf(`what('?s)?, which, any(thing)?, show, list, tell, give, highlight, find, see`);

const KNOWN = new RegExp(
  `^${anyOf(`${ROW}, ${PLAN}, ${TASKS}, ${FINISH}, ${START}, ${LATE}, ${ORDER}, ${FLOAT}, ${SOONER},
    ${CAUSING}, ${WHEN}, ${WHAT}, why('?s)?, how('?s)?, where('?s)?, reasons?, come, explain, know, idea, remind,
    (i|we|it|that|there)('(m|re|ve|s|ll|d))?, me, us, you, my, our, its, this, these, the, an?, all, whole, entire, overall,
    (is|are|was|were|do|does|did|has|have|had|should|would|could|need)(n'?t)?, am, be, been, being, will, won'?t, can(not|'?t)?, shall, must, needs, needed, got, gotta, gonna, going, gets?, go, goes, ought,
    of, on, in, to, for, by, at, with(out)?, until, till, before, from, up, out, back, down, off, about, and, or, so, such, too, as, than, not, no, zero,
    still, yet, already, now, right, then, just, only, really, actually, exactly, roughly, approximately, currently, finally, realistically, again,
    expect(ed)?, estimated, projected, predicted, planned, scheduled, supposed, meant, set, due, likely, forecast, current, final, last, latest, earliest, first, next, soonest, total, possible, target,
    dates?, days?, weeks?, months?, time, deadlines?, duration, length, long(er|est)?, lead, long-lead, order-by, take[sn]?, taking, runs?, running, left, remaining, much, many, more, most, far, away,
    critical(-path)?, path, chain, route, sequence, bottlenecks?, track, ahead, make, hit, meet, miss(es|ed|ing)?, doing, look(s|ing)?, like, stand,
    wait(s|ing)?, afford, move, affecting, hurting, speed, shorten, bring, forward, hand(ed)?, live, kick, held, wiggle, breathing, working,
    buy(ing)?, place[ds]?, placing, urgent(ly)?, upcoming, outstanding, pending, coming, soon, materials?, equipment, stuff, arrives?, arriving`)}$`,
);

/** The first that fits is the topic. */
const TOPICS: readonly (readonly [ScheduleAction, RegExp])[] = [
  [
    'why',
    anywhere(
      `(why('?s)?|how come|reasons?) (.* )?(${LATE}|${START}|${FINISH}|long|critical|waiting)`,
    ),
  ],
  ['why', anywhere(`${CAUSING} (.* )?${ROW}`)],
  [
    'why',
    anywhere(
      `(explain (.* )?${LATE}|${ROW} (.* )?${LATE} (.* )?why|what('?s| is) ${ROW} waiting (for|on))`,
    ),
  ],
  ['orders', anywhere(`(?!(?<=(what|which|in|in the|of) )order )${ORDER}(?! of)`)],
  [
    'orders',
    anywhere(
      '(order-by|long[ -]lead|(buy|buying)(?= (.* )?(#|next|first|now|soon))|when (.* )?buy)',
    ),
  ],
  [
    'critical',
    anywhere(
      `(critical(-path)?|longest (path|chain|route|sequence)|bottlenecks?|(no|zero) ${FLOAT})`,
    ),
  ],
  [
    'critical',
    anywhere(
      `((can'?t|cannot|must not|mustn'?t) (.* )?(${LATE}|move)|${FINISH} (any )?${SOONER}|speed (.* )?up|shorten)`,
    ),
  ],
  [
    'critical',
    anywhere(`${CAUSING} (.* )?(${FINISH} date|${FINISH}$|schedule|timeline|duration)(?! ${LATE})`),
  ],
  ['why', anywhere(`${CAUSING} (.* )?(us|${PLAN}|${LATE})`)],
  [
    'float',
    anywhere(
      `((how much|which|what ${TASKS}|what has|where|${ROW}|we|any) (.* )?${FLOAT}|${FLOAT} (.* )?${ROW})`,
    ),
  ],
  ['float', anywhere(`(can|could) (${ROW} |we |it )?(be |run |afford to )?(${LATE}|wait)`)],
  [
    'finish',
    anywhere(
      `((on|behind|ahead of) (schedule|track|time)|(make|hit|meet|miss) (\\S+ )?(deadline|date))`,
    ),
  ],
  ['finish', anywhere(`(are|am|is|will|how|we're) (.* )?${LATE}`)],
  ['finish', anywhere(`${WHEN} (is|are|until|till) (the )?${ROW}$`)],
  ['finish', anywhere(`${WHEN} (.* )?${START} and ${FINISH}`)],
  ['start', anywhere(`(${WHEN} (.* )?${START}|${START} date)`)],
  [
    'finish',
    anywhere(
      `(${WHEN} (.* )?(${FINISH}|take|last|run|left|arrives?|arriving)|${FINISH} (date|day|when)|eta)`,
    ),
  ],
  [
    'finish',
    anywhere(
      `((will|can|do|are|is|does) (.* )?${FINISH} #|how long is (.* )?(${PLAN}|${ROW})|(${PLAN}('s)?|total|overall) (duration|length)|(duration|length|last day) of)`,
    ),
  ],
  [
    'finish',
    anywhere(
      `((expected|estimated|projected|planned|forecast|${PLAN}('s)?) (finish|completion|end)$|how('?s| is| does) (the|our) (schedule|timeline))`,
    ),
  ],
];

const ANY_CUE = anywhere(
  `(${LATE}|${START}|${FINISH}|${ORDER}|${FLOAT}|${CAUSING}|${WHEN}|critical\\S*|long\\S*|order-by|buy\\w*|bottlenecks?|speed|shorten|schedule|timeline|track|time|deadline|date|duration|length|day|wait\\w*|move)`,
);
/** Such as "order the steel", "we finished the slab" and "how do I order". */
const ASKS_NOTHING = atStart(
  `(${anyOf(`order(?! (list|by|dates?|deadlines?|schedule)), buy, purchase, procure, place, make, move, set, delay, shorten, speed,
    (start|finish|end|complete)(?! date), open, begin, launch, bring, take, run`)}|where (can|do|should|to)|how long (does|do) ${ROW} (?!take$)\\S+|.* an? ${ROW}|how (do|to) (?!we (finish|speed|shorten))\\S+|what('?s| is| are) an?|(i|we|it|${ROW})('\\w+)? (?!.*\\b(when|why|know|what)\\b)\\S+)`,
);
/** Without a schedule, only these say that the plan is meant. */
const OF_OURS = anywhere(`(we|our|(the|this|my) (whole )?(project|plan)|critical path|${ORDER} #)`);
const OF_THE_QUESTION = /^(?:project|plan|schedule|everything|critical path|\S+ date)$/;
const SPLITS_A_CUE = anywhere(`(critical ${ROW}|${ROW} date)`);
/** Where a row has such a name, "how is Procurement doing" is about that row. */
const A_PHASE = /^(?:orders|ordering|procurement|purchases|purchasing)$/;
const OPENS_DAYS = atStart(
  '((by|before|until|till|in|on|for|during|within|over|this|next) \\S+|today|tomorrow|soon)',
);
const POINTS = anywhere('(it|this|that)(?! (\\S+ )?(project|plan|job|all|thing))');

const topicOf = (words: string): ScheduleAction | undefined =>
  ASKS_NOTHING.test(words) ? undefined : TOPICS.find(([, cue]) => cue.test(words))?.[0];

const replaced = (words: string, part: string, by: string): string =>
  ` ${words} `.replace(` ${part} `, ` ${by} `).trim();

/** The longest run of words that means some days. */
function daysIn(words: string, today: string): string | undefined {
  const each = words.split(' ');
  for (let length = MOST_WORDS_FOR_DAYS; length > 0; length--) {
    for (let from = 0; from + length <= each.length; from++) {
      const run = each.slice(from, from + length).join(' ');
      if (OPENS_DAYS.test(run) && spanMeant(run, today)) return run;
    }
  }
  return undefined;
}

interface Setting {
  readonly tree: Tree;
  readonly finder: NodeFinder;
  readonly today: string;
}

/** `node` is the row that `words` already has `ROW` for. */
function readWith(
  words: string,
  node: string | undefined,
  setting: Setting,
): TreeRequest | undefined {
  const { tree, finder, today } = setting;
  const own = new Set(plain(rootOf(tree).name).split(' '));
  const isStrange = (word: string): boolean => word !== '#' && !KNOWN.test(word.replace(/'s$/, ''));
  const value = daysIn(words, today);
  const each = (value ? replaced(words, value, '#') : words).split(' ');
  const [first, last] = [each.findIndex(isStrange), each.findLastIndex(isStrange)];
  const strange = first < 0 ? [] : each.slice(first, last + 1);
  const isThePlan = strange.every((word) => own.has(word.replace(/'s$/, '')));
  if (strange.length > 0) each.splice(first, strange.length, isThePlan ? 'project' : ROW);
  let masked = each.join(' ');
  let named = node;
  if (!isThePlan) {
    // "The switchgear" may be a part of a row's name, where "a switchgear" is any.
    if (node || !topicOf(masked) || /^an?$/.test(each[first - 1] ?? '')) return undefined;
    named = strange.join(' ').replace(/'s$/, '');
    if (finder.find(named).fit === 'none') return undefined;
  } else if (!node && POINTS.test(masked) && finder.focused().nodes.length === 1) {
    named = 'it';
    masked = masked.replace(POINTS, ` ${ROW}`).trim();
  }
  const action = topicOf(masked);
  if (!action || (!mayHaveWork(tree) && (named || !OF_OURS.test(masked)))) return undefined;
  if (value && action !== 'orders' && action !== 'finish' && value !== 'today') return undefined;
  const isLate = action === 'orders' && anywhere(LATE).test(masked);
  return {
    action,
    ...(named && { node: named }),
    ...(value ? { value } : isLate && { value: 'overdue' }),
  };
}

/** Reads a tidied message. A row called "Finish" or "Order" does not take the question's own words. */
export function readScheduleQuestion(text: string, setting: Setting): TreeRequest | undefined {
  // Any other "if" supposes a change, which the present dates say nothing about.
  const words = plain(text.slice(0, LONGEST_QUESTION)).replace(
    /(?<=know|me|see) (if|whether)\b|(?<=week|month)'s/g,
    '',
  );
  if (text.length > LONGEST_QUESTION || /[@#]/.test(words) || !ANY_CUE.test(words))
    return undefined;
  const { finder } = setting;
  // A command's id and a row's name keep their meaning.
  if (words === 'orders' || finder.find(text).fit === 'exact') return undefined;
  const bare = words.replaceAll(/(?<!what|when|why|how|where|it)'s /g, ' ');
  const mentions = finder.mentionsIn(words).filter(({ node }) => node);
  for (const { words: name } of mentions) {
    const rest = replaced(bare, name, ROW);
    if (OF_THE_QUESTION.test(name) || SPLITS_A_CUE.test(rest)) continue;
    const request = readWith(rest, name, setting);
    if (request || A_PHASE.test(name)) return request;
  }
  return readWith(words, undefined, setting);
}
