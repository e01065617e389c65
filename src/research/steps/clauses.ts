import type { Range } from '../../evidence/markdown';
import { CLAUSE_BREAK } from './vocabulary';

const BREAKS = new RegExp(CLAUSE_BREAK, 'gi');

export function clausesOf(sentence: string): Range[] {
  const starts = [0, ...[...sentence.matchAll(BREAKS)].map(({ index }) => index)];
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? sentence.length }));
}

export function clauseAt(sentence: string, offset: number): Range {
  const whole = { start: 0, end: sentence.length };
  return clausesOf(sentence).findLast(({ start }) => start <= offset) ?? whole;
}
