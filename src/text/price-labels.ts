import { anyOf, words } from './patterns';

const label = (list: string): RegExp =>
  new RegExp(`${anyOf(words(list))}(?: (?:price|of|at|up to|de|von))?[\\s:.*(~-]{0,4}$`, 'i');
const trailer = (list: string): RegExp => new RegExp(`^[\\s(]{0,2}${anyOf(words(list))}`, 'i');
const anywhere = (list: string): RegExp => new RegExp(anyOf(words(list)), 'i');

export const CURRENT = label(`now sale deal only today current our_price ours your_price you_pay
  marked_down_to reduced_to special_price jetzt nur sonderpreis angebotspreis aktionspreis
  maintenant prix_spécial prix_promo prix_soldé prix_réduit ahora precio_de_oferta precio_especial
  agora por ora prezzo_scontato prezzo_speciale nu voor nå nyt teraz nyní cena_promocyjna новая_цена
  нова_ціна 特価 セール 现价 税込 할인가`);
export const FORMER = label(`was were rrp msrp srp mrp m.r.p list reg regular regularly original
  originally normally usually previously old before typical compare instead down_from reduced_from
  up_from rose_from increased_from dropped_from fell_from formerly previously_cost previously_priced
  used_to_be used_to_cost statt uvp vorher war normaler_preis regulärer_preis alter_preis avant
  au_lieu prix_normal prix_habituel ancien_prix prix_conseillé antes era pvp precio_habitual
  precio_normal precio_regular precio_anterior preço_normal prima invece_di anziché
  prezzo_di_listino adviesprijs før førpris ord._pris původní_cena běžná_cena cena_regularna
  stara_cena старая_цена стара_ціна ~~ 通常価格 定価 参考価格 原价 정가`);
export const EXTRA = label(`save saving savings discount coupon rebate shipping delivery postage
  deposit dont orders_over spare sparen ersparnis rabatt versand économisez ahorra ahorras economize
  risparmi bespaar ušetříte oszczędzasz экономия скидка доставка 送料`);
export const FORMER_AFTER = trailer('rrp msrp list_price uvp');
export const EXTRA_AFTER = trailer(`off discount coupon rebate savings cashback shipping delivery
  postage deposit rabatt versand versandkosten de_descuento de_réduction de_envío 引き`);
export const BEFORE_TAX = trailer(
  'ex excl exkl zzgl netto net ht bez без sin senza fără 税抜 +_vat +_iva +_áfa +_kdv',
);

const PRICE_WORDS = `price prices priced cost costs total subtotal mrp rrp msrp preis kosten prix
  tarif precio preço valor prezzo prijs pris hinta hind kaina cena cijena ár ára preț pret fiyat
  fiyatı τιμή цена ціна стоимость вартість harga giá ราคา מחיר السعر سعر قیمت कीमत 価格 本体 价格
  價格 售价 售價 가격 판매가`;

/** Ends the words that stand before a price. */
export const PRICE_LABEL = label(`${PRICE_WORDS} budget from about around approx approximately
  roughly ca est estimated only just now sale was starting as_low_as offer clearance special totale totaal gesamt summe итого
  angebot aanbieding oferta offerta promo promoção promocja akce akció tilbud tarjous акция ab nur à_partir a_partir dès
  desde apenas solo sólo vanaf voor fra från alkaen od от від から`);

export const NAMES_PRICE = anywhere(PRICE_WORDS);

/** Notes that shops put beside a price, and beside no other number. */
export const PRICE_NOTE = anywhere(`vat gst hst tax taxes each ea buy mwst ust netto brutto ht ttc
  tva tvac htva iva btw moms mva alv dph pdv ddv pvm km-ga áfa kdv φπα ндс пдв ддс ppn inc incl inkl
  excl exkl zzgl 税 부가세`);

export const FREE_WORDS = anyOf(
  words(`free free_of_charge no_charge no_cost gratis grátis gratuit gratuite gratuito kostenlos
    kostenfrei zdarma zadarmo za_darmo ingyenes ücretsiz ilmainen δωρεάν бесплатно безкоштовно
    miễn_phí مجاني 無料 免费 免費 무료`),
);
