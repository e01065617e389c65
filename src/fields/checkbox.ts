import { oneLine } from '../common/text';
import { withoutAccents } from '../text/fold';
import { lexicon } from '../text/patterns';
import type { FieldKind, Reading } from './kind';
import { refusal } from './kind';

const ANSWERS = lexicon([
  [true, 'yes y true 1 x on done checked ✓ ✔ ☑ ✅ ja wahr oui vrai si sim verdadero да はい 是'],
  [false, 'no n false 0 off unchecked - ✗ ✘ ☐ ❌ nein falsch non faux nao nee falso нет いいえ 否'],
]);

function parse(text: string): Reading {
  const answer = withoutAccents(text.toLowerCase()).replace(/[[\]]|\ufe0f/g, '');
  const [opening = ''] = answer.split(/[,.;:!(]| [-–—] /, 1).map(oneLine);
  const value = oneLine(answer) === '' ? false : ANSWERS.get(/^\d/.test(answer) ? answer : opening);
  return value === undefined ? refusal(text, 'is neither yes nor no.') : { value };
}

export const checkbox: FieldKind = {
  parse,
  isProse: false,
  rollsUp: false,
  stored: 'words',
  wordsWanted: () => 'the "Yes" or "No", or else the words that affirm or deny it',
  inProse: 'yes-or-no',
  input: 'tick',
  example: 'Yes or no',
  width: 100,
};
