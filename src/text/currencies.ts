import { isLetter, lexicon, words } from './patterns';
import { lettersBeforeDollar } from './spaced-dollars';

/** An ISO 4217 code starts with its country's code, so most markets need no entry of their own. */
const NATIONAL = words(`
  AED AFN ALL AMD AOA ARS AUD AZN BAM BBD BDT BHD BMD BND BOB BRL BSD BWP BYN BZD CAD CDF CHF CLP
  CNY COP CRC CUP CZK DKK DOP DZD EGP ETB FJD GBP GEL GHS GTQ HKD HNL HUF IDR ILS INR IQD IRR ISK
  JMD JOD JPY KES KGS KHR KRW KWD KZT LAK LBP LKR LYD MAD MDL MKD MMK MNT MOP MUR MVR MXN MYR MZN
  NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SEK SGD THB TND
  TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND YER ZAR ZMW`);
const CODES = new Set([...NATIONAL, ...words('EUR BGN HRK XAF XCD XOF XPF')]);

const BY_REGION = lexicon([
  ...NATIONAL.map((code) => [code, code.slice(0, 2)] as const),
  ['EUR', 'EU AD AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MC ME MT NL PT SI SK SM VA XK'],
  ['USD', 'EC SV PR USA'],
  ['GBP', 'UK'],
  ['CHF', 'LI'],
  ['AED', 'UAE'],
  ['XOF', 'BF BJ CI ML NE SN TG'],
  ['XAF', 'CF CG CM GA TD'],
]);

/** Signs that several currencies share. The first is meant unless the market uses another. */
const SHARED_SIGNS = lexicon(
  [
    ['USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL DOP JMD TTD BBD BSD BZD FJD NAD', '$'],
    ['USD CAD AUD NZD SGD HKD TWD', 'dollar dollars dólar dólares dolares bucks دولار'],
    ['MXN ARS CLP COP UYU PHP DOP', 'peso pesos'],
    ['SEK NOK DKK ISK', 'kr kr. :-'],
    ['NOK DKK', 'kroner'],
    ['JPY CNY', '¥'],
    ['CNY TWD HKD', '元 圆 圓'],
    ['INR PKR LKR NPR MUR', 'rs rs. ₨ rupee rupees रु. रू'],
    ['GBP EGP', '£ pound pounds'],
    ['CHF XOF XAF', 'fr. franc francs'],
    ['XOF XAF', 'fcfa cfa f_cfa'],
    ['AED MAD', 'dirham dirhams dh dhs dhs. درهم'],
    ['SAR QAR OMR IRR', 'riyal riyals ريال ﷼'],
    ['IRR SAR QAR OMR', 'ریال'],
    ['USD EUR CAD AUD NZD SGD ZAR', 'cent cents ¢ c'],
  ].map(([codes = '', signs = '']) => [words(codes), signs] as const),
);

const SIGNS = lexicon([
  [
    'USD',
    'us$ $us u$s u$d us_$ $_us usd us_dollars u.s._dollars us-dollar 美元 ドル 달러 долларов 美金 us_cents',
  ],
  ['EUR', '€ eur euro euros евро ευρώ ユーロ 欧元 유로 يورو euro_cents eurocent ct'],
  ['GBP', 'gbp gb£ uk£ £gb £uk pounds_sterling british_pounds quid pfund 英镑 pence p'],
  ['CAD', 'ca$ c$ can$ cdn$ cad$ $ca $_ca cad canadian_dollars'],
  ['AUD', 'a$ au$ au_$ aud$ aud australian_dollars'],
  ['NZD', 'nz$ nzd'],
  ['HKD', 'hk$ hkd 港元 港币'],
  ['SGD', 's$ sg$ sgd'],
  ['TWD', 'nt$ ntd 新台幣'],
  ['MXN', 'mx$ mex$ mxn'],
  ['ARS', 'ar$'],
  ['CLP', 'clp$'],
  ['COP', 'col$'],
  ['DOP', 'rd$'],
  ['BRL', 'r$ br$ brl reais'],
  ['JPY', '円 jp¥ jpy yen 日元'],
  ['CNY', 'cn¥ cny rmb yuan 人民币 人民幣 块 块钱'],
  ['KRW', '₩ 원 krw won'],
  ['INR', '₹ inr रुपये रुपए रु paise'],
  ['CHF', 'chf sfr sfr. franken swiss_francs'],
  ['SEK', 'sek kronor'],
  ['NOK', 'nok nkr'],
  ['DKK', 'dkk dkr'],
  ['PLN', 'zł zl pln złotych złote zloty groszy'],
  ['CZK', 'kč kc czk korun'],
  ['HUF', 'ft huf forint'],
  ['RON', 'lei'],
  ['BGN', 'лв лв. лева'],
  ['RSD', 'дин дин. динара dinara'],
  ['RUB', '₽ руб руб. р. рублей рубля рубль rubles roubles коп коп.'],
  ['UAH', '₴ грн грн. гривень гривні гривен'],
  ['KZT', '₸ тг тг. тенге'],
  ['TRY', '₺ tl ytl lira'],
  ['ILS', `₪ nis ש"ח ש״ח ש''ח שח shekels`],
  ['THB', '฿ บาท baht'],
  ['VND', '₫ đ vnđ vnd đồng'],
  ['IDR', 'rp rp. rupiah'],
  ['MYR', 'rm ringgit'],
  ['PHP', '₱'],
  ['NGN', '₦ naira'],
  ['ZAR', 'r rand'],
  ['KES', 'ksh ksh.'],
  ['PEN', 's/ s/. soles'],
  ['EGP', 'e£ ج.م جنيه'],
  ['AED', 'د.إ aed'],
  ['SAR', 'ر.س'],
  ['QAR', 'ر.ق'],
  ['KWD', 'kd د.ك'],
  ['BHD', 'bd د.ب'],
  ['JOD', 'jd د.أ'],
  ['OMR', 'ر.ع'],
  ['TND', 'dt د.ت'],
  ['UZS', "сум сўм so'm"],
  ['AMD', '֏ դր դր. դրամ драм'],
  ...Object.entries({ BDT: '৳ টাকা', GEL: '₾ ლარი', AZN: '₼ manat', GHS: '₵ gh₵ gh¢', CRC: '₡' }),
  ...Object.entries({
    PYG: '₲',
    MNT: '₮',
    KGS: 'сом',
    DZD: 'دج د.ج',
    UYU: '$u',
    LAK: '₭',
    KHR: '៛',
  }),
]);

/** Also words, units or product names: "AMD 7800", "10 ft", "62 pounds", "TOP 10". */
const DOUBTFUL = new Set(words('all amd bob cup gel mop top try r ft won pound pounds bd jd dt'));
const ONLY_AFTER =
  /^(?::-|won|ft|quid|pounds?|(?:dollar|euro|peso|rupee|franc)s|円|元|圆|圓|块|块钱|원)$/;
const HUNDREDTHS = new Set(
  words('cent cents ¢ c us_cents euro_cents eurocent ct pence p paise groszy коп коп.'),
);
/** As accounts write thousands and millions: TEUR, kEUR, MSEK, tkr. */
const SCALED = /^(?:([TKkM])(EUR|USD|CHF|GBP|SEK|NOK|DKK|PLN|CZK)|(T)(€)|([tmM])(kr))$/;
const EVERY_SIGN = [...CODES, ...SIGNS.keys(), ...SHARED_SIGNS.keys()];
const LONGEST_SIGN = Math.max(...EVERY_SIGN.map((sign) => sign.length));
const OPENINGS = new Set(EVERY_SIGN.map((sign) => sign.charAt(0).toLowerCase()));
const ENDINGS = new Set(EVERY_SIGN.map((sign) => sign.slice(-1).toLowerCase()));

export const THREE_DECIMALS = new Set(words('BHD JOD KWD LYD OMR TND'));

export interface CurrencyMark {
  readonly start: number;
  readonly end: number;
  readonly currency: string;
  /** Every currency that is written with this sign. */
  readonly family: readonly string[];
  /** Whether there are several. */
  readonly shared: boolean;
  readonly doubtful: boolean;
  /** 1,000 for TEUR and 0.01 for cents. */
  readonly scale: number;
}

export const isCurrencyCode = (code: string): boolean => CODES.has(code);

function markOf(text: string, start: number, end: number, market = ''): CurrencyMark | null {
  const [prefix, unscaled] = SCALED.exec(text.slice(start, end))?.slice(1).filter(Boolean) ?? [];
  const written = unscaled ?? text.slice(start, end);
  const sign = written.toLowerCase();
  const family = SHARED_SIGNS.get(sign);
  const ofFamily = family?.includes(market) ? market : family?.[0];
  const currency = CODES.has(written) ? written : (ofFamily ?? SIGNS.get(sign));
  if (!currency) return null;
  const [shared, doubtful] = [family !== undefined, DOUBTFUL.has(sign)];
  const ownScale = HUNDREDTHS.has(sign) ? 0.01 : 1;
  const scale = prefix ? (/m/i.test(prefix) ? 1e6 : 1e3) : ownScale;
  return { start, end, currency, family: family ?? [currency], shared, doubtful, scale };
}

/** The currencies that are written with a sign, the usual one first. */
export function currenciesOfSign(sign: string): readonly string[] {
  return markOf(sign, 0, sign.length)?.family ?? [];
}

function splitsWord(text: string, offset: number): boolean {
  return isLetter(text[offset - 1]) && isLetter(text[offset]);
}

const isSpace = (character?: string): boolean => character === ' ' || character === '\u00a0';

/** The longest currency sign that starts at an offset, or after a space or two. */
export function markAfter(text: string, offset: number, market?: string): CurrencyMark | null {
  let start = offset;
  while (start < offset + 2 && isSpace(text[start])) start++;
  if (!OPENINGS.has(text[start]?.toLowerCase() ?? '')) return null;
  // No sign has a digit in it.
  const longest = text.slice(start, start + LONGEST_SIGN).search(/\d|$/);
  for (let end = start + longest; end > start; end--) {
    const mark = splitsWord(text, end) ? null : markOf(text, start, end, market);
    if (mark) return mark;
  }
  return null;
}

/** A bare "$" with the country that stands a space before it. */
function withCountry(text: string, mark: CurrencyMark, floor: number): CurrencyMark {
  const letters = lettersBeforeDollar(text, mark.start);
  const national = letters && markOf(`${letters}$`, 0, letters.length + 1);
  if (!national || !mark.shared) return mark;
  const start = mark.start - letters.length - 1;
  return start < floor ? mark : { ...national, start, end: mark.end };
}

/** The longest currency sign that ends at an offset and starts no earlier than `floor`. */
export function markBefore(
  text: string,
  offset: number,
  floor: number,
  market?: string,
): CurrencyMark | null {
  let end = offset;
  while (end > offset - 2 && isSpace(text[end - 1])) end--;
  if (!ENDINGS.has(text[end - 1]?.toLowerCase() ?? '')) return null;
  for (let start = Math.max(floor, end - LONGEST_SIGN); start < end; start++) {
    const mark = splitsWord(text, start) ? null : markOf(text, start, end, market);
    if (!mark) continue;
    if (mark.scale < 1 || ONLY_AFTER.test(text.slice(start, end).toLowerCase())) return null;
    return withCountry(text, mark, floor);
  }
  return null;
}

function regionNamed(name: string): string | undefined {
  // The names take a frame to load, so a locale is not looked for among them.
  if (/^[A-Z]{2,3}[-_]/.test(name)) return undefined;
  const names = new Intl.DisplayNames('en', { type: 'region' });
  return [...BY_REGION.keys()].find(
    (region) => region.length === 2 && names.of(region)?.toUpperCase() === name,
  );
}

export function regionOfLocale(locale: string): string | undefined {
  // Most locales name it, and the first use of `Intl` would hold up a first question.
  const named = /^[a-z]{2}[-_]([a-z]{2})$/i.exec(locale)?.[1]?.toUpperCase();
  if (named && BY_REGION.has(named)) return named;
  try {
    return new Intl.Locale(locale.replaceAll('_', '-')).maximize().region;
  } catch {
    return undefined;
  }
}

/** The currency of "CA", "de-CH", "ja" or "Canada"; null when the market is unknown. */
export function currencyOfMarket(regionOrLocale: string): string | null {
  const market = regionOrLocale.trim().toUpperCase();
  if (CODES.has(market)) return market;
  const region = BY_REGION.has(market) ? market : (regionNamed(market) ?? regionOfLocale(market));
  return BY_REGION.get(region ?? '') ?? null;
}
