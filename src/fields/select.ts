import { fold } from '../text/fold';
import type { FieldKind, FieldLimits, Reading } from './kind';
import { refusal } from './kind';

function choiceWords(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

const NEGATIONS = new Set(['no', 'not', 'non', 'never']);

function matchChoice(text: string, choices: readonly string[]): string | undefined {
  const given = choiceWords(text);
  const key = given.join('');
  const negated = given.some((word) => NEGATIONS.has(word));
  const looserAndLooser: ((choice: string) => boolean)[] = [
    (choice) => choice === text,
    (choice) => choice.toLowerCase() === text.toLowerCase(),
    (choice) => key !== '' && choiceWords(choice).join('') === key,
    (choice) => key.length >= 3 && !negated && choiceWords(choice).join('').startsWith(key),
    (choice) => !negated && ` ${given.join(' ')} `.includes(` ${choiceWords(choice).join(' ')} `),
  ];
  for (const matches of looserAndLooser) {
    const [choice, another] = choices.filter(matches);
    if (choice !== undefined) return another === undefined ? choice : undefined;
  }
  return undefined;
}

function parse(text: string, { options: choices = [] }: FieldLimits): Reading {
  const value = choices.length > 0 ? matchChoice(text, choices) : text;
  return value === undefined ? refusal(text, `is not one of: ${choices.join(', ')}.`) : { value };
}

export const select: FieldKind = {
  parse,
  rank: (text, { options = [] }) => (options.includes(text) ? options.indexOf(text) : null),
  isProse: false,
  rollsUp: false,
  stored: 'as-written',
  wordsWanted: ({ options }) => `words that name one of: ${options?.join(', ')}`,
  inProse: 'words',
  input: 'line',
  width: 120,
  offeredAs: 'Yes or no',
};
