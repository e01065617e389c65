import { clip, oneLine } from '../../common/text';
import { isBlank } from '../../fields/values';
import type { WorkflowRequest } from '../../research/workflow';
import { fieldOf, fieldText, nameOf, type TreeNode } from '../../tree/node';
import { topmostOf, walk } from '../../tree/walk';
import { definitionOf, FIELD_KEYS, type FieldKey } from './fields';
import { type FollowUp, type Item, type Marketplace, OWN_WORK_NOTES } from './item';
import { holdPhotos } from './photos';
import { fromStored, type StoredDetail } from './stored';

export const LISTING_ID = 'research_listing';
/** A run is saved whole after every call, and each item adds about ten of them. */
export const MOST_ITEMS = 50;
const PHOTOS_SENT = 4;
const LONGEST_NAME = 120;
const LONGEST_HINT = 1000;
const DRAFTED: readonly FieldKey[] = ['listingTitle', 'listingDescription', 'price', 'priceRange'];
/** The words of "price all these items for eBay", which name no item. */
const REQUEST_WORDS =
  /(?<!\S)(please|research|draft|write|create|make|identify|price[ds]?|list(ings?)?|sell(ing)?|sale|help|want|i|me|my|an?|the|th[ie]se?|all|everything|each|it|them|selected|items?|branch|photos?|and|to|for|on|of|from|ebay|amazon)(?=[\s,.?!]|$)[,.?!]?/gi;

function marketplaceIn(text: string): Marketplace | undefined {
  if (/\b(on|for|via|through) amazon\b/i.test(text)) return 'Amazon';
  if (/\b(on|for|via|through) ebay\b/i.test(text)) return 'eBay';
  return /\b(etsy|craigslist|facebook|gumtree|mercari|kleinanzeigen)\b/i.test(text)
    ? 'Other'
    : undefined;
}

/** The leaves, except that a node with photos is one item, with its children as its parts. */
function itemNodes({ tree, selection, destination }: WorkflowRequest): TreeNode[] {
  const isNamed = destination !== null && !selection.includes(destination);
  const asked = (isNamed ? [destination] : selection).filter((id) => tree.get(id));
  const nodes: TreeNode[] = [];
  for (const top of asked.length > 0 ? topmostOf(tree, asked) : [tree.rootId]) {
    walk(tree, top, (node) => {
      const isLeaf = node.children.length === 0 && node.name.trim() !== '';
      const holdsItems = node.children.some((id) => tree.get(id)?.photos?.length);
      const isItem = node.parent !== null && (node.photos?.length ? !holdsItems : isLeaf);
      if (isItem) nodes.push(node);
      return !isItem && nodes.length <= MOST_ITEMS;
    });
  }
  return nodes;
}

function knownImageScores(request: WorkflowRequest, photoIds: string[]): Record<string, number> {
  const scores = request.earlier
    .filter(({ workflow }) => workflow === LISTING_ID)
    .flatMap(({ report }) =>
      report?.detail ? fromStored(report.detail as StoredDetail).dossiers : [],
    )
    .filter(({ item }) => photoIds.length > 0 && item.photoIds.join() === photoIds.join())
    .flatMap(({ comparables }) => comparables)
    .flatMap(({ id, imageScore }) => (imageScore === undefined ? [] : [[id, imageScore]]));
  return Object.fromEntries(scores);
}

function itemOf(request: WorkflowRequest, node: TreeNode, id: string, said: string): Item {
  const filled = FIELD_KEYS.filter((key) => !isBlank(fieldOf(node, key)));
  const fieldHints = filled
    .filter((key) => !DRAFTED.includes(key))
    .map((key) => `${definitionOf(key).label}: ${fieldText(node, key)}`);
  const notes = node.notes.replace(OWN_WORK_NOTES.copy, '').replace(OWN_WORK_NOTES.price, '');
  const hints = [node.name, ...fieldHints, node.description, notes, said]
    .filter((hint) => hint.trim() !== '')
    .map((hint) => clip(hint.trim(), LONGEST_HINT))
    .join('\n');
  const chosen = (['eBay', 'Amazon', 'Other'] as const).find(
    (marketplace) => marketplace === fieldOf(node, 'marketplace'),
  );
  const photos = (node.photos ?? []).slice(0, PHOTOS_SENT);
  const photoIds = photos.map((photo) => photo.id);
  const item = {
    id,
    nodeId: node.id,
    name: clip(nameOf(node), LONGEST_NAME),
    hints,
    ...(said && { said }),
    present: Object.fromEntries(filled.map((key) => [key, fieldOf(node, key)])),
    marketplace: marketplaceIn(request.text) ?? chosen ?? marketplaceIn(hints) ?? 'eBay',
    photoIds,
    knownImageScores: knownImageScores(request, photoIds),
  };
  holdPhotos(item, photos);
  return item;
}

/** The items under the selection; with none, the one that the message names, or the whole plan's. */
export function gatherItems(request: WorkflowRequest): Item[] {
  const text = clip(request.text.trim(), LONGEST_HINT);
  const said = oneLine(text.replace(REQUEST_WORDS, ' '));
  if (said && request.selection.length === 0 && request.destination === null) {
    const marketplace = marketplaceIn(text) ?? 'eBay';
    const nothing = { present: {}, photoIds: [], knownImageScores: {} };
    return [{ id: 'item1', name: clip(said, LONGEST_NAME), hints: text, marketplace, ...nothing }];
  }
  const nodes = itemNodes(request);
  const hint = nodes.length === 1 && said ? text : '';
  return nodes.map((node, index) => itemOf(request, node, `item${index + 1}`, hint));
}

/** An item of an earlier run, with what its node holds now. What the message said still counts. */
export function refreshed(request: WorkflowRequest, item: Item, followUp?: FollowUp): Item {
  const node = item.nodeId === undefined ? undefined : request.tree.get(item.nodeId);
  if (!node) return { ...item, followUp };
  const now = itemOf(request, node, item.id, item.said ?? '');
  const again = { ...now, marketplace: item.marketplace, followUp };
  holdPhotos(again, node.photos ?? []);
  return again;
}
