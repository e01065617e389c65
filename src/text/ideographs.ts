import { compoundFrom } from './compounds';
import { magnitudeAt } from './magnitudes';

const DIGIT_ROWS = [
  '〇一二三四五六七八九',
  '零壹贰叁肆伍陆柒捌玖',
  '零壱貳參肆伍陸柒捌玖',
  '영일이삼사오육칠팔구',
];
const PLAIN = new Map([
  ...DIGIT_ROWS.flatMap((row) => [...row].map((sign, digit) => [sign, String(digit)] as const)),
  ...Object.entries({ 两: '2', 兩: '2', 弐: '2', 拾: '十', 佰: '百', 仟: '千' }),
]);

/** For use inside character classes. */
export const HAN_POWERS = '十百千万萬億亿兆拾佰仟';
export const HAN_NUMERALS = `${DIGIT_ROWS.slice(0, 3).join('')}两兩弐${HAN_POWERS}`;
export const HANGUL_POWERS = '십백천만억조';
export const HANGUL_NUMERALS = `${DIGIT_ROWS[3]}${HANGUL_POWERS}`;

/** The value of "二百四十萬" or "삼만 오천"; null if it is no number. `counter` is what follows it. */
export function ideographValue(phrase: string, counter: string): number | null {
  const plain = [...phrase].map((sign) => PLAIN.get(sign) ?? sign).join('');
  const written = /^\d/.test(plain) ? plain : `1${plain}`;
  const [lead = ''] = /^\d+/.exec(written) ?? [];
  if (lead === written) return Number(lead);
  const first = magnitudeAt(written, lead.length);
  const compound = first && compoundFrom(written + counter, first);
  return compound?.end === written.length ? Number(lead) * compound.scale + compound.rest : null;
}
