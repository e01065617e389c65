// "How sure are we?", answered from the forecast with no model.
import type { App } from '../../../app/app';
import { type Said, tell } from '../../../app/chat/answer';
import { searchInstead } from '../../../app/chat/buttons';
import type { Project } from '../../../app/project/project';
import { listed, named } from '../../../assistant/replies/reply';
import { messageOf } from '../../../common/text';
import { exchangeOf } from '../../../estimate/rates';
import { formatMoney, formatRounded, type Money } from '../../../fields/money';
import { dayNumberOf, dayOf, instantOf } from '../../../schedule/instants';
import { today } from '../../../text/calendar';
import { budgetName } from '../../../tree/drafted';
import type { ProjectInfo, TreeNode } from '../../../tree/node';
import { projectOf, rootOf, type TreeReader } from '../../../tree/tree';
import { caveatsOf } from '../caveats';
import { CONFIDENCE, type Forecast, type Outcome, percentile, sharesByRow } from '../result';
import { currentForecast } from '../run-forecast';
import {
  assumedWords,
  chanceWords,
  dayWords,
  meanWords,
  plainWords,
  roughAmount,
  varies,
} from '../wording';
import { NOTHING_TO_FORECAST } from './figures';
import { dayAfter, levelsIn, limitIn } from './questions';

const MOST_NAMED = 3;
const OFFERS = [
  { label: 'Open the forecast', command: 'forecast' },
  { label: 'Research what matters', command: 'research_what_matters' },
];
const NO_SPREAD =
  'Nothing in the plan has a range, a likelihood or an assumed spread, so the forecast is just its total and its schedule.';

function chanceOf({ percentiles }: Outcome, limit: number, isBeyond: boolean): string {
  const within = Math.max(
    0,
    percentiles.findLastIndex((figure) => figure <= limit),
  );
  return chanceWords((isBeyond ? 100 - within : within) / 100);
}

function amountWords(
  cost: Outcome | null,
  info: ProjectInfo,
  limit: Money,
  isBeyond: boolean,
): string {
  const shown = formatMoney(limit);
  if (!cost) return `The plan has no costs to compare with ${shown}.`;
  const rate = exchangeOf(info).get(limit.currency);
  if (!rate) {
    return `The plan is in ${info.currency} and has no rate for ${limit.currency}, so it cannot be compared with ${shown}. Set a rate, or ask in ${info.currency}.`;
  }
  return `The chance of ${isBeyond ? 'going over' : 'staying within'} ${shown} is ${chanceOf(cost, limit.amount * rate, isBeyond)}.`;
}

function limitWords({ cost, finish }: Forecast, project: Project, question: string): string {
  const info = projectOf(project.tree);
  const limit = limitIn(question, info.currency);
  if (!limit) return '';
  const { isBeyond } = limit;
  if ('amount' in limit) return amountWords(cost, info, limit.amount, isBeyond);
  if (!finish) return 'The plan has no durations, so it has no finish to forecast.';
  const numberOf = (day: string): number => dayNumberOf(instantOf(day));
  const sentence = (day: number, aside = ''): string =>
    `The chance of finishing ${isBeyond ? 'after' : 'by'} ${dayWords(day)}${aside} is ${chanceOf(finish, day, isBeyond)}.`;
  if ('day' in limit) return sentence(numberOf(limit.day) - Number(limit.isBefore));
  // The question does not say from when it counts, so both are answered.
  return [...new Set([today(), dayOf(project.schedule().projectStart)])]
    .map((from) =>
      sentence(
        numberOf(dayAfter(limit.length, from) ?? from),
        `, ${limit.length} from ${from === today() ? 'today' : 'the project’s start'},`,
      ),
    )
    .join(' ');
}

function levelWords(forecast: Forecast, question: string): string {
  return levelsIn(question)
    .filter((level, _, levels) => level !== CONFIDENCE || levels.length > 1)
    .map((level) => plainWords(forecast, level) && `P${level}: ${plainWords(forecast, level)}`)
    .filter(Boolean)
    .join('\n');
}

/** Each with the first rows that it is about. */
function caveatWords(forecast: Forecast, tree: TreeReader): string[] {
  return caveatsOf(forecast).map(({ text, ids }) => {
    const rows = ids.slice(0, MOST_NAMED).flatMap((id) => tree.get(id) ?? []);
    return rows.length > 0 ? `${text} See ${named(rows)}.` : text;
  });
}

function costWords(forecast: Forecast, tree: TreeReader): string {
  const { cost, currency } = forecast;
  if (!varies(cost)) return '';
  const { planned = 0, target, chanceOfTarget = 0 } = cost;
  const amount = (at: number): string => roughAmount(percentile(cost, at), cost, currency);
  const gap = percentile(cost, CONFIDENCE) - planned;
  const need =
    gap > 0
      ? `needs a contingency of ${roughAmount(gap, cost, currency, true)}`
      : 'needs no contingency';
  return [
    `Eight runs in ten cost between ${amount(10)} and ${amount(90)}.`,
    meanWords(forecast),
    `To be ${CONFIDENCE}% sure, the total of ${formatRounded(planned, currency)} ${need}.`,
    target === undefined
      ? ''
      : `The chance of staying within the ${budgetName(rootOf(tree))} of ${formatRounded(target, currency)} is ${chanceWords(chanceOfTarget)}.`,
  ]
    .join(' ')
    .trim();
}

function finishWords({ finish }: Forecast): string {
  if (!varies(finish)) return '';
  const day = (at: number): string => dayWords(percentile(finish, at));
  const spread = `Eight runs in ten finish between ${day(10)} and ${day(90)}.`;
  const { target = finish.planned, chanceOfTarget = finish.chanceOfPlanned } = finish;
  if (target === undefined || chanceOfTarget === undefined) return spread;
  const goal = finish.target === undefined ? 'the scheduled finish' : 'the deadline';
  return `${spread} The chance of meeting ${goal}, ${dayWords(target)}, is ${chanceWords(chanceOfTarget)}.`;
}

const largestOf = (tree: TreeReader, outcome: Outcome | null): TreeNode[] =>
  sharesByRow(outcome?.drivers ?? [])
    .slice(0, MOST_NAMED)
    .flatMap(({ id }) => tree.get(id) ?? []);

/** Without a question, it is the command by name, which also opens the pane. */
export async function tellHowSure(app: App, question = ''): Promise<Said> {
  if (!question) app.commands.run('forecast');
  const project = app.project.peek();
  const { tree } = project;
  const forecast = await currentForecast(app, project).catch(messageOf);
  if (typeof forecast === 'string') return tell(app, { text: forecast });
  if (app.project.peek() !== project) return { text: 'Another project was opened meanwhile.' };
  const instead = question ? [searchInstead(question)] : [];
  const caveats = caveatWords(forecast, tree);
  if (!forecast.cost && !forecast.finish)
    return tell(app, { text: [NOTHING_TO_FORECAST, ...caveats].join('\n\n'), actions: instead });

  const [ofCost, ofFinish] = [largestOf(tree, forecast.cost), largestOf(tree, forecast.finish)];
  const assumed = assumedWords(forecast);
  const lines = [
    limitWords(forecast, project, question),
    levelWords(forecast, question),
    plainWords(forecast) || NO_SPREAD,
    costWords(forecast, tree),
    finishWords(forecast),
    ofCost.length > 0 && `The largest doubt in the cost is in ${named(ofCost)}.`,
    ofFinish.length > 0 && `The largest doubt in the finish is in ${named(ofFinish)}.`,
    ...caveats,
    assumed && `${assumed} The spreads are assumptions, and are not calibrated.`,
  ];
  return tell(app, {
    text: lines.filter(Boolean).join('\n\n'),
    nodes: listed([...new Set([...ofCost, ...ofFinish])], () => ''),
    actions: [...OFFERS, ...instead],
  });
}
