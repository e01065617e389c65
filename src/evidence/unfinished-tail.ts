import { blocksOf, cellsOf, HIDDEN, masked } from './markdown';
import { isFinished, sentencesOf } from './sentences';
import type { Answer } from './source';

/** The brackets of links and of every vendor's markers, by the sign that closes them. */
const OPENER_OF: Readonly<Record<string, string>> = {
  ')': '(',
  ']': '[',
  '）': '（',
  '】': '【',
  '\ue201': '\ue200',
};
const OPENERS = new Set(Object.values(OPENER_OF));
/** A last word that is an address, or a ChatGPT marker without its brackets, may lack its end. */
const CUT_WORD = /(?:<?https?:|\bwww\.|citeturn|\bturn\d)\S{0,2000}$/i;

/** Where the first bracket of a line opens that is never closed, or else the line's length. */
function firstOpenBracket(line: string): number {
  const open: { sign: string; start: number }[] = [];
  let label = { start: 0, end: -1 };
  for (let at = 0; at < line.length; at++) {
    const sign = line.charAt(at);
    const last = open.at(-1);
    if (OPENERS.has(sign)) {
      // A link starts at its label.
      open.push({ sign, start: sign === '(' && label.end === at ? label.start : at });
    } else if (last && last.sign === OPENER_OF[sign]) {
      open.pop();
      if (sign === ']') label = { start: last.start, end: at + 1 };
    }
  }
  const awaitsAddress = label.end === line.length && !masked(line).endsWith(HIDDEN);
  return open[0]?.start ?? (awaitsAddress ? label.start : line.length);
}

/** Where the marker, link or aside starts that a text breaks off in, or else the text's length. */
function closedLength(text: string): number {
  const lineStart = text.lastIndexOf('\n') + 1;
  const line = text.slice(lineStart);
  const bracket = firstOpenBracket(line);
  if (bracket < line.length) return lineStart + bracket;
  const word = CUT_WORD.exec(line);
  const isClosed = !word || /[)\]>\ue201】|]/.test(word[0]);
  return isClosed ? text.length : lineStart + word.index;
}

/** Where the whole sentences and rows of a text stop. */
function finishedLength(text: string): number {
  const block = blocksOf(text).at(-1);
  if (!block || block.end < text.length) return text.length;
  const mask = masked(text.slice(block.start));
  if (block.headers) {
    const whole = mask.trimEnd().endsWith('|') && cellsOf(mask).length >= block.headers.length;
    return whole ? text.length : block.lineStart;
  }
  const last = sentencesOf(mask).at(-1);
  if (!last) return block.lineStart;
  const spaceFollows = last.end < mask.length && /\d\.$/.test(mask.slice(0, last.end).slice(-2));
  if (spaceFollows || isFinished(mask.slice(last.start, last.end))) return text.length;
  return last.start === 0 ? block.lineStart : block.start + last.start;
}

/**
 * Drops the marker and the sentence that a partial answer was cut off in, so that "1,2" never
 * becomes a cost, and the dot in "([site." never ends a sentence.
 */
export function withoutUnfinishedTail(answer: Answer): Answer {
  const closed = closedLength(answer.text);
  // A marker follows a word's end as a space does: "$900.[1" is not half of $900.50.
  const words = closed < answer.text.length ? `${answer.text.slice(0, closed)} ` : answer.text;
  const length = Math.min(closed, finishedLength(words));
  if (length === answer.text.length) return answer;
  const text = answer.text.slice(0, length).trimEnd();
  const spans = answer.spans
    .filter((span) => span.start < text.length)
    .map((span) => ({ ...span, end: Math.min(span.end, text.length) }));
  return { ...answer, text, spans };
}
