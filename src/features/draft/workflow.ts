import { STORY_NAME } from '../../app/runs/sample-marks';
import { UNTITLED } from '../../app/workspace/workspace';
import { runSliced } from '../../common/steps';
import { clip, counted, grouped, oneLine } from '../../common/text';
import type { Opening } from '../../merge/opening';
import type { Report } from '../../research/report';
import { briefOf } from '../../research/steps/brief';
import type { Workflow } from '../../research/workflow';
import { Schedule } from '../../schedule/schedule';
import { dayAt } from '../../tree/date-order';
import type { NodeId } from '../../tree/node';
import { DUE_KEY } from '../../tree/patterns';
import { DEFAULT_CALENDAR } from '../../tree/timing';
import { projectOf, rootOf, type Tree } from '../../tree/tree';
import { type BriefInput, briefFrom, dayOf, type Held } from './brief';
import { headerOf } from './header';
import { draftPrompt, type Reply, salvaged } from './reply';
import { readRows } from './rows';
import { deadlineBeside, EVERY_DAY, eventNote, finishNote } from './timing';

export interface DraftInput extends BriefInput {
  readonly rootId: NodeId;
  readonly brief: string;
  readonly held: Held;
  /** A plan that has rows keeps its brief. */
  readonly hasRows: boolean;
}

export interface DraftDetail {
  /** The guesses, and what was changed or left out. */
  readonly notes: readonly string[];
}

const LONGEST_SENTENCE = 2000;
const LONGEST_TITLE = 120;
/** As many as can be priced in one run. */
const MOST_ROWS = 500;
const SUMMARY =
  'This first pass drew only on what the model knows, so it is a draft with no prices and no sources yet. Each row stays marked until you change or confirm it.';
const NO_ROWS =
  'The model found no project in that. Say what you want to do, where and by when, in a sentence.';
const NO_FINDINGS = { summary: '', sections: [], sources: [] };

function heldBy(tree: Tree): Held {
  const root = rootOf(tree);
  const { brief, schedule, currency, budget } = projectOf(tree);
  return {
    // Under the sample's name, the user's own plan would be priced and labelled as fiction.
    placeholder: [UNTITLED, STORY_NAME].includes(root.name) ? root.name : undefined,
    place: brief?.place,
    start: schedule?.start?.slice(0, 10),
    deadline: dayAt(root, DUE_KEY),
    currency,
    hasBudget: budget !== undefined,
  };
}

/** Without a start of its own, a plan would begin on the day of its event. */
function startingBefore(day: string, opening: Opening, today: string): Opening {
  if (opening.start && opening.start < day) return opening;
  return { ...opening, start: today, stated: [...(opening.stated ?? []), 'start'] };
}

async function reportOf(reply: Reply, input: DraftInput): Promise<Report<DraftDetail>> {
  const { held, today, hasRows, sentence } = input;
  const rows = reply.rows.slice(0, MOST_ROWS);
  const begins = held.start ?? dayOf('start', reply.start, input).day;
  const date = hasRows ? {} : dayOf('date', reply.event, { ...input, start: begins });
  const row = reply.event?.row.trim();
  const fixed = row && date.day && !date.isPeriod ? { row, day: date.day } : undefined;
  const { plan, suggestions, remarked, event } = await runSliced(readRows(rows, sentence, fixed));
  const brief = hasRows ? undefined : briefFrom(reply, input, held);
  let opening = brief?.opening;
  if (opening && fixed && event && !held.start) opening = startingBefore(fixed.day, opening, today);
  const start = held.start ?? opening?.start ?? today;
  const calendars = event && [DEFAULT_CALENDAR, EVERY_DAY];
  plan.update(plan.rootId, { project: { ...projectOf(plan), schedule: { start, calendars } } });
  const schedule = new Schedule(plan, { today });
  const finish = schedule.hasWork ? schedule.finishDay : undefined;
  const dates = event && schedule.of(event.id);
  if (opening && event && dates) {
    const isLast = dates.finishDay === finish;
    const deadline = deadlineBeside(opening.deadline, event, isLast);
    opening = { ...opening, deadline, calendar: EVERY_DAY };
  }
  const beyond = reply.rows.length - rows.length;
  const notes = [
    finishNote(finish, held.deadline ?? opening?.deadline),
    dates && eventNote(event, dates.startDay),
    event && date.note,
    date.day && !event && 'No row is fixed to your date, so all dates are the earliest possible.',
    ...(brief?.notes ?? ['The plan has rows already, so its brief and deadline stay as they are.']),
    beyond > 0 &&
      `A draft holds ${MOST_ROWS} rows, so ${counted(beyond, 'more is', 'more are')} left out.`,
    remarked > 0 && `${counted(remarked, 'row has', 'rows have')} a remark in the list below.`,
  ];
  const phases = suggestions.filter(({ heading }) => heading).length;
  return {
    ...NO_FINDINGS,
    status: 'complete',
    summary: SUMMARY,
    header: headerOf(opening, finish),
    counts: [counted(phases, 'phase'), counted(rows.length, 'row')],
    detail: { notes: notes.flatMap((note) => note || []) },
    proposal: { label: 'Add the draft', destination: input.rootId, opening, suggestions },
  };
}

export const draftWorkflow: Workflow<DraftInput, DraftDetail> = {
  id: 'draft_plan',

  prepare(request) {
    const { tree, today } = request;
    const sentence = request.text.trim();
    if (sentence.length > LONGEST_SENTENCE)
      return {
        refusal: `Describe the project in ${grouped(LONGEST_SENTENCE)} characters at most.`,
      };
    const hasRows = tree.size > 1;
    // A new project's currency is only a default, which must not outweigh the sentence's place.
    const hasBrief = hasRows || projectOf(tree).brief !== undefined;
    const brief = (hasBrief && briefOf({ ...request, selection: [], destination: null })) || '';
    return {
      title: clip(oneLine(sentence), LONGEST_TITLE),
      input: { sentence, today, brief, hasRows, rootId: tree.rootId, held: heldBy(tree) },
      options: { neverSearches: true },
    };
  },

  async run(input, context) {
    const prompt = draftPrompt(input.sentence, input.brief, input.today);
    const { value, problem, text } = await context.step(
      { id: 'draft', title: 'Drafting the plan' },
      (step) => step.structure(prompt),
    );
    const reply = value ?? salvaged(text ?? '');
    if (!reply?.rows.length)
      return {
        ...NO_FINDINGS,
        status: problem ? 'failed' : 'empty',
        message: problem?.message ?? NO_ROWS,
      };
    const report = await reportOf(reply, input);
    if (!problem) return report;
    const arrived = counted(reply.rows.length, 'row');
    const message = `${problem.message} The draft stops after ${arrived}, so work is missing and its finish may be too early.`;
    return { ...report, status: 'partial', message };
  },
};
