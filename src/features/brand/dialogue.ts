import { oneLine } from '../../common/text';
import type { RunContext } from '../../research/context';

export const LONGEST_QUESTION = 1000;

const YES =
  /^(?:y|yes|yep|yeah|sure|ok|okay|correct|right|exactly|confirm\w*|go ahead|please do|that's (?:it|right))\b/i;
const NO =
  /^(?:no|nope|neither|none|another|something else|not (?:that|sure)|i don'?t know|help)\b/i;

export const isYes = (reply: string): boolean => YES.test(reply);

/** The reply names nothing, so the question stands. */
export function isNoAnswer(reply: string): boolean {
  return NO.test(reply) || YES.test(reply) || !/[\p{L}\p{N}]/u.test(reply);
}

/** The user's question, and all that they have been asked about it since. */
export class Dialogue {
  readonly question: string;
  readonly turns: { readonly key: string; readonly asked: string; readonly reply: string }[] = [];
  readonly #context: Pick<RunContext, 'ask'>;

  constructor(question: string, context: Pick<RunContext, 'ask'>) {
    this.question = question;
    this.#context = context;
  }

  /** Everything that the user wrote or chose. */
  get words(): string[] {
    return [this.question, ...this.turns.map(({ reply }) => reply)];
  }

  /** Replies are stored by `key` and number. Those for the metric and the brand share a key. */
  ask(text: string, options: readonly string[], key = 'reply'): string {
    const number = this.turns.filter((turn) => turn.key === key).length + 1;
    const question = {
      kind: 'choice',
      text,
      options: [...new Set(options)].filter(Boolean),
    } as const;
    const stored = this.#context.ask(`${key}-${number}`, question);
    const reply = oneLine(String(stored).slice(0, LONGEST_QUESTION));
    this.turns.push({ key, asked: text, reply });
    return reply;
  }
}
