// Markdown has no ids, so a link names its row: Wiring, or among namesakes “Wiring” no. 2.
import { eachOf, type Steps, someOf } from '../../common/steps';
import { type Dependency, type NodeId, nameOf, type TreeNode } from '../../tree/node';
import type { ScheduleSettings } from '../../tree/timing';
import { projectOf, type Tree } from '../../tree/tree';
import { append, type Content, type Item, idSource } from '../build-tree';
import { dependencyText, readDependencyList, readDependencyText } from '../dependency-text';
import { type MissingLink, missingLinkWarnings } from '../link-warnings';
import { idAt, type Place, placesOf, RowsByKey } from '../nearest-row';
import { LABELS } from './labels';

const QUOTED = /^“(.*)”(?: no\. (\d+))?$/s;
/** Names that would not be read back bare. */
const NEEDS_QUOTES = /^$|^[\s“]|\s$|\n/;

export type LinkWriter = (link: Dependency) => string | undefined;

/** `nodes` are those that are written. Gives nothing for a link to a node that has been deleted. */
export function* linkWriter(tree: Tree, nodes: readonly TreeNode[]): Steps<LinkWriter> {
  const isLinked = yield* someOf(nodes, ({ dependencies }) => dependencies);
  const byName = new Map<string, { first: NodeId; count: number }>();
  const numbers = new Map<NodeId, number>();
  yield* eachOf(isLinked ? nodes : [], ({ id, name }) => {
    const namesakes = byName.get(name);
    if (namesakes) numbers.set(namesakes.first, 1).set(id, ++namesakes.count);
    else byName.set(name, { first: id, count: 1 });
  });
  const { schedule } = projectOf(tree);
  return (link) => {
    const name = tree.get(link.on)?.name;
    if (name === undefined) return undefined;
    const number = numbers.get(link.on);
    const bare = dependencyText(name, link, schedule);
    const find = (text: string): string | undefined =>
      text === name || byName.has(text) ? text : undefined;
    if (!number && !NEEDS_QUOTES.test(name) && readDependencyText(bare, find)?.on === name)
      return bare;
    return dependencyText(number ? `“${name}” no. ${number}` : `“${name}”`, link, schedule);
  };
}

/** Links the rows under `top`, and gives the warnings. A bare name means the nearest such row. */
export function* readLinks(
  top: Item,
  written: readonly (readonly [Content, text: string])[],
  schedule: ScheduleSettings | undefined,
): Steps<string[]> {
  if (written.length === 0) return [];
  const places = yield* placesOf(top);
  const placeOf = new Map<Content, Place>();
  yield* eachOf(places, (place) => placeOf.set(place.item.content, place));
  const byName = yield* RowsByKey.of(places, ({ item }) => item.content.name);
  const freshId = idSource();
  const missing: MissingLink[] = [];

  function rowAt(reference: string, from: Place): Place | undefined {
    const [, name, number = 1] = QUOTED.exec(reference) ?? [];
    const quoted = name === undefined ? undefined : byName.all(name)?.[Number(number) - 1];
    return quoted ?? byName.nearest(reference, from);
  }

  yield* eachOf(written, ([content, line]) => {
    const from = placeOf.get(content);
    const find = (name: string): NodeId | undefined => from && idAt(rowAt(name, from), freshId);
    const whole = readDependencyText(line, find, schedule);
    const { links, unread } = whole
      ? { links: [whole], unread: [] }
      : readDependencyList(line, find, schedule);
    if (links.length > 0) content.dependencies = [...(content.dependencies ?? []), ...links];
    for (const text of unread) {
      append(content, 'notes', `${LABELS.dependency}: ${text}`);
      missing.push({ from: nameOf(content), text });
    }
  });
  return missingLinkWarnings(missing, 'The text is kept in the row’s notes.');
}
