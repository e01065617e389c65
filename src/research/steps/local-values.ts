import { ABOUT_DELIVERY } from '../../evidence/clauses';
import { inUnitsOf } from '../../evidence/heading-units';
import {
  locateDates,
  locateDurations,
  locateNumbers,
  locatePrices,
} from '../../evidence/locate-figures';
import type { Range } from '../../evidence/markdown';
import { cellStart, type Sentence } from '../../evidence/numbered';
import { kindOf } from '../../fields/values';
import type { FieldDefinition } from '../../tree/pattern';
import { doubtAbout } from './guards';
import type { NumberedAnswer } from './numbered-answer';
import type { PlanContext } from './plan-context';
import { isQuoted, quoteValue, type Wanted } from './quote-value';
import { isYesOrNo } from './read-in-place';
import type { ValueReference } from './selection';
import { sharesTerm } from './terms';

const MADE_BY =
  /(?<=\b(?:made|manufactured|supplied|sold|built|produced) by )\p{Lu}[\p{L}&-]*(?: \p{Lu}[\p{L}&-]*){0,3}/gu;

/** Each try reads the whole sentence, and a later figure of a long list is no better a guess. */
const MOST_TRIED = 6;

function figuresIn(sentence: Sentence, locate: (text: string) => readonly Range[]): string[] {
  const { text, cell } = sentence;
  const completed = cell ? inUnitsOf(cell.text, [cell.column, cell.row, cell.corner]) : text;
  return locate(completed)
    .slice(0, MOST_TRIED)
    .map(({ start, end }) => completed.slice(start, end));
}

/** The words of a sentence that could be a value of this field. */
function candidatesIn(sentence: Sentence, field: FieldDefinition): string[] {
  const own = sentence.text.slice(cellStart(sentence));
  const isOnTopic = sharesTerm(field.label, sentence.text);
  if (isYesOrNo(field)) return isOnTopic || /^(?:yes|no)\b/i.test(own) ? [own] : [];
  if (field.key === 'eventDate') return figuresIn(sentence, locateDates);
  if (field.key === 'vendor') return own.match(MADE_BY) ?? [];
  switch (kindOf(field).inProse) {
    case 'price':
      return figuresIn(sentence, locatePrices);
    case 'duration': {
      const fits = field.key === 'leadTime' ? ABOUT_DELIVERY.test(sentence.text) : isOnTopic;
      return fits ? figuresIn(sentence, locateDurations) : [];
    }
    case 'date':
    case 'time':
      return figuresIn(sentence, locateDates);
    case 'number':
      return isOnTopic ? figuresIn(sentence, locateNumbers) : [];
    case 'yes-or-no':
    case 'words':
    case 'sentence':
      if (kindOf(field).isProse) return isOnTopic ? [own] : [];
      return [...(field.options ?? [])];
  }
}

/** Without a model: the first words of the field's type that no guard doubts. It is only a guess. */
export function guessValue(
  numbered: NumberedAnswer,
  sentences: readonly Sentence[],
  wanted: Wanted,
  context: Pick<PlanContext, 'marketCurrency' | 'today'>,
): ValueReference | undefined {
  const { field } = wanted;
  for (const sentence of sentences) {
    for (const words of candidatesIn(sentence, field)) {
      const reference = { sentence: sentence.number, words };
      const found = quoteValue(numbered, reference, wanted, context);
      const marked = isQuoted(found) && found.quotation.marked;
      if (marked && !doubtAbout({ numbered, sentence, marked, field, owner: wanted }))
        return reference;
    }
  }
  return undefined;
}
