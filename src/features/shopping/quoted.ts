import type { Sentence } from '../../evidence/numbered';
import type { Finding } from '../../research/report';
import { findingsOf } from '../../research/steps/findings';
import type { NumberedAnswer } from '../../research/steps/numbered-answer';

/** A whole sentence of an answer, with the pages that the provider cites for it. */
export interface Quoted extends Pick<Finding, 'sources' | 'confirmed' | 'doubt'> {
  readonly text: string;
  /** The titles over it, where the sentence itself does not say what it is about. */
  readonly about?: string;
}

export function quote(numbered: NumberedAnswer, sentence: Sentence): Quoted {
  const { text, sources, leads } = sentence;
  const [finding] = findingsOf(numbered, '', [sentence], '');
  const about = leads.filter((lead) => !text.includes(lead)).join(', ') || undefined;
  return { text, sources, about, confirmed: finding?.confirmed, doubt: finding?.doubt };
}

/** For prompts and notes, where a sentence has no titles over it. */
export const withSubject = ({ text, about }: Quoted): string =>
  about ? `(${about}) ${text}` : text;
