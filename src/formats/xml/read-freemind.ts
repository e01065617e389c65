import { DONE_STATUS } from '../../tree/patterns';
import { DEFAULT_PROJECT } from '../../tree/tree';
import { append, type Item, newItem, planFromItems, setField } from '../build-tree';
import { checkDepth, checkNodeCount, FileError, type PlanFile } from '../plan-file';
import { AttributeFields } from './attribute-fields';
import type { Attributes, XmlListener } from './parse-xml';

const LINE_BREAKING = /^(p|br|div|li|tr|h[1-6])$/;
const UNSEEN = /^(head|style|script)$/;
const DONE_ICONS = ['button_ok', 'checked'];

/** The text of the HTML that a node or its note holds. */
class RichText {
  readonly type: string;
  #text = '';
  #unseenDepth = 0;
  #keepsSpaces = false;

  constructor(type: string) {
    this.type = type;
  }

  tag(name: string, change: 1 | -1): void {
    if (UNSEEN.test(name)) this.#unseenDepth += change;
    if (name === 'text' || name === 'pre') this.#keepsSpaces = change > 0;
    if (LINE_BREAKING.test(name)) this.#text += '\n';
    if (name === 'td') this.#text += ' ';
  }

  add(text: string): void {
    if (this.#unseenDepth === 0) this.#text += this.#keepsSpaces ? text : text.replace(/\s+/g, ' ');
  }

  toString(): string {
    const lines = this.#text.split('\n').map((line) => line.trim());
    return lines.filter(Boolean).join('\n');
  }
}

/** FreeMind and Freeplane maps. The central node becomes the root. */
export class FreeMindReader implements XmlListener {
  readonly #map = newItem();
  readonly #open = [this.#map];
  readonly #fields = new AttributeFields(DEFAULT_PROJECT);
  #rich: RichText | undefined;
  #isInStyles = false;
  #nodes = 0;

  get #current(): Item {
    return this.#open.at(-1) ?? this.#map;
  }

  open(name: string, getAttributes: () => Attributes): void {
    if (name === 'map_styles') this.#isInStyles = true;
    if (this.#isInStyles) return;
    if (this.#rich) this.#rich.tag(name, 1);
    else if (name === 'node') this.#addNode(getAttributes());
    else this.#addDetail(name, getAttributes());
  }

  close(name: string): void {
    if (name === 'map_styles') this.#isInStyles = false;
    if (this.#isInStyles) return;
    if (name === 'richcontent' || name === 'hook') this.#endRichText();
    else if (this.#rich) this.#rich.tag(name, -1);
    else if (name === 'node') this.#open.pop();
  }

  text(text: string): void {
    this.#rich?.add(text);
  }

  finish(fileTitle: string, warnings: string[]): Promise<PlanFile> {
    const [centre, another] = this.#map.children;
    if (!centre) throw new FileError('The file is empty: this map holds no <node>.');
    this.#map.content.name = fileTitle;
    return planFromItems(another ? this.#map : centre, this.#fields.project, warnings);
  }

  #addNode(attributes: Attributes): void {
    checkDepth(this.#open.length - 1);
    checkNodeCount(this.#nodes++);
    const item = newItem(attributes.get('TEXT') ?? attributes.get('LOCALIZED_TEXT'));
    this.#fields.set(item.content, 'Link', attributes.get('LINK') ?? '');
    this.#current.children.push(item);
    this.#open.push(item);
  }

  #addDetail(name: string, attributes: Attributes): void {
    const { content } = this.#current;
    const label = attributes.get('NAME') ?? '';
    if (name === 'richcontent') this.#rich = new RichText(attributes.get('TYPE') ?? 'NODE');
    // FreeMind 0.8 kept notes in a plug-in.
    if (name === 'hook' && label.includes('NodeNote')) this.#rich = new RichText('NOTE');
    if (name === 'attribute') this.#fields.set(content, label, attributes.get('VALUE') ?? '');
    if (name === 'icon' && DONE_ICONS.includes(attributes.get('BUILTIN') ?? '')) {
      setField(content, 'pmStatus', DONE_STATUS);
    }
  }

  #endRichText(): void {
    if (!this.#rich) return;
    const { content } = this.#current;
    const text = this.#rich.toString();
    if (this.#rich.type === 'NODE') content.name = text || content.name;
    else append(content, this.#rich.type === 'NOTE' ? 'notes' : 'description', text);
    this.#rich = undefined;
  }
}
