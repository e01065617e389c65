import { numberSentences, type Sentence } from '../../evidence/numbered';
import { passageWith } from '../../evidence/passages';
import type { Answer, Excerpt, Source } from '../../evidence/source';
import { tagged } from './prompts';
import { standsIn } from './stands-in';

export const isCited = ({ sources }: Sentence): boolean => sources.length > 0;

/** A sentence under its heading and the leads of its bullets, where a name often stands alone. */
export function withTitles({ heading, leads, text }: Sentence): string {
  return [heading, ...leads, text].filter(Boolean).join('\n');
}

/**
 * An answer as numbered sentences. A second call can only point at them, so whatever it replies,
 * the words beside a citation are the answer's own and their sources come by lookup.
 */
export class NumberedAnswer {
  readonly answer: Answer;
  readonly sentences: readonly Sentence[];

  /** A text that is not Markdown brings its own sentences. */
  constructor(answer: Answer, sentences: readonly Sentence[] = numberSentences(answer)) {
    this.answer = answer;
    this.sentences = sentences;
  }

  /** One `[n] sentence` a line, under the answer's headings and indented as its bullets are. */
  forPrompt(): string {
    const anyCited = this.sentences.some(isCited);
    const lines = this.sentences.flatMap((sentence, index) => {
      const { number, text, heading, block, depth } = sentence;
      const previous = this.sentences[index - 1];
      const remark = anyCited && !isCited(sentence) ? ' (uncited)' : '';
      return [
        ...(block !== previous?.block && depth === 0 ? [''] : []),
        ...(heading && heading !== previous?.heading ? [`# ${heading}`] : []),
        `${'  '.repeat(depth)}[${number}] ${text}${remark}`,
      ];
    });
    return tagged('answer', lines.join('\n').trim());
  }

  sentence(number: number): Sentence | undefined {
    return this.sentences[number - 1];
  }

  /** The sentences with these numbers, once each and in the answer's order. */
  all(numbers: readonly number[]): Sentence[] {
    const wanted = new Set(numbers);
    return this.sentences.filter(({ number }) => wanted.has(number));
  }

  /** As `all`, for a text that is shown with its sources: an uncited sentence must not join it. */
  pick(numbers: readonly number[]): Sentence[] {
    const sentences = this.all(numbers);
    return sentences.some(isCited) ? sentences.filter(isCited) : sentences;
  }

  /** Whether a name is in the answer's words. */
  writes(name: string): boolean {
    return this.sentences.some((sentence) => {
      const { cell } = sentence;
      const transposed = cell ? `${cell.column}\n${cell.row}` : '';
      return standsIn(name, withTitles(sentence)) || standsIn(name, transposed);
    });
  }

  excerptsOf(sources: readonly Source[]): Excerpt[] {
    const { excerpts = [] } = this.answer;
    return excerpts.filter(({ url }) => sources.some((source) => source.url === url));
  }

  /** The first of some pages whose own words hold every figure of a text. */
  confirmation(
    text: string,
    sources: readonly Source[],
  ): { source: Source; passage: string } | undefined {
    for (const source of sources) {
      const passage = passageWith(text, this.excerptsOf([source]));
      if (passage) return { source, passage };
    }
    return undefined;
  }
}
