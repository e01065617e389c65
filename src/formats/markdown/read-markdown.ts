import { addTo } from '../../common/records';
import { runSliced } from '../../common/steps';
import type { Source } from '../../evidence/source';
import { lettersOf } from '../../text/fold';
import type { ProjectInfo } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf, isLineField, LIKELIHOOD, LINE_FIELDS } from '../../tree/patterns';
import {
  append,
  type Content,
  type Item,
  idSource,
  Nesting,
  newItem,
  planFromItems,
  setField,
} from '../build-tree';
import { readEvidence, readQuoteLine, readSourceDetails, sourceAt } from '../citations';
import { changesTotals } from '../columns';
import { draftedIn } from '../draft-text';
import { ALL_GONE, SETTING_LABELS, type Setting, withSettings } from '../estimate-text';
import { itemWithCheckbox } from '../indented-text';
import type { PlanFile } from '../plan-file';
import { readTimings } from '../read-timing';
import { eachInSlices } from '../slices';
import { AmountNotes, readValueText } from '../value-text';
import { AttributeFields } from '../xml/attribute-fields';
import { asFact, type Block, type Document, FACT, splitBlocks } from './blocks';
import { type FrontMatter, readFrontMatter } from './front-matter';
import { readName, takeFootnotes, unescapeText } from './inline';
import { LABELS } from './labels';
import { readLinks } from './links';
import { isPropertyLine, LogseqReader, withoutPageLinks } from './logseq';

export interface Footnote {
  readonly source: Source | undefined;
  /** What it says besides its source. */
  readonly lines: readonly string[];
}

const LINK = /^\[((?:\\.|[^\\\]])*)\]\((?:<([^<>]*)>|((?:[^\s()]|\([^\s()]*\))+))\)/;
const ADDRESS = /<?(https?:\/\/[^\s<>]*[^\s<>.,;:)\]])>?/;
const MAX_LINK_LENGTH = 10_000;

function readFirstLine(line: string): [Source | undefined, rest: string] {
  if (line.length > MAX_LINK_LENGTH) return [undefined, line];
  const [link = '', title = '', bracketed, bare = ''] = LINK.exec(line) ?? [];
  const linked = sourceAt(bracketed ?? bare, unescapeText(title));
  if (linked) return readSourceDetails(linked, line.slice(link.length));
  const [address = '', url = ''] = ADDRESS.exec(line) ?? [];
  const words = line.replace(address, '').replace(/\(\)/, '');
  const source = sourceAt(
    url,
    unescapeText(words).replace(/^[\s,.:–—-]{1,5}|[\s,.:–—-]{1,5}$/g, ''),
  );
  return [source, source ? '' : line];
}

function readFootnote([first = '', ...others]: readonly string[]): Footnote {
  const quote = readQuoteLine(unescapeText(first));
  const [source, rest] = quote ? [quote, ''] : readFirstLine(first);
  const lines = [rest.trim(), ...others].filter((line) => /[^.\s]/.test(line));
  return { source, lines: lines.map(unescapeText) };
}

/** Lists nest below every rank of heading. */
const LIST_LEVEL = 7;

/** What an export worked out, and reading works out again. */
const DERIVED: readonly string[] = [
  LABELS.total,
  LABELS.working,
  LABELS.exchanged,
  LABELS.leftOut,
  LABELS.risk,
];
const SETTINGS: readonly string[] = Object.values(SETTING_LABELS);
const PICKED = /^“(.*)”(?: no\. (\d+))?$/s;

const hasFact = ({ blocks }: Document, label: string): boolean =>
  blocks.some(({ kind, lines }) => kind === 'fact' && lines[0]?.startsWith(`**${label}:**`));

function addSource(content: Content, source: Source): void {
  const isKnown = content.sources.some(({ url }) => url === source.url);
  if (!isKnown) content.sources = [...content.sources, source];
}

class MarkdownReader {
  readonly root = newItem();
  readonly settings: Setting[] = [];
  readonly notes = new AmountNotes();
  readonly links: [Content, text: string][] = [];
  readonly timings: [Content, text: string][] = [];
  readonly drafts: [Content, text: string][] = [];
  readonly properties: AttributeFields;
  readonly #logseq: LogseqReader;
  readonly #nesting = new Nesting(this.root);
  readonly #footnotes: Document['footnotes'];
  readonly #uncited: Set<string>;
  readonly #fields: Map<string, FieldDefinition>;
  readonly #currency: string;
  readonly #freshId = idSource();
  readonly #isEstimate: boolean;
  /** Our export writes each amount as "900 USD", and any other was text in the plan. */
  readonly #isOurs: boolean;
  readonly #byName = new Map<string, Item[]>();
  readonly #picks: [Content, text: string][] = [];
  readonly #parents = new Map<Item, Item>();

  constructor(document: Document, { project, fields, isEstimate }: FrontMatter) {
    const { footnotes } = document;
    // Copied rows have no front matter. In anyone else's text, "Quantity" or "Term" only describes.
    this.#isEstimate = isEstimate || hasFact(document, LABELS.working);
    this.#isOurs = hasFact(document, LABELS.total);
    this.properties = new AttributeFields(project, this.notes);
    this.#logseq = new LogseqReader(this.properties);
    this.#footnotes = footnotes;
    this.#uncited = new Set(footnotes.keys());
    const own = fieldsOf(project).filter((field) => !changesTotals(field));
    const lines = this.#isEstimate ? LINE_FIELDS : [];
    const ofRisks = hasFact(document, LABELS.risk) ? [LIKELIHOOD] : [];
    const all = [...own.reverse(), ...lines, ...ofRisks, ...fields];
    this.#fields = new Map(all.map((field) => [lettersOf(field.label), field]));
    this.#currency = project.currency;
  }

  add({ kind, level, lines }: Block, next: Block | undefined): void {
    const text = lines.join('\n');
    if (kind === 'heading') this.#addItem([newItem(), text], level);
    else if (kind === 'item') {
      const isLeaf = !next || next.kind === 'heading' || next.level <= level;
      this.#addListItem(text, LIST_LEVEL + level, isLeaf);
    } else {
      const item = this.#nesting.parentAt(LIST_LEVEL + level);
      if (kind === 'code') append(item.content, 'description', text);
      else if (kind === 'property')
        this.#logseq.readProperty(item.content, text, item === this.root);
      else if (kind !== 'fact' || !this.#addFact(item, asFact(text) ?? text)) {
        const prose = unescapeText(this.#cite(item.content, text));
        append(item.content, kind === 'quote' ? 'notes' : 'description', prose);
      }
    }
  }

  /** Links what refers ahead, and gives footnotes that nothing cites to `top`. */
  finish(top: Item): void {
    this.#logseq.finish();
    for (const label of this.#uncited) this.#addFootnote(top.content, this.#footnote(label));
    for (const [content, text] of this.#picks) this.#pick(content, text);
  }

  #onlyNamed(name: string): Item | undefined {
    const [item, another] = this.#byName.get(name) ?? [];
    return another ? undefined : item;
  }

  #pick(content: Content, text: string): void {
    const [, name = text, number] = PICKED.exec(text) ?? [];
    const item = number ? this.#byName.get(name)?.[Number(number) - 1] : this.#onlyNamed(name);
    const id = this.#idOf(item);
    content.percentOf = [...(content.percentOf ?? []), ...(id ? [id] : [])];
    if (id || text === ALL_GONE) return;
    this.notes.add(`“${content.name}” is a percentage of ${text}, which names no one row.`);
  }

  #idOf(item: Item | null | undefined): string | undefined {
    if (item) item.id ??= this.#freshId();
    return item?.id;
  }

  #addListItem(text: string, level: number, isLeaf: boolean): void {
    const [item, rest] = itemWithCheckbox(text);
    if (this.#isOurs) this.#addItem([item, rest], level);
    else if (!isLeaf || !this.#addToParent(text, this.#nesting.parentAt(level))) {
      this.#addItem([item, withoutPageLinks(this.#logseq.readItem(item.content, rest))], level);
    }
  }

  /** Whether the bullet was no row, but a field of the row above: "- **Cost:** 900 EUR". */
  #addToParent(text: string, parent: Item): boolean {
    if (parent === this.root) return false;
    const fact = asFact(text);
    if (fact && this.#addFact(parent, fact)) return true;
    if (/^\*\*cost:/i.test(fact ?? '')) {
      this.notes.add(`“${parent.content.name}” has a second cost, which is not counted.`);
    }
    if (!isPropertyLine(text)) return false;
    this.#logseq.readProperty(parent.content, text, false);
    return true;
  }

  #addItem([item, text]: [Item, string], level: number): void {
    const [name, links] = readName(this.#cite(item.content, text));
    item.content.name = name;
    for (const link of links) addSource(item.content, link);
    const parent = this.#nesting.parentAt(level);
    if (parent.content.alternatives) this.#parents.set(item, parent);
    this.#nesting.add(item, level);
    addTo(this.#byName, name, item);
  }

  #footnote(label: string): Footnote {
    this.#uncited.delete(label);
    return readFootnote(this.#footnotes.get(label) ?? []);
  }

  #takeFootnotes(text: string): [string, Footnote[]] {
    const [rest, labels] = takeFootnotes(text, (label) => this.#footnotes.has(label));
    return [rest, labels.map((label) => this.#footnote(label))];
  }

  #addFootnote(content: Content, { source, lines }: Footnote): void {
    if (source) addSource(content, source);
    append(content, 'notes', lines.join('\n'));
  }

  /** Gives the text back without its footnote marks. */
  #cite(content: Content, text: string): string {
    const [rest, footnotes] = this.#takeFootnotes(text);
    for (const footnote of footnotes) this.#addFootnote(content, footnote);
    return rest;
  }

  /** False for a label that we do not know. */
  #addFact(item: Item, line: string): boolean {
    const [whole = '', escapedLabel = ''] = FACT.exec(line) ?? [];
    const label = unescapeText(escapedLabel);
    const text = line.slice(whole.length);
    const field = this.#fields.get(lettersOf(label));
    if (label === LABELS.alternatives && text === 'Yes')
      item.content.alternatives = { chosen: null };
    else if (label === LABELS.chosen && text === 'Yes') {
      const parent = this.#parents.get(item);
      if (parent) parent.content.alternatives = { chosen: this.#idOf(item) ?? null };
    } else if (label === LABELS.dependency) this.links.push([item.content, unescapeText(text)]);
    else if (label === LABELS.timing) this.timings.push([item.content, unescapeText(text)]);
    else if (label === LABELS.draft) this.drafts.push([item.content, unescapeText(text)]);
    else if (DERIVED.includes(label)) return true;
    else if (this.#isEstimate && label === LABELS.percentOf) {
      this.#picks.push([item.content, unescapeText(text)]);
    } else if (this.#isEstimate && SETTINGS.includes(label)) {
      this.settings.push([label, unescapeText(text)]);
    } else if (field && !Object.hasOwn(item.content.fields, field.key)) {
      this.#addField(item.content, field, text);
    } else return false;
    return true;
  }

  #addField(content: Content, field: FieldDefinition, text: string): void {
    const [rest, footnotes] = this.#takeFootnotes(text);
    const wasText = this.#isOurs && !isLineField(field);
    const value = readValueText(unescapeText(rest), field, this.#currency, this.notes, wasText);
    setField(content, field.key, value);
    for (const footnote of footnotes) {
      const evidence = footnote.source && readEvidence(footnote.source, footnote.lines, value);
      if (evidence) content.evidence = { ...content.evidence, [field.key]: evidence };
      else this.#addFootnote(content, footnote);
    }
  }
}

/** A first heading of rank 1 that holds all the rest is the document's title. */
function titleItem(root: Item, { blocks }: Document): Item | undefined {
  const [first] = blocks;
  const isTitle = first?.kind === 'heading' && first.level === 1 && root.children.length === 1;
  return isTitle ? root.children[0] : undefined;
}

/** Without a `fileTitle` the text is a paste, and all of it goes below the root. */
export async function readMarkdown(
  text: string,
  fileTitle: string | undefined,
  project: ProjectInfo,
): Promise<PlanFile> {
  const lines = text.split('\n');
  const frontMatter = readFrontMatter(lines, project);
  const document = await splitBlocks(lines.slice(frontMatter.length));
  const reader = new MarkdownReader(document, frontMatter);
  await eachInSlices(document.blocks, (block, index) =>
    reader.add(block, document.blocks[index + 1]),
  );
  const { root } = reader;
  root.content.name = frontMatter.title ?? (root.content.name || (fileTitle ?? ''));
  if (fileTitle === undefined && (root.content.description || root.content.notes)) {
    const [name = '', ...others] = (root.content.description || root.content.notes).split('\n');
    const key = root.content.description ? 'description' : 'notes';
    const content = { ...root.content, name, [key]: others.join('\n').trim() };
    root.children.unshift({ content, children: [] });
  }
  const top = (fileTitle !== undefined && titleItem(root, document)) || root;
  reader.finish(top);
  const hasOtherTitle = frontMatter.title !== undefined && frontMatter.title !== top.content.name;
  if (hasOtherTitle) frontMatter.rest.unshift(`title: ${frontMatter.title}`);
  append(top.content, 'notes', frontMatter.rest.join('\n'));
  const { schedule } = frontMatter.project;
  const warnings = [
    ...frontMatter.warnings,
    ...reader.notes.warnings,
    ...(await runSliced(readLinks(top, reader.links, schedule))),
    ...(await runSliced(readTimings(reader.timings, schedule))),
  ];
  const info = withSettings(reader.properties.project, reader.settings, warnings);
  await eachInSlices(reader.drafts, ([content, draft]) => {
    Object.assign(content, draftedIn(draft, content, info));
  });
  return planFromItems(top, info, warnings);
}
