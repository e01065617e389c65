import { words } from '../../evidence/text';
import { nameKey } from './settings';

/** Stand in the text for what has been read already. */
export const MARK = { metric: ' ¤ ', change: ' ↕ ', other: ' | ' } as const;

const FILLERS = new Set(
  words(`why what what's whats how which when where who did does do has have had is are was were be
    been being the a an our my your their its it this that these there we i you me us they to for of
    in on at by with about from as and or but so not no than then over during since between across
    among amongst vs versus against compared after before because despite while if can could would
    will should please tell show give explain research investigate analyse analyze explore
    understand look find out into help want know need like see seen think feel say believe check
    brand brands brand's company metric metrics score scores level levels rating ratings tracker
    tracking health equity power performance perform performing performed doing going go goes went
    gone get got happen happened happening drove drive drives driving driven driver drivers cause
    caused causes causing behind reason reasons factors explains contributed led people consumers
    customers shoppers much many more less fewer most very really recently lately suddenly sharply
    slightly significantly dramatically strongly again still overall total market category trend
    trends results data report insights year quarter half early late yes ok try use let's up down`),
);
/** What follows these is a place, an audience or a rival. */
const NOT_BEFORE_BRAND = new Set(
  words('in across among amongst vs versus against than after before because despite during since'),
);
const BEFORE_BRAND = new Set(
  words('for of about with did does is has was think feel say believe see research brand to at'),
);
const JOINERS = new Set(words('& + of and de'));
/** Names whose own ending looks like a possessive. */
const ENDS_IN_S = new Set(
  words(`mcdonalds levis benjerrys benandjerrys dominos wendys kelloggs sainsburys macys lays hersheys
    reeses campbells traderjoes lowes kohls nandos papajohns hellmanns jackdaniels arbys dennys mms
    kiehls chilis applebees dicks fosters gordons welchs`),
);

const TOKEN = /[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}'&+-]|\.(?=\S)|(?<=\b(?:Dr|Mr|Mrs|St))\.)*|\S/gu;
const isWord = (token = ''): boolean => /^[\p{L}\p{N}]/u.test(token);
const hasCapital = (token = ''): boolean => /\p{Lu}/u.test(token);

interface Phrase {
  readonly tokens: string[];
  readonly opensText: boolean;
  /** The nearest word in front that is not "the", in lower case. */
  readonly before: string;
  readonly after: string;
}

function phrasesOf(text: string): Phrase[] {
  const tokens = text.match(TOKEN) ?? [];
  const isPlainName = (token = ''): boolean => isWord(token) && !FILLERS.has(token.toLowerCase());
  const belongs = (token: string, at: number): boolean => {
    const [previous, next] = [tokens[at - 1], tokens[at + 1]];
    if (JOINERS.has(token)) return isPlainName(previous) && isPlainName(next);
    if (/^(?:The|On)$/.test(token)) return isPlainName(next) && hasCapital(next);
    if (/^(?:Up|Go|Power|Health|Company)$/.test(token)) return isPlainName(previous);
    return isPlainName(token);
  };
  const phrases: Phrase[] = [];
  const inName = tokens.map(belongs);
  for (const [start, isIn] of inName.entries()) {
    if (!isIn || inName[start - 1]) continue;
    const end = [...inName, false].indexOf(false, start);
    const [before, after] = [tokens.slice(0, start), tokens.slice(end)];
    phrases.push({
      tokens: tokens.slice(start, end),
      opensText: !before.some((token) => token !== '¿'),
      before: before.findLast((token) => !/^(?:the|to)$/i.test(token))?.toLowerCase() ?? '',
      after: after.find((token) => !/^brand$/i.test(token)) ?? '',
    });
  }
  return phrases;
}

/** How much a phrase looks like the brand that is asked about. 0 rules it out. */
function likelihood({ tokens, opensText, before, after }: Phrase): number {
  const isClause =
    tokens.length > 3 && !tokens.slice(-2).some(hasCapital) && tokens.some(hasCapital);
  const leadsToMetric = after === MARK.metric.trim() && !isClause;
  const isNumber = tokens.every((token) => /^[\d.]+$/.test(token));
  if (isNumber || before === 'compared') return 0;
  if (NOT_BEFORE_BRAND.has(before) && !leadsToMetric) return 0;
  const capitals = tokens.some(hasCapital) ? 3 - Number(opensText) * 2 : 0;
  return capitals + Number(leadsToMetric) * 2 + Number(opensText || BEFORE_BRAND.has(before));
}

function inTitleCase(tokens: readonly string[]): string {
  const cased = tokens.map((token) => {
    if (JOINERS.has(token)) return token;
    return token.replace(/(?<=^|[-&])\p{Ll}/gu, (letter) => letter.toUpperCase());
  });
  return cased.join(' ');
}

/** The name in a phrase runs from its first capital to its last, or to a possessive. */
function splitName(tokens: readonly string[]): { name: string; trailing: string } {
  const isCased = tokens.some(hasCapital);
  const start = isCased ? tokens.findIndex((token) => hasCapital(token) || /^\d/.test(token)) : 0;
  const last = isCased
    ? tokens.findLastIndex((token) => hasCapital(token) || /^\d|'s$/.test(token))
    : tokens.length - 1;
  const own = tokens.slice(start, last + 1);
  return {
    name: isCased ? own.join(' ') : inTitleCase(own),
    trailing: tokens.slice(last + 1).join(' '),
  };
}

function withoutPossessive(name: string, known: readonly string[]): string {
  const keeps = ENDS_IN_S.has(nameKey(name)) || known.some((one) => nameKey(one) === nameKey(name));
  return keeps ? name : name.replace(/'s?$/i, '');
}

export interface Names {
  readonly brand?: string;
  /** Words between the brand and the change, which may be a metric in the user's own terms. */
  readonly changed?: string;
  /** A inTitleCase place that is no country, such as a city. */
  readonly place?: string;
}

/** Reads the names in what is left of a question. A known brand keeps its saved spelling. */
export function findNames(text: string, known: readonly string[]): Names {
  const phrases = phrasesOf(text);
  const [best] = phrases
    .filter((phrase) => likelihood(phrase) > 0)
    .sort((a, b) => likelihood(b) - likelihood(a));
  const place = phrases
    .find((one) => one !== best && one.before === 'in' && one.tokens.every(hasCapital))
    ?.tokens.join(' ');
  if (!best) return { place };
  const { name, trailing } = splitName(best.tokens);
  const isOwner = trailing !== '' || !/^[|?.,!]?$/.test(best.after);
  const written = isOwner ? withoutPossessive(name, known) : name;
  return {
    brand: known.find((one) => nameKey(one) === nameKey(written)) ?? written,
    changed: (best.after === MARK.change.trim() && trailing) || undefined,
    place,
  };
}
