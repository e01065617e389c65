import { clip, oneLine } from '../../common/text';
import type { RunContext } from '../../research/context';
import { isHopeless } from '../../research/problems';
import type { Problem } from '../../research/run';
import { lettersOf } from '../../text/fold';
import {
  firstPeriodIn,
  lastYear,
  movedTo,
  type Period,
  periodBetween,
  readPeriod,
  touchesYear,
  yearsIn,
} from '../../text/past-periods';
import { settleMetric } from './ask-metric';
import { Dialogue, isNoAnswer, isYes } from './dialogue';
import { isWrittenIn } from './names';
import { type Reading, readQuestion } from './reading';
import type { BrandSettings } from './settings';
import { EVERYWHERE, LONGEST_NAME, PERIOD_EXAMPLES, type Subject } from './subject';

export interface Asked {
  readonly question: string;
  readonly today: string;
  readonly settings: BrandSettings;
}

/** A part of the subject, and where it comes from unless the user said just that. */
interface Settled<Value> {
  readonly value: Value;
  readonly origin?: string;
}

const WHICH_BRAND = 'Which brand would you like to research?';
const TRY_AGAIN = 'Read it again';
const SEPARATOR = /[,;，、]/;
const DEFAULT = 'your default';
const NOT_STATED = 'not stated';

function doubtAbout(part: string, read: string | undefined): string {
  return read ? `The model read the ${part} as “${read}”, which you did not write. ` : '';
}

/** Takes from a reading what stands in the user's words, and asks for the rest. */
class Interview {
  readonly #asked: Asked;
  readonly #dialogue: Dialogue;

  constructor(asked: Asked, dialogue: Dialogue) {
    this.#asked = asked;
    this.#dialogue = dialogue;
  }

  /** Without a result, the question is to be read again with the reply. */
  brand(reading: Reading | null, problem: Problem | undefined): Settled<string> | undefined {
    const { settings } = this.#asked;
    const usual = settings.brand.trim();
    if (reading && this.#isWritten(reading.brand)) return { value: reading.brand };
    if (reading?.brand === '' && usual) return { value: usual, origin: DEFAULT };

    const last = this.#dialogue.turns.at(-1);
    // The model may find no brand in a name of everyday words, such as "On".
    const typed = last?.asked.endsWith(WHICH_BRAND) && !isNoAnswer(last.reply) ? last.reply : '';
    const names = [
      reading?.brand ?? '',
      reading ? '' : (typed.split(SEPARATOR)[0]?.trim() ?? ''),
      typed,
      usual,
      ...settings.profiles.map(({ name }) => name),
    ];
    const options = names.filter((name) => name !== TRY_AGAIN);
    const lead = reading
      ? doubtAbout('brand', reading.brand)
      : `Your question could not be read. ${problem?.message ?? ''} `;
    const advice = !reading && typed ? 'Choose or type its name alone. ' : '';
    const reply = this.#dialogue.ask(lead + advice + WHICH_BRAND, [
      ...options,
      reading ? '' : TRY_AGAIN,
    ]);
    if (reading?.brand && isYes(reply)) return { value: reading.brand };
    // Several words may say more than a name, so they are read, or else offered back.
    const isOneWord = !reply.includes(' ') && !SEPARATOR.test(reply) && !isNoAnswer(reply);
    const isName = options.includes(reply) || (!reading && isOneWord);
    return isName && reply ? { value: clip(reply, LONGEST_NAME) } : undefined;
  }

  market(reading: Reading | null): Settled<string> {
    const usual = this.#asked.settings.market.trim();
    const read = reading?.market;
    if (read && this.#isWritten(read)) return { value: read };
    if (read === '') return { value: usual || EVERYWHERE, origin: usual ? DEFAULT : NOT_STATED };
    let text = `${doubtAbout('market', read)}Which market?`;
    for (;;) {
      const reply = this.#dialogue.ask(text, [read ?? '', usual, EVERYWHERE], 'market');
      if (read && isYes(reply)) return { value: read };
      if (firstPeriodIn(reply, this.#asked.today))
        text = 'Which market? Name it without the period.';
      else if (!isNoAnswer(reply)) return { value: clip(reply, LONGEST_NAME) };
    }
  }

  period(reading: Reading | null): Settled<Period> {
    const { settings, today } = this.#asked;
    const usual = firstPeriodIn(settings.period, today);
    const fallback = usual ?? lastYear(today);
    const written = this.#dialogue.words.flatMap((text) => firstPeriodIn(text, today) ?? []).at(-1);
    if (!reading) return this.#askPeriod('', written, fallback);
    const { period: words, firstMonth, lastMonth } = reading;
    if (words === '') {
      return this.#inWrittenYear(
        { value: fallback, origin: usual ? DEFAULT : NOT_STATED },
        written,
      );
    }

    // Our own calendar reads "Q4" and "last year". It takes a model to date "over Christmas".
    const period = readPeriod(words, today) ?? periodBetween(firstMonth, lastMonth, today);
    if (!this.#isWritten(words)) {
      return this.#askPeriod(doubtAbout('period', words), period, fallback);
    }
    if (!period) return this.#askPeriod(`I cannot date “${words}”. `, undefined, fallback);
    const origin = isWrittenIn([words], period.label) ? undefined : `from “${words}”`;
    return this.#inWrittenYear({ value: period, origin });
  }

  /** For the parts that are only passed on to the model, which are not worth a question. */
  ifWritten(words = ''): string {
    return this.#isWritten(words) ? clip(oneLine(words), LONGEST_NAME) : '';
  }

  /** Asks when the user wrote a year, and the period lies in none that they wrote. */
  #inWrittenYear(settled: Settled<Period>, guess?: Period): Settled<Period> {
    const { value } = settled;
    const years = yearsIn(this.#dialogue.words.join('\n'), this.#asked.today);
    const [first] = years;
    if (first === undefined || years.some((year) => touchesYear(value, year))) return settled;
    const lead = `You wrote ${years.join(' and ')}, but the period was read as ${value.label}. `;
    return this.#askPeriod(lead, guess ?? movedTo(value, first), value);
  }

  #askPeriod(lead: string, guess: Period | undefined, fallback: Period): Settled<Period> {
    const text = `${lead}Which period? ${PERIOD_EXAMPLES}`;
    for (;;) {
      const reply = this.#dialogue.ask(text, [guess?.label ?? '', fallback.label], 'period');
      const value = readPeriod(reply, this.#asked.today) ?? (isYes(reply) ? guess : undefined);
      if (value) return { value };
    }
  }

  #isWritten(words: string): boolean {
    return isWrittenIn(this.#dialogue.words, words);
  }
}

/** A saved brand keeps its saved spelling. */
function asSaved(name: string, { brand, profiles }: BrandSettings): string {
  const saved = [brand.trim(), ...profiles.map((profile) => profile.name)];
  return saved.find((one) => one && lettersOf(one) === lettersOf(name)) ?? name;
}

/**
 * The metric is settled on the device, and then a model reads the rest. Where it cannot, or reads
 * what the user never wrote, the user is asked.
 */
export async function settleSubject(
  asked: Asked,
  context: Pick<RunContext, 'ask' | 'step'>,
): Promise<{ subject: Subject } | { problem: Problem }> {
  const { question, settings, today } = asked;
  const dialogue = new Dialogue(question, context);
  const interview = new Interview(asked, dialogue);
  const metric = settleMetric(dialogue, settings);
  for (let round = 1; ; round++) {
    const plan = {
      id: `reading-${round}`,
      title: round > 1 ? 'Reading your reply' : 'Reading the question',
    };
    const { reading, problem } = await context.step(plan, (step) =>
      readQuestion(step, dialogue, today),
    );
    if (problem && isHopeless(problem)) return { problem };
    const brand = interview.brand(reading, problem);
    if (!brand) continue;
    const market = interview.market(reading);
    const period = interview.period(reading);
    const subject: Subject = {
      brand: asSaved(brand.value, settings),
      metric,
      market: market.value,
      category: interview.ifWritten(reading?.category) || settings.category.trim(),
      period: period.value,
      direction: reading?.direction ?? 'change',
      amount: interview.ifWritten(reading?.amount) || undefined,
      origins: { brand: brand.origin, market: market.origin, period: period.origin },
      ...(!reading && { isUnread: true }),
    };
    return { subject };
  }
}
