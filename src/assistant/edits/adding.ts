import { capitalised } from '../../common/text';
import { costKeyOf } from '../../estimate/totals';
import { hintsIn } from '../../formats/budget/words';
import { readDuration } from '../../text/durations';
import type { NodeId, TreeNode } from '../../tree/node';
import { DURATION, QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import { saysHowLong } from '../../tree/timed';
import { nodeAt } from '../../tree/tree';
import { placeOf, quoted } from '../replies/reply';
import { splitList } from '../wording/list';
import { anyOf, anywhere } from '../wording/phrase';
import { plain, unquote } from '../wording/words';
import { DEDUCTION } from './estimating';
import { inDigits } from './measures';
import type { Edit } from './preview';
import { asCostOfEach, fieldNamed, updating } from './setting';
import { Refusal, type Turn } from './turn';
import { type Detail, readDetails } from './values';

interface Item {
  readonly words: string;
  readonly details: readonly Detail[];
}

const ARTICLE = /^(?:an?|the|some) (?:new )?(?=\S)/;
const PRICE_FIRST = /^((?:an? )?)([$€£]\d\S*) (?:for )?(.+)$/;
/** "Fixtures and fittings", "front and back signs". */
const MAY_BE_ONE = /^(?:\p{Lu}\p{Ll}+ and \p{Ll}+|\p{L}+ and (?!an? |the )\p{Ll}+(?: \p{L}+)+)$/u;
/** "4 ovens", "4 x oven", "340 m² of flooring". */
const COUNTED = /^(\d[\d,.]*(?: ?[x×]| \S+(?: ft| m)? of| m[²2]| sq ?(?:ft|m))?) (\D.*)$/i;
/** "a week for rehearsal", "two weeks contingency", but not "a day bed". */
const SPAN_FIRST = /^(\S+ \p{L}+) (?:(?:for|of) |(?<=s ))(\D.*)$/iu;
/** Beside a sheet's words for income. As headings there, these are too often costs. */
const COMES_BACK = anywhere(
  `${anyOf(`${DEDUCTION}, refund, reimbursement, sale, grant, donation, subsidy`)}s?`,
);
/** What a name is of: "income" in "sponsor income from Acme", and "tax" in "income tax". */
const HEAD_NOUN = /(\S+)(?: (?:of|from|for|on)(?: .*)?)?$/;
const LONGEST_NAME = 8;

/** The number in "Phase 3" is not even worth a question. */
const isWorthTaking = ({ isGuess, value }: Detail): boolean => !isGuess || !/^\d\d?$/.test(value);

/** "Oven ($3000)" and "a $3000 oven" are a name and a cost. */
function itemOf(turn: Turn, text: string): Item {
  const words = text.replace(PRICE_FIRST, '$1$3 $2').split(' ');
  for (let length = 1; length < Math.min(words.length, LONGEST_NAME); length++) {
    const name = words.slice(0, length).join(' ');
    const mark = /[,:]$/.exec(name)?.[0] ?? '';
    const details = readDetails(mark + words.slice(length).join(' '), turn.setting, true);
    if (details?.every(isWorthTaking) && !/^(?:an?|the|["“][^"”]*)$/.test(name)) {
      return { words: name.slice(0, name.length - mark.length), details };
    }
  }
  return { words: text, details: [] };
}

/** In "flyers, $200, Rosa" the last part is no second row: the members of a list are alike. */
function areAlike(items: readonly Item[]): boolean {
  const valued = items.filter(({ details }) => details.length > 0);
  const firstSmall = items.findIndex(({ words }) => /^\p{Ll}/u.test(words.replace(ARTICLE, '')));
  const gainsCapital =
    firstSmall >= 0 && items.slice(firstSmall).some(({ words }) => /^\p{Lu}\p{Ll}/u.test(words));
  return !gainsCapital && [0, items.length].includes(valued.length);
}

function itemsOf(turn: Turn): Item[] {
  const { name, names = '' } = turn.request;
  const items: Item[] = [];
  const parts = name ? [name] : splitList(names, { areNew: true });
  for (const part of parts) {
    // In "Oven, cost 900" the second part belongs to the first.
    const last = items.at(-1);
    const details = last && readDetails(part, turn.setting);
    if (details && !details.some(({ isGuess }) => isGuess)) {
      items.splice(-1, 1, { ...last, details: [...last.details, ...details] });
    } else items.push(itemOf(turn, part));
  }
  if (parts.length === 2 && MAY_BE_ONE.test(names)) {
    turn.doubt(`“${names}” may be one name or two.`);
  }
  return items;
}

/** "4 ovens" at a price for each are a quantity and a name. */
function withQuantity(turn: Turn, { words, details }: Item, isAlone: boolean): Item {
  const [, count, name] = COUNTED.exec(words) ?? [];
  const costKey = costKeyOf(turn.setting);
  const price = details.find(({ field }) => field === UNIT_PRICE || field.key === costKey);
  if (!price) return { words, details };
  if (!count || !name) {
    const isForRow = price.isEach && !isAlone;
    return {
      words,
      details: details.map((it) => (isForRow && it === price ? asCostOfEach(turn, it) : it)),
    };
  }
  const { names = '', details: shared = '' } = turn.request;
  const isPerUnit = price.field === UNIT_PRICE || /\/| per /.test(price.value);
  const isAt = [`at ${price.value}`, `@ ${price.value}`].some((it) =>
    `${names} ${shared}`.includes(it),
  );
  if (!isPerUnit) turn.doubt('The amount may be for one, or for all of them.');
  if (!isPerUnit && !isAt) return { words, details };
  const quantity = { field: QUANTITY, value: count.replace(/ ?(?:x|×|of)$/i, ''), isGuess: false };
  const priced = details.map((it) => (it === price ? { ...it, field: UNIT_PRICE } : it));
  return { words: capitalised(name), details: [quantity, ...priced] };
}

/** A length of time before a name is how long the new row takes, unless it has a price. */
function withDuration(item: Item): Item {
  const [, span = '', name] = SPAN_FIRST.exec(item.words) ?? [];
  if (!name || item.details.length > 0 || !readDuration(span)) return item;
  const duration = { field: DURATION, value: inDigits(span), isGuess: true };
  return { words: capitalised(name), details: [duration] };
}

/** Discounts and income come off the total, though their amounts are said without a sign. */
function signed(turn: Turn, name: string, detail: Detail): Detail {
  const { field, value } = detail;
  const isAmount = field === UNIT_PRICE || field.key === costKeyOf(turn.setting);
  const noun = HEAD_NOUN.exec(plain(name))?.[1] ?? '';
  if (!isAmount || !/\d/.test(value) || /^[-−]/.test(value)) return detail;
  if (!COMES_BACK.test(noun) && !hintsIn(noun).has('income')) return detail;
  const question = `“${name.replace(ARTICLE, '')}” may be money that comes in. How should ${value} count?`;
  const sign = turn.ask('sign', question, [
    { answer: 'off', label: 'Take it off the total' },
    { answer: 'on', label: 'Add it as a cost' },
  ]);
  return sign === 'off' ? { ...detail, value: value.replace(/\p{Sc}?\d/u, '-$&') } : detail;
}

/** Time that is put before or after a task is so in the schedule too. */
function linkTo(anchor: TreeNode | undefined, id: NodeId, place: Edit['place']): Edit[] {
  if (!anchor || !saysHowLong(anchor)) return [];
  if (place === 'after') return [{ action: 'link', node: id, parent: anchor.id }];
  return place === 'before' ? [{ action: 'link', node: anchor.id, parent: id }] : [];
}

function nameFor(turn: Turn, words: string, home: TreeNode | undefined, index: number): string {
  const { request, stage } = turn;
  const bare = words.replace(ARTICLE, '');
  const name = turn.freeText(bare, {
    isClosed: (request.parent ?? request.newParent) !== undefined && !request.endsWithNames,
    isAnnounced: request.name !== undefined && !request.isTask,
    followsAnother: index > 0,
    mayRepeat: home ? [home.name] : [],
  });
  const isMentioned = stage.finder.mentionsIn(plain(bare)).some((it) => it.words === plain(bare));
  const nodes = isMentioned ? stage.finder.find(bare).nodes : [];
  const [namesake] = nodes.length === 1 ? nodes : nodes.filter(({ parent }) => parent === home?.id);
  if (namesake && name === bare && (!request.name || request.isTask)) {
    const place = placeOf(stage.tree, namesake);
    turn.doubt(`The plan already has ${quoted(namesake)}${place && ` under ${place}`}.`, 2);
  }
  // In "add Joe to painting" the one capital marks a person.
  const isPerson =
    /^\p{Lu}\p{Ll}+$/u.test(words) &&
    request.parent !== home?.name &&
    plain(home?.name ?? '') === request.parent;
  if (isPerson && home?.children.length === 0 && home.parent !== stage.tree.rootId) turn.doubt();
  return bare !== words || request.isTask ? capitalised(name) : name;
}

/** The edit that makes a parent which the plan lacks. */
export function newParentOf(turn: Turn): (Edit & { id: NodeId }) | undefined {
  const { newParent } = turn.request;
  if (!newParent) return undefined;
  const bare = newParent.replace(/^(?:my|our|the) /i, '');
  const name = turn.freeText(bare, { isAnnounced: true });
  if (turn.stage.finder.find(bare).fit === 'exact') turn.doubt(`The plan already has “${name}”.`);
  return { action: 'add', id: turn.stage.newId(), parent: turn.stage.tree.rootId, name };
}

/** Without a parent, "add Grinder too" goes beside the node that was just spoken of. */
function defaultHome({ request, stage }: Turn): TreeNode {
  const { tree, focus, home } = stage;
  const beside = request.isLikewise && tree.get(focus.nodes.at(-1) ?? '')?.parent;
  return tree.get(beside || home) ?? nodeAt(tree, tree.rootId);
}

export function add(turn: Turn): Edit[] {
  const { request, setting } = turn;
  const made = newParentOf(turn);
  const anchor = made ? undefined : (turn.parent() ?? defaultHome(turn));
  if (/^(?:all|everything)\b/i.test(request.parent ?? '') && !anchor?.parent) turn.doubt();
  // In "to Build after Plumbing" the two must agree.
  if (request.node && turn.subjects()[0].id !== anchor?.parent) turn.doubt();
  const items = itemsOf(turn);
  if (items.length === 0) throw new Refusal('Give it a name, as in “add Permits under Phase 1”.');
  const shared = request.field
    ? [{ field: fieldNamed(turn, request.field), value: request.value ?? '', isGuess: false }]
    : (readDetails(request.details ?? '', setting, true) ?? []);
  const isLastAlone = items.findIndex(({ details }) => details.length > 0) === items.length - 1;
  if (items.length > 1 && (shared.length > 0 || isLastAlone)) {
    turn.doubt('I am not sure which of them the values are for.');
  } else if (!areAlike(items)) turn.doubt('I am not sure that each of those is a row of its own.');

  const edits: Edit[] = made ? [made] : [];
  let at: Pick<Edit, 'parent' | 'place'> = {
    parent: made?.id ?? anchor?.id,
    place: request.place ?? request.end,
  };
  for (const [index, item] of items.entries()) {
    const all = { ...item, details: [...item.details, ...shared] };
    const timed = withDuration(all);
    const { words, details } = withQuantity(turn, timed, items.length === 1);
    const id = turn.stage.newId();
    edits.push({ action: 'add', id, name: unquote(nameFor(turn, words, anchor, index)), ...at });
    for (const detail of details) edits.push(updating(turn, [id], signed(turn, words, detail)));
    if (timed !== all) edits.push(...linkTo(anchor, id, request.place));
    if (at.place === 'after' || at.place === 'first') at = { parent: id, place: 'after' };
  }
  return edits;
}
