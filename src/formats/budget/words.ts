// Words are hints. They rank the readings that the figures allow, and decide none alone.
import { addTo } from '../../common/records';
import { remembered } from '../../common/remembered';
import { fold } from '../../text/fold';

const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Whole words, or with a * any that start or end so. Scripts without spaces match anywhere. */
function anyWord(list: string): RegExp {
  // Grouped by what stands around them, since each \p{L} is slow to compile.
  const groups = new Map<string, string[]>();
  for (const word of fold(list).trim().split(/\s+/)) {
    const start = word.startsWith('*') ? '\\p{L}*' : '';
    const end = word.endsWith('*') ? '\\p{L}*' : '(?!\\p{L})';
    const frame = UNSPACED.test(word) ? '…' : `(?<!\\p{L})${start}…${end}`;
    const stem = word.replaceAll('*', '').replaceAll('_', '[ -]?');
    addTo(groups, frame, stem);
  }
  const patterns = [...groups].map(([frame, stems]) =>
    frame.replace('…', `(?:${stems.join('|')})`),
  );
  return new RegExp(patterns.join('|'), 'u');
}

const TOTAL =
  anyWord(`sub_total* sous_total* total totals totale totali totales totaux totais totaal*
  subtotaal eindtotaal totalt totalsum* totalkost* *summe gesamt* insgesamt zwischentotal *summa suma
  soma somma delsum i_alt yhteensä razem ogółem łącznie celkem spolu *součet *összesen ukupno skupaj
  kokku viso kopā *toplam* jumlah tổng σύνολο итог* подытог всего всього разом общо المجموع الإجمالي
  סהכ कुल 合計 合计 小計 小计 総計 总计 總計 総額 总额 합계 소계 총계 총액 รวม`);
/** Ordinary words too, unless they open the label. */
const OPENS_TOTAL = /^(?:sum(?: of|$|:| \()|somme\b|сумма$|計$)/;
const PART = anyWord(
  'sub_total* subtotaal sous_total* zwischen* delsum* подытог ara 小計 小计 소계',
);
const QUALIFIER =
  anyWord(`grand project overall general geral generale final cost costs budget amount
  price estimated all the of de del du sum`);

const GENERAL_COST =
  anyWord(`kosten betrag coût coûts montant importe coste costes costo costos custo
  presupuesto orçamento proyecto projeto projet projekt progetto bedrag`);

const HINTS = {
  amount: anyWord(`cost* amount* budget* spend expense* expenditure* fee fees sum
    *kost* *betrag* coût* montant* importe* importo monto valor valore custo* presupuest* orçament*
    bedrag belopp beløp beløb koszt* kwota wartość částka náklad* összeg tutar* maliyet* biaya
    *стоимост* сумма сума вартість затрат* 金額 金额 費用 费用 予算 预算 금액 비용 thành_tiền`),
  price: anyWord(`price* *preis* prix precio* preço* prezzo preu *prijs *pris hinta cena ár fiyat*
    harga цена ціна giá 価格 价格 가격 pvp`),
  each: anyWord(`unit unitary each ea per piece pc rate* hourly daily apiece unitario unitária unitaire
    unit_price unit_cost p_u einzel* stück* *satz tarif* taux stuk* eenheid* styck* enhet* à_pris jedn*
    birim satuan шт ед ставка đơn_giá 単価 单价 單價 단가`),
  quantity:
    anyWord(`qty qnty qte qtd* qtà quant* cuant* cant cantidad* count units unitats unidades uds
    pcs pieces number_of no_of hours hrs days nights weeks months people persons menge anzahl stk
    stunden tage horas días dias heures jours ore uren aantal antal antall määrä ilość liczba počet
    množství adet miktar кол кол_во количество кількість часы số_lượng 数量 數量 個数 수량 工数`),
  /** Figures that are no money. */
  other:
    anyWord(`id no nr nº code ref sku year date zip phone priority level weight mass length width
    height diameter kg mm cm points score percent* share duration effort progress rank stock page age
    version index line pos gewicht poids peso год код номер`),
  planned:
    anyWord(`estimat* budget* plan planned projected forecast proposed expected likely soll geplant* prévu*
    prévision* previst* estimad* presupuest* orçad* preventivo begro* talousarvio bütçe anggaran смет* бюджет* план* 予算 预算 예산`),
  /** What became of the budget, or what it was before. */
  outcome:
    anyWord(`actual* spent paid committed invoiced variance difference diff deviation remaining
    balance left over under saving* previous prior last cumulative running deposit ist tatsächlich*
    desviación desvio scostamento erotus toteuma różnica fark gerçekleşen realisasi selisih
    differenz abweichung rest saldo réel* réalis* écart solde real reale realiz* ejecutado pagado
    diferen* differenza consuntivo werkelijk* verschil utfall wykonanie факт* остаток разница 実績 决算
    決算 前年 昨年 去年 실적 전년 实际 差額 差异`),
  /** A later version of another column. */
  revised:
    anyWord(`revis* updated amended adjusted corrected new latest überarbeitet* aktualisiert* neu révis*
    actualis* actualiz* aggiornat* herzien*`),
  income:
    anyWord(`income* revenue* receipts earnings takings money_in funding funds sponsorship* einnahme* *einnahmen
    erträge erlöse finanzierung ingreso* ingressos financiación recette* produits financement* receita*
    entrate ricavi inkomsten opbrengsten baten intäkt* inntekt* indtægt* finansiering financiering tulot przychody wpływy
    příjmy bevétel* gelir* pemasukan pendapatan доход* поступления 収入 收入 수입`),
  expense:
    anyWord(`expense* expenditure* cost costs spending outgoings money_out payments *ausgaben *kosten aufwendungen
    gasto* egresos despes* dépense* charges uscite spese costi uitgaven lasten kostnader utgift*
    udgift* menot wydatki koszty výdaje kiadás* gider* pengeluaran расход* витрати 支出 지출`),
  balance:
    anyWord(`balance surplus deficit profit loss remaining difference result net saldo left_over resultat* utilidad 잔액
    überschuss ergebnis gewinn solde résultat resultado beneficio остаток прибыль 収支 结余`),
  discount:
    anyWord(`discount* rebate* rabat* nachlass skonto remise réduction descuento* desconto* sconto
    korting alennus sleva indirim diskon скидк* знижк* 値引 割引 折扣 优惠 할인`),
  unit: anyWord(`unit units uom uo_m einheit unité unidad unidade unità ud eenheid enhet jm jednostka birim
    satuan ед 単位 单位 단위`),
};

export type Hint = keyof typeof HINTS | 'total';

const LONGEST_LABEL = 120;

/** "BudgetAmount" and "unit_cost" are two words each. */
const spaced = (text: string): string =>
  fold(text.slice(0, LONGEST_LABEL).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).replace(/[_.]+/g, ' ');

export const hintsIn = remembered((text: string): ReadonlySet<Hint> => {
  const words = spaced(text);
  const hints = (Object.keys(HINTS) as (keyof typeof HINTS)[]).filter((hint) =>
    HINTS[hint].test(words),
  );
  return new Set<Hint>(TOTAL.test(words) ? [...hints, 'total'] : hints);
});

export const namesAmounts = (text: string): boolean =>
  (['amount', 'price', 'total'] as const).some((hint) => hintsIn(text).has(hint));

const isQualifier = (word: string): boolean => QUALIFIER.test(word) || GENERAL_COST.test(word);

/** "Total station" mentions a total, and "Grand total (EUR):" is nothing else. */
export const Totalness = { none: 0, mentioned: 1, plain: 2 } as const;

export function totalnessOf(label: string): number {
  if (label.length > LONGEST_LABEL) return Totalness.none;
  const words = fold(label).replace(/^(?:\p{L} ){3,}\p{L}$/u, (all) => all.replaceAll(' ', ''));
  if (!TOTAL.test(words) && !OPENS_TOTAL.test(words)) return Totalness.none;
  const others =
    words
      .replace(/\(.*\)/, '')
      .replace(TOTAL, ' ')
      .match(/\p{L}+/gu) ?? [];
  const isPlain = PART.test(words) || others.every(isQualifier);
  return isPlain ? Totalness.plain : Totalness.mentioned;
}

export const namesPart = (label: string): boolean => PART.test(fold(label));

const PAYMENT =
  anyWord(`deposit paid payment* received advance prepaid anzahlung* bezahlt acompte* anticipo
  acconto aanbetaling`);
const REPAYMENT = anyWord('refund* return* back discount* early prompt saving* rebate* credit');
const OWED = anyWord('balance due owing outstanding payable remaining pay rest* solde saldo');

export const namesWhatIsOwed = (label: string): boolean => OWED.test(fold(label));

/** "Less deposit paid" lowers what is owed, and not what the work costs. */
export const namesPayment = (label: string): boolean =>
  PAYMENT.test(fold(label)) && !REPAYMENT.test(fold(label));

/** "Site works" of "Site works total". '' if the label names nothing else. */
export function withoutTotalWord(label: string): string {
  const rest = label.split(/\s+/).filter((word) => !TOTAL.test(fold(word)) && !/^sub$/i.test(word));
  if (rest.every((word) => isQualifier(fold(word)) || !/\p{L}/u.test(word))) return '';
  return rest.join(' ').replace(/^(?:[-–—:\s]|(?:for|of) )+|[-–—:\s]+$/g, '');
}

export function sideOf(label: string): 'income' | 'expense' | undefined {
  const hints = hintsIn(label);
  if (hints.has('income') === hints.has('expense')) return undefined;
  return hints.has('income') ? 'income' : 'expense';
}
