import * as v from 'valibot';
import {
  bullets,
  DATA_RULE,
  NOTHING_FOUND_REPLY,
  paragraphs,
  SHORT_SENTENCES_RULE,
} from '../../research/steps/prompts';
import { described } from '../../research/steps/selection';
import { CONDITION_READINGS } from './condition';
import type { Market } from './item';

const ROLE = 'You help someone who is selling surplus equipment.';

/** A text that a model may leave out or give as null. */
export function textAbout(description: string): v.GenericSchema<unknown, string> {
  return v.nullish(described(v.string(), description), '');
}

/** One of the conditions, or "Not stated". Any other word is read as that too. */
export function conditionAbout(description: string): v.GenericSchema<unknown, string> {
  const choices = `One of: ${CONDITION_READINGS.join(', ')}. What does not work is "For parts".`;
  return v.optional(described(v.string(), `${description} ${choices}`), '');
}

export function instructions(task: string, rules: readonly string[]): string {
  return paragraphs(`${ROLE} ${task}`, `Rules:\n${bullets([...new Set([...rules, DATA_RULE])])}`);
}

/** Asks for prose alone: a search that is asked for a data format comes back without sources. */
export function searchFor(task: string, rules: readonly string[], { today }: Market): string {
  return instructions(`Today is ${today}. Search before you answer. ${task}`, [
    ...rules,
    SHORT_SENTENCES_RULE,
    'State only what your sources state. Copy codes and prices exactly.',
    `If the search finds nothing relevant, reply with exactly this: ${NOTHING_FOUND_REPLY}`,
  ]);
}
