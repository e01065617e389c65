import type { Attributes, XmlListener } from '../xml/parse-xml';
import { isOn, type Relations, targetOfType, type WorkbookPackage } from './xlsx-package';

export interface StyledText {
  readonly text: string;
  /** Whether it begins in bold. Undefined where the cell's font decides. */
  readonly isBold: boolean | undefined;
}

/** Excel writes what XML cannot hold as `_x000D_`. */
export function unescapeText(text: string): string {
  if (!/[_\r]/.test(text)) return text;
  return text
    .replace(/_x([\da-fA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replaceAll('\r\n', '\n');
}

/** Of an element such as `<b>`. */
export const isSwitchedOn = (attributes: Attributes): boolean => isOn(attributes.get('val') ?? '1');

/** Gathers the runs of a text, without the phonetic guide that Japanese text carries. */
export class TextRuns implements XmlListener {
  #text = '';
  #isBold: boolean | undefined;
  #isInText = false;
  #isInGuide = false;

  open(name: string, getAttributes: () => Attributes): void {
    if (name === 't') this.#isInText = !this.#isInGuide;
    else if (name === 'rph') this.#isInGuide = true;
    else if (name === 'rpr' && this.#text === '') this.#isBold = false;
    else if (name === 'b' && this.#text === '') this.#isBold = isSwitchedOn(getAttributes());
  }

  close(name: string): void {
    if (name === 't') this.#isInText = false;
    else if (name === 'rph') this.#isInGuide = false;
  }

  text(text: string): void {
    if (this.#isInText) this.#text += text;
  }

  /** Gives what was gathered, and starts anew. */
  take(): StyledText {
    const taken = { text: unescapeText(this.#text), isBold: this.#isBold };
    this.#text = '';
    this.#isBold = undefined;
    return taken;
  }
}

export async function readSharedTexts(parts: WorkbookPackage, path: string): Promise<StyledText[]> {
  const texts: StyledText[] = [];
  const runs = new TextRuns();
  await parts.read(path, {
    open: (name, getAttributes) => runs.open(name, getAttributes),
    text: (text) => runs.text(text),
    close: (name) => (name === 'si' ? texts.push(runs.take()) : runs.close(name)),
  });
  return texts;
}

async function readNotes(parts: WorkbookPackage, path?: string): Promise<Map<string, string>> {
  const notes = new Map<string, string>();
  const runs = new TextRuns();
  let address = '';
  await parts.read(path, {
    open(name, getAttributes) {
      if (name === 'comment') address = getAttributes().get('ref') ?? '';
      else runs.open(name, getAttributes);
    },
    text: (text) => runs.text(text),
    close: (name) => (name === 'comment' ? notes.set(address, runs.take().text) : runs.close(name)),
  });
  return notes;
}

/** A thread's replies follow it, each on a line of its own. */
async function readThreads(parts: WorkbookPackage, path?: string): Promise<Map<string, string>> {
  const threads = new Map<string, string>();
  let address = '';
  let isInText = false;
  const add = (text: string): unknown => threads.set(address, (threads.get(address) ?? '') + text);
  await parts.read(path, {
    open(name, getAttributes) {
      isInText = name === 'text';
      if (name !== 'threadedcomment') return;
      address = getAttributes().get('ref') ?? address;
      add('\n');
    },
    text: (text) => isInText && add(unescapeText(text)),
    close() {
      isInText = false;
    },
  });
  return threads;
}

/** By address. Beside a thread Excel writes a note for older versions, which the thread replaces. */
export async function readComments(
  parts: WorkbookPackage,
  relations: Relations,
): Promise<Map<string, string>> {
  const comments = await readNotes(parts, targetOfType(relations, 'comments'));
  const threads = await readThreads(parts, targetOfType(relations, 'threadedComment'));
  for (const [address, thread] of threads) comments.set(address, thread);
  return comments;
}
