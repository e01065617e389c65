import {
  detailsFound,
  hasCode,
  type Pair,
  type Side,
  sharedPart,
  unexplained,
  weightOf,
} from './align';
import { conflict } from './conflicts';
import { isGeneric, Passage } from './profile';
import { LONG_CODE, type Token } from './tokens';
import { ASPECTS, EDITIONS, FILLERS, NEGATIONS } from './vocabulary';

/** Each verdict is a range of scores, and the overlap of the names places a pair within it. */
const VERDICTS = {
  reworded: [0.8, 0.98],
  described: [0.62, 0.85],
  unsure: [0, 0.58],
  rivals: [0, 0.3],
} as const;

const isArticle = ({ text, capitalised }: Token, name: Passage): boolean =>
  text === 'a' && name.all.at(-1)?.text !== 'a' && (!capitalised || name.all[0]?.text === 'a');

/** A name's own tokens, less those that any name may gain or lose. */
const telling = ({ own, profile }: Side): Token[] =>
  own.filter((token) => !FILLERS.has(token.term) && !isArticle(token, profile.name));

function sharesModel([a, b]: Pair): boolean {
  const sharesWord = a.shared.some(({ kind, text }) => kind === 'word' && text.length > 2);
  const isFound = ({ profile, other }: Side): boolean =>
    profile.name.codes.some(
      (code) => hasCode(other.name, code) && (code.length >= LONG_CODE || sharesWord),
    );
  return isFound(a) || isFound(b);
}

/** Another edition, a numbered one of many, or work done on the thing. */
function narrows(side: Side, hasModel: boolean): boolean {
  const unmentioned = unexplained(side);
  return telling(side).some((token) => {
    if (EDITIONS.has(token.term) || NEGATIONS.has(token.text)) return true;
    if (ASPECTS.has(token.term)) return true;
    return token.kind !== 'word' && !hasModel && unmentioned.includes(token);
  });
}

const ASIDE = /\(.*|(?::|,|\s[-–—|])\s.*/s;

/** Own words that describe the thing and do not rename it. */
function onlyDescribes(side: Side, isProperName: boolean): boolean {
  const aside = new Passage(ASIDE.exec(side.profile.writtenName)?.[0] ?? '');
  const unmentioned = unexplained(side);
  return telling(side).every(
    (token) =>
      aside.terms.has(token.term) ||
      !unmentioned.includes(token) ||
      (isProperName && !token.capitalised),
  );
}

/** "Tesla Megapack" in "Tesla Megapack battery": capitals past the first word mark a name. */
const sharesProperName = (pair: Pair): boolean =>
  pair.every(
    ({ shared }) => shared.filter((one) => one.capitalised && one.kind === 'word').length > 1,
  );

const DETAILS_AGREE = 0.5;
const ENOUGH_SHARED = 3;

/** One name is the other and more. */
function extendsName(pair: Pair, longer: Side): boolean {
  if (isGeneric(longer.other)) return false;
  if (onlyDescribes(longer, sharesProperName(pair))) return true;
  const added = telling(longer);
  const startsAlike = longer.shared[0] === longer.profile.name.tokens[0];
  const detailsAgree = pair.every((side) => detailsFound(side) >= DETAILS_AGREE);
  if (startsAlike && detailsAgree && added.every((token) => !token.capitalised)) return true;
  return longer.shared.length >= ENOUGH_SHARED * added.length;
}

/** Each name has words of its own. One word swapped, or capitals, mean another maker or place. */
function rewordsName(pair: Pair): boolean {
  const isSwap = pair.every((side) => telling(side).length === 1);
  const isMutual = pair.every((side) => unexplained(side).length === 0);
  if (isMutual && !isSwap) return true;
  const eachNamesAnother = pair.every((side) =>
    telling(side).some((token) => token.capitalised || token === side.profile.name.tokens[0]),
  );
  if (eachNamesAnother || pair[0].shared.length < 2) return false;
  return isSwap ? isMutual : pair.every((side) => onlyDescribes(side, sharesProperName(pair)));
}

function verdictOn(pair: Pair): keyof typeof VERDICTS {
  if (conflict(pair)) return 'rivals';
  const extended = pair.filter((side) => telling(side).length > 0);
  const sharesSubstance = pair[0].shared.some(({ term }) => !FILLERS.has(term));
  const [longer] = extended;
  if (!longer) {
    const swapsFiller = pair.every(({ own }) => own.length > 0) && pair[0].shared.length < 2;
    const isEqual = pair.every(({ own }) => own.length === 0);
    return isEqual || (sharesSubstance && !swapsFiller) ? 'reworded' : 'unsure';
  }
  const hasModel = sharesModel(pair);
  if (!sharesSubstance || pair.some((side) => narrows(side, hasModel))) return 'unsure';
  if (hasModel) return 'described';
  const isSame = extended.length === 1 ? extendsName(pair, longer) : rewordsName(pair);
  return isSame ? 'described' : 'unsure';
}

/** Scores the short names that people give to things in a plan, where every word counts. */
export function scorePlainNames(pair: Pair): number {
  if (weightOf(pair[0].shared) === 0) return 0;
  const [least, most] = VERDICTS[verdictOn(pair)];
  const overlap = (sharedPart(pair[0]) + sharedPart(pair[1])) / 2;
  return least + (most - least) * overlap;
}
