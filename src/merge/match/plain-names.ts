import {
  detailsFound,
  hasCode,
  occursIn,
  type Pair,
  type Side,
  sharedPart,
  unexplained,
  weightOf,
} from './align';
import { conflict } from './conflicts';
import { isGeneric, Passage, type Profile } from './profile';
import { LONG_CODE, type Token } from './tokens';
import { ASPECTS, CONTRASTS, EDITIONS, FILLERS, NEGATIONS, OPENERS } from './vocabulary';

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
function distinctive({ own, profile: { name } }: Side): Token[] {
  const isIdle = (token: Token): boolean =>
    (token === name.tokens[0] ? OPENERS : FILLERS).has(token.term) || isArticle(token, name);
  return own.filter((token) => !isIdle(token));
}

/** One word for another, which mostly means another maker, place or part. */
const isSwap = (pair: Pair): boolean => pair.every((side) => distinctive(side).length === 1);

/** Both name one model, and not two makers' goods that are built around it. */
function sharesModel(pair: Pair): boolean {
  const sharesWord = pair[0].shared.some(({ kind, text }) => kind === 'word' && text.length > 2);
  const eachAddsName = pair.every(
    (side) =>
      distinctive(side).length > 0 && distinctive(side).every(({ capitalised }) => capitalised),
  );
  if (eachAddsName && (isSwap(pair) || !sharesWord)) return false;
  const isNamed = ({ name, details }: Profile, code: string): boolean => {
    if (code.length < LONG_CODE) return sharesWord && !isSwap(pair) && hasCode(name, code);
    return hasCode(name, code) || (sharesWord && hasCode(details, code));
  };
  return pair.some(({ profile, other }) => profile.name.codes.some((code) => isNamed(other, code)));
}

/** Another edition, a numbered one of many, or work done on the thing. */
function narrows(side: Side, hasModel: boolean): boolean {
  return distinctive(side).some((token) => {
    if (EDITIONS.has(token.term) || NEGATIONS.has(token.text)) return true;
    if (ASPECTS.has(token.term)) return true;
    return token.kind !== 'word' && !hasModel && !occursIn(side.other.details, token);
  });
}

const ASIDE = /\(.*|(?::|,|\s[-–—|])\s.*/s;

/** Own words that describe the thing and do not rename it. */
function onlyDescribes(side: Side, isProperName: boolean): boolean {
  const aside = new Passage(ASIDE.exec(side.profile.writtenName.normalize('NFKC'))?.[0] ?? '');
  const unmentioned = unexplained(side);
  return distinctive(side).every(
    (token) =>
      aside.terms.has(token.term) ||
      !unmentioned.includes(token) ||
      (isProperName && !token.capitalised),
  );
}

/** "Tesla Megapack" in "Tesla Megapack battery": two capitals in a row mark a proper name. */
function holdsProperName({ profile, shared }: Side): boolean {
  const { all } = profile.name;
  const isPart = (token: Token | undefined): boolean =>
    token?.kind === 'word' &&
    token.capitalised &&
    shared.includes(token) &&
    !ASPECTS.has(token.term);
  return all.some((token, at) => isPart(token) && isPart(all[at + 1]));
}

const DETAILS_AGREE = 0.5;
const ENOUGH_SHARED = 3;

const detailsAgree = (pair: Pair): boolean =>
  pair.every((side) => detailsFound(side) >= DETAILS_AGREE);

/** One name is the other and more. A word added at the end mostly names another thing. */
function extendsName(pair: Pair, longer: Side): boolean {
  if (isGeneric(longer.other)) return false;
  const isProperName = pair.every(holdsProperName);
  if (onlyDescribes(longer, isProperName)) return true;
  const added = distinctive(longer);
  if (added.some(({ term }) => CONTRASTS.has(term))) return false;
  const { tokens } = longer.profile.name;
  const shorter = longer.other.name.tokens;
  const addsAtEnd = added.includes(tokens.at(-1) as Token);
  const addsName = added.some(({ capitalised }) => capitalised);
  if (!(addsAtEnd && addsName) && detailsAgree(pair)) return true;
  if (shorter.length < ENOUGH_SHARED * added.length || pair.every(({ own }) => own.length > 0)) {
    return false;
  }
  // "Dell XPS 13" is a whole model, so what follows it only says what it is.
  if (addsAtEnd) return isProperName && shorter.at(-1)?.kind === 'number';
  // A word before a name is its maker's; before everyday words it picks out another kind.
  return (
    !added.includes(tokens[0] as Token) || longer.shared.some(({ capitalised }) => capitalised)
  );
}

/** Each name has words of its own, so the descriptions must vouch for them. */
function rewordsName(pair: Pair): boolean {
  if (isSwap(pair)) return false;
  const isMentioned = ({ own, other }: Side): boolean =>
    own.every((token) => occursIn(other.details, token));
  if (pair.every(isMentioned)) return true;
  if (!pair.every(holdsProperName)) return false;
  const addsNoName = pair.every((side) => onlyDescribes(side, true));
  return addsNoName && (pair.some((side) => onlyDescribes(side, false)) || detailsAgree(pair));
}

function verdictOn(pair: Pair): keyof typeof VERDICTS {
  if (conflict(pair)) return 'rivals';
  const extended = pair.filter((side) => distinctive(side).length > 0);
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
