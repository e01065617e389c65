import { anyOf, lexicon, matchAt, words } from './patterns';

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
  ['m²', 'm² m2 sqm sq_m square_metre square_metres square_meter square_meters ㎡ qm'],
  ['m²', 'quadratmeter metro_cuadrado metro_quadrado metro_quadro mètre_carré м² м2 кв._м 平方米'],
  ['m³', 'm³ m3 cubic_metre cubic_metres cubic_meter cubic_meters'],
  ['sq ft', 'sqft sq_ft sq._ft sq.ft ft² ft2 square_foot square_feet'],
  ['ha', 'hectare hectares'],
  ['acre', 'acre acres'],
  ['L', 'l litre litres liter liters'],
  ['gal', 'gal gallon gallons'],
  ['W', 'w wp watt watts'],
  ['kW', 'kw kwp kilowatt kilowatts'],
  ['MW', 'mw mwp megawatt megawatts'],
  ['GW', 'gw gigawatt gigawatts'],
  ['kWh', 'kilowatt_hour kilowatt-hour kilowatt_hours kilowatt-hours kilowattstunde'],
  ['MWh', 'megawatt_hour megawatt-hour megawatt_hours megawatt-hours'],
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
