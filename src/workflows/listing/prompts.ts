import * as v from 'valibot';
import { described } from '../shared/described';
import { bullets, DATA_RULE, NOTHING_FOUND_REPLY, paragraphs } from '../shared/prompts';
import type { Market } from './item';

const ROLE = 'You help someone who is selling surplus equipment.';

/** A text that a model may leave out or give as null. */
export function textAbout(description: string): v.GenericSchema<unknown, string> {
  return v.nullish(described(v.string(), description), '');
}

export function instructions(task: string, rules: readonly string[]): string {
  return paragraphs(`${ROLE} ${task}`, `Rules:\n${bullets([...rules, DATA_RULE])}`);
}

/** Asks for prose alone: a search that is asked for a data format comes back without sources. */
export function searchFor(task: string, rules: readonly string[], { today }: Market): string {
  return instructions(`Today is ${today}. Search before you answer. ${task}`, [
    ...rules,
    'State only what your sources state. Copy codes and prices exactly.',
    `If the search finds nothing relevant, reply with exactly this: ${NOTHING_FOUND_REPLY}`,
  ]);
}
