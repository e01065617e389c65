// "Launch 6/11" names no field, and may be a day as well as an amount.

import { daysMeant } from '../../text/typed-day';
import type { TreeRequest } from '../requests/request';
import type { Turn } from './turn';

const AN_AMOUNT = 'amount';
const IN_FIGURES = /^\d\d?[-/]\d\d?\.?$/;

/** The days that figures without a sign of money may stand for. */
export function daysInFigures(text: string, today: string): string[] {
  return IN_FIGURES.test(text) ? daysMeant(text, today).map(({ from }) => from) : [];
}

export function askDayOrAmount(turn: Turn, text: string): void {
  const days = daysInFigures(text, turn.stage.today);
  turn.ask('day', `“${text}” may be a date or an amount. Which do you mean?`, [
    ...days.map((day) => ({ answer: day, label: `The date ${day}` })),
    { answer: AN_AMOUNT, label: 'An amount' },
  ]);
}

/** Once the user has picked a day, the order is to move the row there. */
export function withPickedDay(request: TreeRequest): TreeRequest {
  const value = request.picked?.day;
  if (!value || value === AN_AMOUNT) return request;
  return { ...request, details: undefined, field: 'due date', value, isMove: true };
}
