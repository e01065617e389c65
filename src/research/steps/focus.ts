import * as v from 'valibot';
import { getOwn } from '../../common/records';
import type { Pattern } from '../../tree/pattern';

export const FOCUS_SECTION = 'focus';
export const LONGEST_FOCUS = 2000;

export const focusSettingsSchema = v.object({
  /** By pattern key: the user's own text, a concern on each line. */
  byPattern: v.fallback(v.record(v.string(), v.string()), {}),
});

/** What searches look for: the user's lines, or else the pattern's. */
export function focusOf({ key, research }: Pattern, stored: unknown): readonly string[] {
  const { byPattern } = v.parse(v.fallback(focusSettingsSchema, { byPattern: {} }), stored);
  const lines = (getOwn(byPattern, key) ?? '').slice(0, LONGEST_FOCUS).split('\n');
  const own = lines.map((line) => line.trim()).filter(Boolean);
  return own.length > 0 ? own : research.focus;
}
