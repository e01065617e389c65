// Whether a line is added to the bill or taken off it.
import { isMoney } from '../../fields/money';
import type { QuotedValue } from '../../research/steps/quote-value';
import type { Line, Subject } from './line';
import { doubting, UNSIGNED, withValue } from './line-doubts';
import type { Passage } from './passages';

const NAMED_DEDUCTION =
  /\b(?:discount|rebate|refund|trade-in|credit(?! card| check)|rabatt|nachlass|remise|descuento)\b/i;
const SUBTRACTS = /^\P{L}*(?:less(?! than)|minus|deduct|omit|abzüglich|abzgl|moins|menos)\b/iu;

function negated(found: QuotedValue): QuotedValue {
  const { value } = found;
  return isMoney(value) ? withValue(found, { ...value, amount: -value.amount }) : found;
}

const isCalledDeduction = ({ name, isDeduction }: Subject, { text }: Passage): boolean =>
  isDeduction || NAMED_DEDUCTION.test(name) || SUBTRACTS.test(name) || SUBTRACTS.test(text);

export function withSign(
  found: QuotedValue,
  hasMinus: boolean,
  subject: Subject,
  passage: Passage,
): QuotedValue {
  const { value } = found;
  if (!isMoney(value) || value.amount <= 0 || value.low !== undefined) return found;
  if (hasMinus) return negated(found);
  return isCalledDeduction(subject, passage) ? doubting(negated(found), UNSIGNED) : found;
}

/** Brackets are an accountant's minus, but around an option they keep it out of the total. */
export function asOption(line: Line, subject: Subject): Line {
  const { passage } = line.place;
  const isBracketed = passage.text[(line.total ?? line.place).start - 1] === '(';
  const { amount, values } = line;
  if (!isBracketed || !amount || amount.amount >= 0 || isCalledDeduction(subject, passage))
    return line;
  const doubt = 'Its brackets were not taken for a minus sign.';
  return {
    ...line,
    values: values.map((one) => (isMoney(one.value) ? doubting(negated(one), doubt) : one)),
    amount: { ...amount, amount: -amount.amount },
  };
}
