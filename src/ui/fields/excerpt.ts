import { signal } from '@preact/signals';
import {
  LONGEST_SHOWN,
  type Place,
  type TextRange,
  type TextTyping,
} from '../../app/editing/text-typing';
import { isSecondHalf } from '../../tree/pieces';

export type WholeText = Pick<TextTyping, 'text' | 'type' | 'catchUp'>;

const USUAL_LENGTH = LONGEST_SHOWN / 4;
/** How far a cut moves back to fall after a line or a word. */
const SLACK = 200;

function cutNear(text: string, place: number): number {
  if (place < SLACK) return 0;
  if (place >= text.length) return text.length;
  const before = text.slice(place - SLACK, place);
  const gap = before.lastIndexOf(before.includes('\n') ? '\n' : ' ');
  if (gap >= 0) return place - SLACK + gap + 1;
  return isSecondHalf(text, place) ? place - 1 : place;
}

/**
 * The stretch of a text that its control holds, which is all of it unless it is very long: a
 * browser lays out everything in a control, at each key. Places count from the stretch's start.
 */
export class Excerpt {
  readonly typing: WholeText;
  /** Set once it has shown less than the whole. */
  wasPartial = false;
  /** How many characters lie before and after it. Typing changes neither. */
  readonly #hidden = signal({ head: 0, tail: 0 });

  constructor(typing: WholeText, opensAt: 'start' | 'end' = 'start') {
    this.typing = typing;
    this.#fit(opensAt === 'end' ? typing.text.length : 0);
  }

  /** Within the whole text. */
  get range(): TextRange {
    const { head, tail } = this.#hidden.value;
    return [head, this.typing.text.length - tail];
  }

  get isPartial(): boolean {
    const { head, tail } = this.#hidden.value;
    return head + tail > 0;
  }

  get text(): string {
    const [from, to] = this.range;
    // A text that was set from outside may be too long until `catchUp` has seen it.
    return this.typing.text.slice(from, Math.min(to, from + 2 * LONGEST_SHOWN));
  }

  /** As `TextTyping.type`. `catchUp` shortens a stretch that has grown too long. */
  type(text: string, place?: Place): void {
    const whole = this.typing.text;
    const [from, to] = this.range;
    this.typing.type(
      whole.slice(0, from) + text + whole.slice(to),
      place && {
        selected: [from + place.selected[0], from + place.selected[1]],
        caret: from + place.caret,
      },
    );
  }

  /** Deletes the whole text. */
  clear(): void {
    this.typing.type('');
    this.#show(0, 0);
  }

  /** As `TextTyping.catchUp`. */
  catchUp([start, end]: TextRange): TextRange {
    const [from, to] = this.range;
    const moved = this.typing.catchUp([from + start, from + end, from, to]);
    if (this.isPartial) this.#show(moved[2], moved[3]);
    this.#fit(moved[1]);
    const [head] = this.range;
    return [Math.max(0, moved[0] - head), Math.max(0, moved[1] - head)];
  }

  /** Goes on to the stretch that adjoins this one. The last is followed by the first. */
  turn(way: 'back' | 'on'): void {
    const whole = this.typing.text;
    const [from, to] = this.range;
    if (way === 'on') {
      const start = to === whole.length ? 0 : to;
      this.#show(start, cutNear(whole, start + USUAL_LENGTH));
    } else {
      const end = from === 0 ? whole.length : from;
      this.#show(cutNear(whole, end - USUAL_LENGTH), end);
    }
  }

  #fit(caret: number): void {
    const whole = this.typing.text;
    const [from, to] = this.range;
    if (whole.length <= LONGEST_SHOWN) {
      this.#show(0, whole.length);
    } else if (to <= from || to - from > LONGEST_SHOWN) {
      const start = cutNear(whole, caret - USUAL_LENGTH / 2);
      this.#show(start, cutNear(whole, start + USUAL_LENGTH));
    }
  }

  #show(head: number, to: number): void {
    const tail = this.typing.text.length - to;
    const shown = this.#hidden.peek();
    this.wasPartial ||= head + tail > 0;
    if (head !== shown.head || tail !== shown.tail) this.#hidden.value = { head, tail };
  }
}
