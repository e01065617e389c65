import { clip } from '../../common/text';
import { type Dialogue, isNoAnswer, isYes } from './dialogue';
import { readMetric } from './metric-words';
import { imageStatement, METRIC_NAMES } from './metrics';
import { isWrittenIn } from './names';
import type { BrandSettings } from './settings';

const WHICH_METRIC = 'Which metric would you like to explore?';
const EXAMPLES =
  'For example Salience, Awareness, Consideration, an image statement, MDS or funnel.';
const LONGEST_STATEMENT = 80;

/** The brand is not known yet, so these are of the saved brands that were named, or the default. */
function statementsOnOffer({ words }: Dialogue, { brand, profiles }: BrandSettings): string[] {
  const named = profiles.filter(({ name }) => isWrittenIn(words, name));
  const usual = profiles.filter(({ name }) => isWrittenIn([brand], name));
  return (named.length > 0 ? named : usual).flatMap(({ statements }) => statements);
}

/** Asks until there is one metric. Nothing is sent before that. */
export function settleMetric(dialogue: Dialogue, settings: BrandSettings): string {
  let { metrics, loose } = readMetric(dialogue.question, settings);
  // A reply in which no metric is known. It may be a belief about the brand, or about something else.
  let statement: string | undefined;

  function ask(): string {
    if (metrics.length > 1) {
      return dialogue.ask(`${WHICH_METRIC} I research one at a time.`, metrics);
    }
    if (loose) {
      const text = `The closest metric I know is ${loose}. Is that the one you mean?`;
      return dialogue.ask(text, ['Yes', 'Another metric']);
    }
    const options = [...METRIC_NAMES, ...statementsOnOffer(dialogue, settings)];
    if (!statement) return dialogue.ask(`${WHICH_METRIC} ${EXAMPLES}`, options);
    const text = `${WHICH_METRIC} Your reply names none that I know, but it can be an image statement.`;
    return dialogue.ask(text, [statement, ...options]);
  }

  for (;;) {
    const [only, second] = metrics;
    if (only && !second) return only;
    const offered = loose ?? statement;
    const reply = ask();
    ({ metrics, loose } = readMetric(reply, settings));
    if (offered && (reply === offered || (isYes(reply) && metrics.length === 0))) return offered;
    statement = isNoAnswer(reply) ? undefined : imageStatement(clip(reply, LONGEST_STATEMENT));
  }
}
