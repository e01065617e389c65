import type { NodeFinder } from '../node-finder';
import { plain, singular } from '../wording/fold';

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/).map(singular));

const GLUE =
  setOf(`the of in on at to for by with without from per and or than that this these those
  it is are be do does have has there here what what's whats which who who's when where how many much
  any anything all every each everything some no not most more less least me i we my our us so far
  give show list tell get can should will would still yet already same both between up next first
  last longest shortest biggest largest smallest highest lowest earliest latest over under above
  below main top left need needs take takes`);

const PLAN_WORDS =
  setOf(`node item task subtask phase branch row children milestone plan tree outline
  cost total sum budget spend spending breakdown expensive cheap priced deadline due owner status
  progress summary overview risk missing done finished blocked dependency dependencies description
  note name duplicate vendor lead time`);

const MOST_MENTIONS = 2;
const MOST_WORDS = 16;

/**
 * True when a message has no subject but the plan: "when is the next deadline" uses only
 * planning words, while "when is the next eclipse" brings a subject of its own.
 */
export function isPlanTalk(text: string, finder: NodeFinder): boolean {
  let rest = ` ${text} `;
  if (text.split(' ').length > MOST_WORDS || /^what (is|are) an? /.test(text)) return false;
  for (let mentions = 0; ; mentions++) {
    const words = rest.split(' ').filter((word) => /[^\d$€£k%]/.test(word));
    const subjects = words.map(singular).filter((word) => !GLUE.has(word));
    if (subjects.every((word) => PLAN_WORDS.has(word))) {
      // "lead times for Inverters" may well be a search, where "the vendor of Inverters" is not.
      const isTopic = mentions === 1 && !GLUE.has(singular(words[0] ?? ''));
      return !isTopic && (subjects.length > 0 || mentions === MOST_MENTIONS);
    }
    const node = mentions < MOST_MENTIONS ? finder.mentionedIn(rest) : undefined;
    if (!node) return false;
    rest = rest.replace(` ${plain(node.name)} `, ' ');
  }
}
