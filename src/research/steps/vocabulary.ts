// The words by which an answer is read without a model. An underscore stands for a space.
import { anyOf, words } from '../../text/patterns';

const oneOf = (list: string): string => anyOf(words(list));
const holding = (list: string): RegExp => new RegExp(oneOf(list), 'i');
const opening = (list: string): RegExp => new RegExp(`^${oneOf(list)}`, 'i');

const PROPERTIES = `price prices pricing cost costs plan plans tier tiers lead_time lead_times
  delivery shipping availability stock pros cons best_for ideal_for feature features strength
  strengths weakness weaknesses limitations drawbacks overview description details specs
  specifications vendor supplier manufacturer warranty rating date location significance citation
  method methodology preis preise kosten lieferzeit vorteile nachteile precio precios coste plazo
  plazo_de_entrega ventajas desventajas prix délai preço prezzo 価格 料金 費用 納期 特徴 السعر التكلفة`;
const QUALIFIERS = `key main core notable starting current sale list regular unit typical estimated
  paid free standout`;
const PROPERTY = `(?:${oneOf(QUALIFIERS)} )?${oneOf(PROPERTIES)}`;
const PROPERTY_TAIL = String.raw`(?: (?:&|and) .+| range| model| \(.*\))?`;

/** A lead that names a property of a thing, such as "Price:", and not a thing. */
export const ATTRIBUTE = new RegExp(`^(?:${PROPERTY}${PROPERTY_TAIL}|why .*)$`, 'i');

/** Money that is talked about, and not a price to pay. */
export const NOT_A_PRICE = holding(`raised raises raising funding funded funds revenue revenues
  valuation valued market_size market_cap market_is market_was worth acquired acquisition invested
  investment_from profit profits sales_of fined ARR GDP budget_of spent billion
  saves savings_of users_save can_save tax_credit grant_of grants subsidy umsatz bewertung
  ingresos facturación recaudó 売上 調達額`);

/** Money that comes off a price, or on top of it. */
export const EXTRA_CHARGE = holding(`rebate rebates discount discounts incentive incentives credit
  credits cashback saving savings deposit installation shipping delivery freight surcharge rabatt
  förderung versand montage descuento envío instalación remise livraison 送料 補助金`);

/** Words before a price that is no longer asked. */
export const FORMERLY =
  holding(`previously formerly originally launched_at used_to down_from up_from
  früher vorher antes auparavant`);

/** Words between a former price and the present one. */
export const TODAY = holding('now currently today on_sale jetzt ahora maintenant');

export const BEFORE_DIFFERENCE =
  /\b(?:up|down|by|saves?|adds?|extra|additional)(?: (?:an?|about|around|roughly|nearly|over|up to))* $/i;
export const AFTER_DIFFERENCE =
  /^ (?:off|more|less|extra|cheaper|higher|lower|longer|shorter|faster|sooner)\b/i;

export const BEFORE_INSTALMENT = /\d ?(?:[x×]|(?:\w+ )?(?:payments|instal+ments) of) ?$/i;
export const AFTER_CONDITIONAL = /^\.? for (?:the first|\d+ months)\b|\btrade-in\b/i;

/** The model speaks for itself, and not for a page. */
export const OWN_GUESS = new RegExp(
  [
    String.raw`\b(?:I|we)(?:['’]d)? (?:\w+ ){0,2}(?:estimate|guess|expect|assume|reckon|think|suggest|budget|say|put)\b`,
    String.raw`\b(?:my|our|a|best) (?:\w+ )?guess\b|\b(?:my|our) (?:\w+ )?(?:estimate|assumption)\b`,
    String.raw`\ba (?:rough|reasonable|fair|realistic|plausible) (?:\w+ )?(?:estimate|figure|allowance|assumption)\b`,
    oneOf(`probably presumably likely_costs likely_cost likely_to_cost likely_to_be ballpark
      guesstimate extrapolating extrapolated schätze_ich ich_schätze vermutlich schätzungsweise`),
  ].join('|'),
  'i',
);

const UNPUBLISHED = `(?:(?:an?|any|the|its|public|list|exact|fixed|specific|current|official|published|listed) ){0,3}`;
const PUBLISHES = '(?:publish|list|state|show|give|disclose|quote|find|found|available)';
/** `what` is a pattern for "price" or "lead time". */
const unpublished = (what: string): RegExp =>
  new RegExp(
    [
      String.raw`(?:\bnot|n['’]t) (?:\w+ly )?${PUBLISHES} ${UNPUBLISHED}${what}\b(?! (?:incl|excl|with|ex|inc))`,
      String.raw`\bno ${UNPUBLISHED}${what}\b(?! (?:incr|chang|rise|diff|match))`,
      String.raw`\b${what} (?:(?:is|are|was) )?(?:not (?:\w+ly )?${PUBLISHES}|(?:only )?on (?:request|application))`,
    ].join('|'),
    'i',
  );
export const NO_PRICE = unpublished('pric(?:es?|ing)');
export const NO_LEAD_TIME = unpublished('(?:lead|delivery) times?');

/** How a clause opens that is about a thing of its own, and not about "the price". */
export const NEW_SUBJECT =
  /^\W*(?:(?:and|but|while|with) )?(?:an?|the|its) (?!(?:\w+ )?(?:price|cost|total))/i;

export const OTHER_PERIOD =
  /warrant\w*|guarantee\w*|garant\w*|trial|payback|pays for itself|lifespan|return\w*|保証/i;

export const NOT_TO_BE_HAD =
  /sold out|out of stock|unavailable|back-?order\w*|pre-?order\w*|discontinued/i;

export const SECTION_TITLE = holding(`summary overview conclusion conclusions findings introduction
  note notes sources takeaways recommendation recommendations considerations comparison
  zusammenfassung fazit überblick resumen conclusión résumé まとめ 概要 الخلاصة`);

export const LIST_OF_SOURCES = new RegExp(
  `^${oneOf('sources references links quellen fuentes')}$`,
  'i',
);

const ASIDES = 'note please_note so disclaimer source sources hinweis nota 注 注意 ملاحظة';
const OFFERS_OF_HELP = 'would_you if_you let_me_know do_you_want';

/** What a model says around its answer. */
export const ASIDE = new RegExp(`^\\(?(?:${oneOf(ASIDES)}$|${oneOf(OFFERS_OF_HELP)})`, 'i');

/** A sentence that goes on about the thing before it. */
export const REFERS_BACK = opening(`it its they their this these he she his her the_company price
  prices pricing plans paid_plans delivery lead_time lead_times the_price the_lead_time es er sie
  der_preis die_lieferzeit su sus el_precio el_plazo il elle le_prix 価格は 料金は 納期は`);

/** Opening words that are not the sentence's subject. */
export const PREAMBLE = opening(`in on at as for by according there here however meanwhile
  another today tonight additionally also finally overall currently unlike with laut im según en selon`);

export const ARTICLE = new RegExp(
  `^${oneOf('the a an der die das ein eine el la los las le les')} `,
  'i',
);

const VERBS = `is are was were has have had can will does cost costs offer offers provide provides
  sell sells make makes take takes weigh weighs charge charges start starts supplies quote quotes
  ship ships lists combines focuses remains range ranges runs delivers includes features comes
  retails goes holds claims suggests died won led built wrote became began
  found finds report reports show shows argue argues
  typically usually currently also now
  no_es es son cuesta cuestan ofrece cobra tiene alquila vende est sont coûte propose
  ist sind kostet kosten bietet liefert verlangt beträgt hat`;
const PAST_TENSE = String.raw`\p{Ll}{3,}ed`;
const BREAK = String.raw`[,:;،]|\((?!\d{4}\))| [-–—] |[はが]`;

/** Where a sentence's subject ends. */
export const END_OF_SUBJECT = new RegExp(`${BREAK}| (?:${oneOf(VERBS)}|${PAST_TENSE}) `, 'u');

/** A clause that names another thing only to compare with it. */
export const COMPARISON = opening('unlike like compared versus vs anders_als a_diferencia');

const NOT = oneOf(`not no never cannot without neither nor lacks lack lacking nicht kein keine
  keinen ohne nie sin nunca pas sans não لا ليس لن لم`);
const NO_DENIAL = oneOf('only just more less later fewer nur solo');

/** Denies the words that follow it. "Not only", "no more than" and "No. 2" deny nothing. */
export const NEGATION = new RegExp(
  `(?:${NOT}|n['’]t\\b)(?! ${NO_DENIAL}|(?<=no)\\. ?\\d)|ません|ない`,
  'i',
);
