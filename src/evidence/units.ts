import { anyOf, LETTER, lexicon, matchAt, words } from './text';

export const TIME_UNITS = lexicon([
  ['min', 'min mins minute minutes minuten minuto minutos minuti минут 分钟 分間 분'],
  ['hr', 'h hr hrs hour hours std stunde stunden heure heures hora horas ora ore uur'],
  ['hr', 'час часа часов 時間 小时 小時 시간'],
  ['day', 'd day days tag tage tagen werktage werktagen arbeitstage jour jours día días dia dias'],
  ['day', 'giorno giorni dag dagen dagar werkdagen dzień dni день дня дней 日 日間 営業日 天 일'],
  ['wk', 'w wk wks week weeks woche wochen semaine semaines semana semanas settimana settimane'],
  ['wk', 'weken vecka veckor tydzień tygodnie tygodni неделя неделю недели недель 週 週間 周 주'],
  ['mo', 'mo mos mth mths month months monat monate monaten mois mes mês meses mese mesi maand'],
  ['mo', 'maanden månad månader mån miesiąc miesiące miesięcy мес месяц месяца месяцев'],
  ['mo', 'ヶ月 か月 ヵ月 カ月 ケ月 个月 個月 月 개월 월'],
  ['day', 'يوم أيام يوما'],
  ['wk', 'أسبوع أسابيع أسبوعا'],
  ['mo', 'شهر أشهر شهور شهرا'],
  ['qtr', 'qtr quarter quarters quartal quartale trimestre trimestres'],
  ['yr', 'y yr yrs year years annum jahr jahre jahren an ans année années año años ano anos anno'],
  ['yr', 'anni jaar år rok lata lat год года лет 年 年間 년'],
]);

export const MEASURES = lexicon([
  ['%', '% percent per_cent pct prozent pour_cent por_ciento por_cento per_cento パーセント'],
  ['pp', 'pp percentage_point percentage_points'],
  ['kg', 'kg kgs kilo kilos kilogram kilograms kilogramm кг キロ 公斤'],
  ['g', 'g gram grams gramm'],
  ['t', 't ton tons tonne tonnes tonnen toneladas トン'],
  ['lb', 'lb lbs'],
  ['oz', 'oz ounce ounces'],
  ['km', 'km kilometre kilometres kilometer kilometers'],
  ['m', 'm metre metres meter meters metros mètres'],
  ['cm', 'cm centimetres centimeters'],
  ['mm', 'mm millimetres millimeters'],
  ['mi', 'mile miles'],
  ['ft', 'ft foot feet'],
  ['in', 'inch inches zoll'],
  ['m²', 'm² m2 sqm sq_m square_metre square_metres square_meter square_meters ㎡'],
  ['m³', 'm³ m3 cubic_metre cubic_metres cubic_meter cubic_meters'],
  ['sq ft', 'sqft sq_ft sq._ft ft² square_foot square_feet'],
  ['ha', 'hectare hectares'],
  ['acre', 'acre acres'],
  ['L', 'l litre litres liter liters'],
  ['gal', 'gal gallon gallons'],
  ['W', 'w wp watt watts'],
  ['kW', 'kw kwp kilowatt kilowatts'],
  ['MW', 'mw mwp megawatt megawatts'],
  ['GW', 'gw gigawatt gigawatts'],
  ['V', 'v volt volts'],
  ...words('ml Wh kWh MWh GWh kV kVA MVA mAh MB GB TB Hz MHz GHz mph km/h °C °F').map(
    (unit) => [unit, unit.toLowerCase()] as const,
  ),
]);

const MEASURE = new RegExp(`\\+?[\\s-]?${anyOf(MEASURES.keys())}`, 'iy');

/** Whether a unit of measure follows a number. */
export function measureAt(text: string, offset: number): boolean {
  return matchAt(MEASURE, text, offset) !== null;
}

const COUNTED = lexicon([
  ['user', 'user users nutzer benutzer utilisateur usuario usuário utente gebruiker ユーザー 用户'],
  ['person', 'person people head pax personne persona pessoa 人'],
  ['night', 'night nights nacht nuit noche noite notte 泊'],
  ['unit', 'unit units ea each piece pc pcs item stück stk pièce unidad 個 台'],
  ['licence', 'licence license licences licenses'],
  ...words('seat member editor agent device employee host guest').map(
    (unit) => [unit, `${unit} ${unit}s`] as const,
  ),
]);

const RATE_UNITS = new Map([...TIME_UNITS, ...MEASURES, ...COUNTED]);
const PERIODS = new Set([...TIME_UNITS.values(), 'night']);

const ADVERBS = lexicon([
  ['hr', 'hourly stündlich 時給'],
  ['day', 'daily täglich tagessatz diario diarios 日額'],
  ['wk', 'weekly wöchentlich pw'],
  ['mo', 'month_to_month month-to-month'],
  ['mo', 'monthly monatlich mtl mensuel mensual mensuales mensais mensile pcm p/m 月額 每月 毎月'],
  ['qtr', 'quarterly'],
  ['yr', 'yearly annually jährlich annuel anual anuales p.a p/a 年額 年間 每年'],
]);

const LINKS = words("a an each every pro je im am par por al la all' за в om");
const QUALIFIER = '(?:(?:active|paid|additional|extra|named|full|working|business) )?';
const KNOWN_UNIT = `${QUALIFIER}(?<unit>${anyOf(RATE_UNITS.keys())})`;
const BATCH = String.raw`(?:\d[\d,.]{0,8}[km]? ?|million |thousand )`;
/** As in "per Doc Maker per month". */
const SECOND_WORD = `(?: [${LETTER}]{2,20}(?= per |/))?`;
const RATE_PARTS = [
  String.raw`\s{0,2}(?:/\s?|,? ?per[ -]|${anyOf(LINKS)} )${KNOWN_UNIT}`,
  String.raw`\s?(?<adverb>${anyOf(ADVERBS.keys())})`,
  String.raw`(?:/|\s/\s?(?=\d)|\sper )(?<other>${BATCH}?[${LETTER}]{2,20}${SECOND_WORD})(?![${LETTER}$])`,
].map((part) => new RegExp(part, 'iy'));
const RATE_BEFORE = /(?<=(月額|年額|日額|時給|每月|毎月|每年)[は:]? ?)/y;
const NOT_A_UNIT = /^(?:the|its|our|their|this|an|[A-Z]{3}|\d.*[A-Z]{3})$/;

function ratePartAt(text: string, offset: number): { unit: string; end: number } | null {
  for (const part of RATE_PARTS) {
    const match = matchAt(part, text, offset);
    if (!match) continue;
    const { unit = '', adverb = '', other = '' } = match.groups ?? {};
    const name = RATE_UNITS.get(unit.toLowerCase()) ?? ADVERBS.get(adverb.toLowerCase()) ?? other;
    if (name && !NOT_A_UNIT.test(other)) return { unit: name, end: offset + match[0].length };
  }
  return null;
}

/** The unit of the amount from `start` to `end`, such as "user/mo". The period comes last. */
export function rateOf(text: string, start: number, end: number): { per?: string; end: number } {
  const units = new Set<string>();
  const before = ADVERBS.get(matchAt(RATE_BEFORE, text, start)?.[1] ?? '');
  if (before) units.add(before);
  let last = end;
  for (let part = ratePartAt(text, last); part && units.size < 3; part = ratePartAt(text, last)) {
    units.add(part.unit);
    last = part.end;
  }
  const { counted, period } = splitRate([...units].join('/'));
  const per = [counted, period].filter(Boolean).join('/');
  // "$40 each" is the price of one thing, which belongs in a one-off total.
  return per && per !== 'unit' ? { per, end: last } : { end: last };
}

/** Parts a rate's unit into what is counted ("user") and the period ("mo"). Either may be ''. */
export function splitRate(per: string): { counted: string; period: string } {
  const units = per.split('/');
  return {
    counted: units.filter((unit) => !PERIODS.has(unit)).join('/'),
    period: units.find((unit) => PERIODS.has(unit)) ?? '',
  };
}

const MENTION = new RegExp(
  `(${anyOf(ADVERBS.keys())})|\\b(?:per (hour|day|week|month|year)|(day) rate|(annual))\\b`,
  'gi',
);

/** The periods that a text names with words such as "monthly" or "day rate". */
export function periodsMentioned(text: string): string[] {
  return [...text.toLowerCase().matchAll(MENTION)].map(
    ([, adverb = '', unit, day]) =>
      ADVERBS.get(adverb) ?? TIME_UNITS.get(unit ?? day ?? '') ?? 'yr',
  );
}
