import { foldSigns } from '../text/patterns';
import { date } from './date';
import type { FieldKind, FieldLimits, Reading, ReadingOptions } from './kind';
import { refusal } from './kind';

const TIME = /(?<![\d:])(\d\d?)(?::(\d\d)(?::\d\d(?:\.\d+)?)?(?: ?([ap])\.?m\b)?| ?([ap])\.?m\b)/i;

/** YYYY-MM-DDTHH:mm on the clock it was written in, or the date alone when no time is given. */
function parse(text: string, field: FieldLimits, options: ReadingOptions): Reading {
  const folded = foldSigns(text).replaceAll('\u00a0', ' ');
  const time = TIME.exec(folded);
  const whole = date.parse(text, field, options);
  const beforeTime = folded.slice(0, time?.index).replace(/,? (?:at )?$/, '');
  const day = 'problem' in whole && time?.index ? date.parse(beforeTime, field, options) : whole;
  if ('problem' in day || !time) return day;
  const [, hours, minutes = '00'] = time;
  const half = (time[3] ?? time[4])?.toLowerCase();
  const afternoon = half === 'p' ? 12 : 0;
  const hour = half ? (Number(hours) % 12) + afternoon : Number(hours);
  if (Number(hours) > 23 || Number(minutes) > 59) return refusal(text, 'has no valid time of day.');
  return { ...day, value: `${day.value}T${String(hour).padStart(2, '0')}:${minutes}` };
}

export const datetime: FieldKind = {
  parse,
  isProse: false,
  rollsUp: false,
  stored: 'date',
  wordsWanted: () => 'a date and time',
  inProse: 'time',
  input: 'line',
  example: 'YYYY-MM-DD 14:30',
  width: 150,
};
