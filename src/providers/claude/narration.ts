import type { Range } from '../../evidence/markdown';
import { sentencesOf } from '../../evidence/sentences';

/** Paragraphs of plain, finished prose. A heading, table or lead-in says what follows is about. */
const OPENING_PROSE = /^(\s*)((?:\p{L}[^\n]*[.!。]\n\s*\n)*)/u;

/** A cited block often stops short of its sentence's end. */
function sentenceEnd(text: string, { start, end }: Range): number {
  const claimEnd = start + text.slice(start, end).trimEnd().length;
  const lineEnd = `${text}\n`.indexOf('\n', claimEnd);
  const sentences = sentencesOf(text.slice(start, lineEnd));
  const last = sentences.find((sentence) => start + sentence.end >= claimEnd);
  return Math.max(end, start + (last?.end ?? 0));
}

/**
 * Takes the narration out of the text from `from` on, which a tool call follows. With nothing cited
 * that is all of it. Otherwise it is the opening paragraphs and whatever follows the last cited
 * sentence, and the cited ranges move back by the length of that opening.
 */
export function withoutNarration(
  text: string,
  from: number,
  cited: readonly Range[],
): { text: string; movedBack: number } {
  const first = cited[0];
  const last = cited.at(-1);
  if (!first || !last) return { text: text.slice(0, from), movedBack: 0 };
  const [, gap = '', opening = ''] = OPENING_PROSE.exec(text.slice(from, first.start)) ?? [];
  const start = from + gap.length;
  const kept = text.slice(start + opening.length, sentenceEnd(text, last));
  return { text: text.slice(0, start) + kept, movedBack: opening.length };
}
