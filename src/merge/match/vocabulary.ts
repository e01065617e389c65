import { addTo } from '../../common/records';
import { MONTH_NAMES, WEEKDAY_NAMES } from '../../text/calendar';
import { COUNTING_WORDS, ORDINAL_WORDS } from '../../text/counting';
import { fold } from '../../text/fold';
import { words } from '../../text/patterns';
import { stem } from '../../text/stem';
import { LINKING_WORDS } from '../../text/stop-words';

const groups = (text: string): string[][] => text.split(',').map(words);

/** Each group reads as its first word. */
const SYNONYMS = new Map(
  groups(`
    hire rent rental, buy purchase procure acquire acquisition, vendor supplier provider,
    price cost, permit permission, staff personnel employee, analysis analyse analyses,
    assess evaluate, build construct, choose select, maintain maintenance, deliver shipping,
    photo photograph, laptop notebook, car automobile, television tv, photovoltaic pv,
    professional pro prof, upgrade upg, standard std, deluxe dlx, academic student edu,
    windows win, mac macintosh macos, center centre, meter metre, license licence,
    program programme, catalog catalogue, gray grey, aluminum aluminium, department dept,
    international intl, management mgmt, government govt, application app, information info,
    specification spec, documentation docs, advertising ads, university univ,
    street st saint, avenue ave, road rd, boulevard blvd, foot feet ft, person people,
    child children, man men, woman women, versus vs, featuring feat, volume vol, part pt
  `).flatMap(([first = '', ...rest]) => rest.map((word) => [stem(word), stem(first)] as const)),
);

export function termOf(word: string): string {
  const root = stem(word);
  return SYNONYMS.get(root) ?? root;
}

const terms = (text: string): Set<string> => new Set(words(text).map(termOf));

/** Words that say nothing about which thing is meant. A lone letter may be a label. */
export const SILENT_WORDS = new Set(
  [...LINKING_WORDS.map(fold), 'www'].filter((word) => word.length > 1),
);

export const LEGAL_FORMS = new Set(
  words(`
    inc incorporated corp corporation co company ltd limited llc llp plc gmbh ag sa sas sarl srl
    bv nv oy oyj as asa ab pty pte kk se com
  `),
);

/** Legal forms that are ordinary words in any other case. */
export const LEGAL_FORMS_CASED = new Set(['SpA', 'KG']);

/** Legal forms in scripts that put no space around them. */
export const LEGAL_FORMS_UNSPACED = /株式会社|有限会社|合同会社|股份有限公司|有限公司|주식회사/g;

/** Words that may follow a name without making it another thing. */
export const FILLERS = terms(`
  software platform app tool system solution group holding technology lab edition version series
`);

/** The same, for words that open a name. */
export const OPENERS = terms('official conduct perform get obtain do create prepare');

/** Headings that mean something only under their parent. */
export const TOPICS = terms(`
  price risk mitigation overview summary introduction conclusion background note feature pros cons
  strength weakness opportunity threat benefit advantage disadvantage limitation budget timeline
  schedule milestone requirement specification review testing design planning research analysis
  next step task goal objective scope detail contact reference source resource option alternative
  competitor vendor lead time warranty support maintenance installation delivery training
  documentation other misc miscellaneous general key main finding recommendation question issue
  status result method history funding security integration comparison availability approval
  todo untitled item example
`);

/** Work done on a thing, or goods sold for it, which are not the thing. */
export const ASPECTS = terms(`
  install inspect test buy hire repair replace remove clean audit approve design draft review
  survey negotiate migrate calibrate commission validate estimate compare order sell upgrade
  deliver service maintain train insurance warranty permit price risk contract spare accessory case
  cover charger mount bracket refill alternative competitor
`);

/** Words that say that something is sought, and not what. */
export const SEEKING_WORDS = terms(`
  research find search look up shop buy hire compare comparison list show recommend need want me we
  please what which who how much do does can should get make sell some any this that these them it
  best cheap cheaper cheapest good top new other more similar local available option alternative
  choice candidate shortlist competitor vendor contractor manufacturer maker brand model product
  offer quote replacement companies
`);

/** Words for an amount, and for how it was arrived at. */
export const PRICE_WORDS = terms(`
  price budget estimate spend expense investment outlay quote total overall typical average median
  usual expected approximate ballpark range market retail list base unit upfront buy msrp rrp
`);

/** One of these on a single name makes it another edition. */
export const EDITIONS = terms(`
  pro plus max mini ultra lite air premium deluxe enterprise business basic standard advanced
  ultimate platinum gold xl upgrade academic renewal refurbished remix live acoustic
  instrumental karaoke jr se fe ti xt
`);

/** Compared as written, since "not" and "note" have one root. */
export const NEGATIONS = new Set(words('no not non without'));

/** Two words of one group exclude each other. */
const CONTRAST_GROUPS = groups(`
  north south east west northeast northwest southeast southwest,
  northern southern eastern western central, northbound southbound eastbound westbound,
  import export, indoor outdoor, interior exterior, internal external, inner outer,
  inbound outbound, input output, inlet outlet, onshore offshore, online offline, upper lower,
  upstream downstream, upstairs downstairs, upload download, front rear, frontend backend,
  left right, top bottom, high medium low, small medium large, short long, min max,
  minimum maximum, hot cold, heating cooling, wet dry, before after, pre post, old new,
  start end, open close, buy sell, increase decrease, primary secondary backup, major minor,
  public private, male female, man woman, adult child, senior junior, wired wireless, ac dc,
  temporary permanent, pros cons, capex opex, micro macro, payable receivable, domestic international,
  residential commercial industrial, morning afternoon evening night, spring summer autumn winter,
  hourly daily weekly monthly quarterly annual,
  ${WEEKDAY_NAMES.join(' ')}, ${MONTH_NAMES.join(' ')},
  black white red blue green yellow pink purple orange brown gray silver cyan magenta,
  basic standard professional premium deluxe enterprise ultimate,
  kw mw gw, kwh mwh gwh, kva mva, mb gb tb, mm cm km,
  norte sur este oeste, nord sud est ouest ost, 東 东 西 南 北, 上 下, 左 右, 内 外, 入 出, 前 後 后,
  大 中 小, 高 低, 甲 乙 丙
`);

/** The groups that each term belongs to. */
export const CONTRASTS = new Map<string, number[]>();
for (const [group, members] of CONTRAST_GROUPS.entries()) {
  for (const term of members.map(termOf)) {
    addTo(CONTRASTS, term, group);
  }
}

/** Real words that are one slip apart. */
const LOOKALIKES = terms(`
  trial trail desert dessert policy police diary dairy angel angle quiet quite casual causal
  martial marital course coarse costal coastal contact contract planet plant steam stream
  lunch launch expert export complement compliment principal principle stationary stationery
`);

/** A word of these lists is taken to be meant as written, and is no typo of another. */
export const isKnown = (term: string): boolean =>
  [CONTRASTS, TOPICS, ASPECTS, EDITIONS, LOOKALIKES].some((list) => list.has(term));

/** Other ways to write the numbers from one up. Single letters stay letters. */
export const NUMBER_WORDS = new Map(
  [
    COUNTING_WORDS,
    ORDINAL_WORDS,
    ...groups(`
    i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx,
    一 二 三 四 五 六 七 八 九 十
  `),
  ].flatMap((group) => group.map((word, index) => [word, String(index + 1)] as const)),
);
