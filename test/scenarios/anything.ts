// Seeded answers in any layout, and replies to a selecting call that may hold anything at all.
import fc from 'fast-check';
import type { chance } from '../faults/faults';
import type { Passage, Script, StandInRequest } from '../stand-in';
import { sentencesIn } from './selecting';

type Dice = ReturnType<typeof chance>;

/** A word of the model's own, which no answer holds. */
export const POISON = 'Zzyzx';

const NAMES = ['Alder', 'Birch', 'Cedar'];

/** Each sentence and cell has a figure of its own, so that no two are alike. */
export function anyAnswer(dice: Dice): Script {
  let figure = 100 + dice.below(800_000);
  const sources = () =>
    dice.of([['a'], ['b'], ['c'], ['a', 'c']]).map((site) => `https://${site}.example/`);
  const sentence = (name: string) =>
    dice.of([
      `${name} costs $${++figure}.`,
      `${name} was $${++figure}, and is now $${++figure}.`,
      `${name} ships in ${++figure} weeks.`,
      `${name} model ${++figure} is not approved for outdoor use.`,
      `It is made by Larch in plant ${++figure}.`,
    ]);
  const layouts: (() => Passage[])[] = [
    () => [{ text: `${sentence(dice.of(NAMES))}\n\n` }],
    () => [
      ...NAMES.map((name) => ({ text: `${sentence(name)} `, sources: sources() })),
      { text: `${sentence('Dogwood')}\n\n` },
    ],
    () => [
      ...NAMES.map((name) => ({
        text: `- **${name}**: ${sentence(name)} ${sentence(name)}\n`,
        sources: dice.below(4) > 0 ? sources() : [],
      })),
      { text: '\n' },
    ],
    () => [
      { text: '| Oven | Price | Lead time |\n|---|---|---|\n' },
      ...NAMES.flatMap((name) => [
        { text: `| ${name} | ` },
        { text: `$${++figure}`, sources: sources() },
        { text: ' | ' },
        { text: `${++figure} weeks`, sources: sources() },
        { text: ' |\n' },
      ]),
      { text: '\n' },
    ],
  ];
  const blocks = Array.from({ length: 1 + dice.below(3) }, () => dice.of(layouts)());
  return { prose: blocks.flat() };
}

/** Fills a schema with real and made-up sentence numbers, and with copied and made-up words. */
function filled(schema, dice: Dice, sentences: { number: number; text: string }[]): unknown {
  const {
    type,
    properties = {},
    items,
    enum: choices,
  } = schema.anyOf ? dice.of(schema.anyOf) : schema;
  const near = dice.of(sentences);
  const words = () => {
    const all = near.text.split(' ');
    const start = dice.below(all.length);
    const copied = all.slice(start, start + 1 + dice.below(3)).join(' ');
    const price = /\$[\d,.]*\d|\d+ weeks/.exec(near.text)?.[0] ?? copied;
    return dice.of([
      copied,
      price,
      price,
      near.text,
      dice.of(NAMES),
      POISON,
      `${copied} ${POISON}`,
    ]);
  };
  const number = () =>
    dice.of([near.number, near.number, near.number, near.number, 0, -1, 1.5, 999]);
  if (choices) return dice.of(choices);
  if (type === 'array')
    return Array.from({ length: dice.below(5) }, () => filled(items, dice, sentences));
  if (type === 'number' || type === 'integer') return number();
  if (type === 'string') return words();
  if (type === 'boolean') return dice.below(4) > 0;
  if (type !== 'object') return null;
  const entries = Object.entries(properties).map(([key, part]) => [
    key,
    filled(part, dice, 'words' in properties ? [near] : sentences),
  ]);
  // Keys that the schema does not have, where a paraphrase would go.
  return { detail: POISON, description: POISON, quote: POISON, ...Object.fromEntries(entries) };
}

/** The right reply with some of its numbers and words changed. */
function twisted(value: unknown, dice: Dice): unknown {
  if (Array.isArray(value)) return value.map((part) => twisted(part, dice));
  if (typeof value === 'object' && value !== null)
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [key, twisted(part, dice)]),
    );
  if (dice.below(4) > 0) return value;
  if (typeof value === 'number') return value + dice.of([-1, 1, 2]);
  return typeof value === 'string' ? dice.of([POISON, `${value} ${POISON}`]) : value;
}

const schemaOf = ({ body }: StandInRequest) =>
  body.generationConfig?.responseJsonSchema ??
  body.text?.format.schema ??
  body.output_config.format.schema;

export function anyReply(dice: Dice, request: StandInRequest, right: Script): Script {
  const shaped = () => ({ json: filled(schemaOf(request), dice, sentencesIn(request)) });
  const mistaken = () => ({ json: twisted(right.json, dice) });
  const junk = () => ({
    json: fc.sample(fc.jsonValue(), { seed: dice.below(1e9), numRuns: 1 })[0],
  });
  const chatter = () => ({ text: `${POISON} says that it is banned.` });
  return dice.of([shaped, shaped, shaped, mistaken, mistaken, junk, chatter])();
}
