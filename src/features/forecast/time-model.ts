// The schedule's own forward pass, run again with other lengths.
import { ROLE } from '../../schedule/activity';
import { forwardPass } from '../../schedule/forward';
import { dayNumber, dayNumberOf } from '../../schedule/instants';
import type { Length } from '../../schedule/lengths';
import type { Row } from '../../schedule/network';
import { overruledIn } from '../../schedule/problems';
import { isLoose } from '../../schedule/risks';
import { daysOf } from '../../schedule/row-dates';
import { type Lengths, plannedLengths, Timetable } from '../../schedule/timetable';
import type { WorkingTime } from '../../schedule/working-time';
import { fieldOf, type NodeId } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { nodeAt } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { type Leverage, markDeciding } from './deciding';
import { CHANNEL, type Draws } from './draws';
import { type Fork, type Forks, holdsLength, type Risk } from './forks';
import type { Model } from './model';
import type { Doubt, Plan } from './plan';
import { Sampler } from './sampler';
import type { Spread } from './spread';
import { TakenOptions } from './taken-options';

/** Where a doubt's minutes go. */
interface Place {
  readonly doubt: Doubt;
  readonly index: number;
  readonly isLeadTime: boolean;
  /** Of a row that is under way, what it has left is in doubt instead. */
  readonly underWay: { remaining?: number } | undefined;
  /** The minutes that are past, and so beyond doubt. */
  readonly worked: number;
  /** The calendar days that one of its minutes takes, on average. */
  readonly days: number;
}

/** A row that is a risk or lies in one. It has its lengths when all of these happen. */
interface AtRisk {
  readonly index: number;
  readonly risks: readonly Risk[];
}

const daysPerMinute = ({ minutesPerWeek }: WorkingTime): number => 7 / minutesPerWeek;

/** The minutes of a started task that lie behind it: up to the status date, or else its share done. */
function workedOf({ statusDate }: Timetable, { activity }: Row, { minutes }: Length): number {
  const { progress, pin, clock, timing } = activity;
  if (progress !== 'started') return 0;
  const worked =
    pin?.start !== undefined && statusDate > pin.start
      ? clock.between(pin.start, statusDate)
      : (minutes * (timing.percentComplete ?? 0)) / 100;
  return Math.min(minutes, Math.round(worked));
}

export class TimeModel implements Model {
  readonly planned: number | undefined;
  readonly target: number | undefined;
  readonly isEmpty: boolean;
  readonly looseRisks: readonly NodeId[];
  /** The rows whose fixed dates overruled a link or an order in the latest run. */
  overruling: readonly Row[] = [];
  readonly doubts: readonly Doubt[];
  readonly forks: readonly Fork[];
  readonly values: Float64Array;
  readonly weights: Float64Array;
  readonly #table: Timetable;
  readonly #stated: Lengths;
  readonly #fixed: readonly Row[];
  readonly #places: Place[] = [];
  readonly #options: TakenOptions;
  readonly #atRisk: readonly AtRisk[];
  readonly #sampler: Sampler;
  readonly #leverage: Leverage;

  constructor(plan: Plan, forks: Forks) {
    const { schedule } = plan;
    const { network } = schedule;
    const { rows, riskRows } = network;
    const due = rows[0]?.activity.due;
    const hasDates = (rows[0]?.role ?? ROLE.untimed) > ROLE.marker;
    const timedRisks = riskRows.filter((row) => forks.risks.has(row.id) && holdsLength(row));
    this.planned = hasDates ? dayNumber(schedule.finishDay) : undefined;
    this.target = due === undefined ? undefined : dayNumberOf(due - 1);
    this.isEmpty = !hasDates && timedRisks.length === 0;
    this.looseRisks = timedRisks.filter(isLoose).map(({ id }) => id);
    this.#table = new Timetable(network, schedule.projectStart);
    this.#stated = plannedLengths(network);
    this.#leverage = plannedLengths(network);
    this.#fixed = rows.filter(({ activity }) => activity.pin || activity.limits.length > 0);
    this.#atRisk = riskRows
      .filter(({ activity }) => activity.duration || activity.leadTime)
      .map(({ id, index }) => ({
        index,
        risks: pathTo(plan.tree, id).flatMap((above) => forks.risks.get(above.id) ?? []),
      }));
    this.#options = new TakenOptions(plan, forks);
    this.forks = [
      ...timedRisks.flatMap(({ id }) => forks.risks.get(id) ?? []),
      ...this.#options.forks,
    ];
    for (const row of rows) this.#followProgress(row);
    for (const row of rows) if (!row.isRejected) this.#addDoubts(plan, row);
    this.doubts = this.#places.map(({ doubt }) => doubt);
    this.#sampler = new Sampler(this.doubts);
    this.values = this.#sampler.values;
    this.weights = new Float64Array(this.doubts.length);
  }

  run(draws: Draws): number {
    const table = this.#table;
    this.#options.apply();
    this.#drawLengths(draws);
    forwardPass(table);
    this.#weigh();
    this.overruling = this.#fixed.filter((row) => !table.of(row).isOut && overruledIn(table, row));
    if (table.finish === Number.NEGATIVE_INFINITY) return dayNumberOf(table.projectStart);
    return dayNumber(daysOf(table, table.network.rows[0] as Row).finishDay);
  }

  #drawLengths(draws: Draws): void {
    const places = this.#places;
    const { durations, leadTimes } = this.#table.lengths;
    this.#sampler.draw(draws);
    for (const { index } of this.#atRisk) {
      durations[index] = this.#stated.durations[index] as number;
      leadTimes[index] = this.#stated.leadTimes[index] as number;
    }
    for (let at = 0; at < places.length; at++) {
      const { index, isLeadTime, underWay, worked } = places[at] as Place;
      const minutes = worked + Math.floor((this.values[at] as number) + 0.5);
      if (underWay) underWay.remaining = minutes;
      else (isLeadTime ? leadTimes : durations)[index] = minutes;
    }
    this.#clearAbsent(this.#table.lengths);
  }

  /** Of the risks that do not happen in this run. */
  #clearAbsent({ durations, leadTimes }: Lengths): void {
    for (const { index, risks } of this.#atRisk) {
      if (risks.every((risk) => risk.happens)) continue;
      durations[index] = 0;
      leadTimes[index] = 0;
    }
  }

  #weigh(): void {
    const places = this.#places;
    const { durations, leadTimes } = this.#leverage;
    markDeciding(this.#table, this.#leverage);
    this.#clearAbsent(this.#leverage);
    for (let at = 0; at < places.length; at++) {
      const { index, isLeadTime, days } = places[at] as Place;
      this.weights[at] = ((isLeadTime ? leadTimes : durations)[index] as number) * days;
    }
  }

  /** What a row has left is read from its timing, so each run needs one that it may write. */
  #followProgress(row: Row): void {
    if (!this.#table.resumes(row)) return;
    row.activity = { ...row.activity, timing: { ...row.activity.timing } };
  }

  #addDoubts(plan: Plan, row: Row): void {
    const table = this.#table;
    const { duration, leadTime, clock, pin, timing, progress } = row.activity;
    if (progress === 'finished') return;
    const node = nodeAt(plan.tree, row.id);
    const { index } = row;
    if (duration && !row.isBranch && pin?.finish === undefined) {
      const underWay = table.resumes(row) ? timing : undefined;
      const worked = underWay ? 0 : workedOf(table, row, duration);
      const left = underWay ? (timing.remaining ?? 0) : duration.minutes - worked;
      const stated = underWay || worked > 0 ? scaledTo(duration, left) : duration;
      const doubt = plan.doubtOf(node, DURATION.key, stated, CHANNEL.duration);
      const days = daysPerMinute(clock);
      if (doubt) this.#places.push({ doubt, index, isLeadTime: false, underWay, worked, days });
    }
    if (leadTime && (row.hasOrder || row.isRisk)) {
      const { leadTimeKeys } = table.network.basis;
      const key = leadTimeKeys.find((one) => `${fieldOf(node, one) ?? ''}`.trim()) as string;
      const doubt = plan.doubtOf(node, key, leadTime, CHANNEL.leadTime);
      const days = daysPerMinute(table.leadClock(row));
      if (doubt)
        this.#places.push({ doubt, index, isLeadTime: true, underWay: undefined, worked: 0, days });
    }
  }
}

/** What is left of a task is as uncertain, in proportion, as the whole of it. */
function scaledTo({ low, high, likely, minutes }: Length, left: number): Spread {
  if (minutes === 0) return { low: left, high: left };
  const part = (figure: number): number => (figure / minutes) * left;
  return { low: part(low), high: part(high), likely: likely && part(likely) };
}
