import type { ComponentProps, VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { matchesShortcut } from '../../app/editing/shortcuts';
import { TextTyping } from '../../app/editing/text-typing';
import { FieldEdit, type Refusal, refusalAt, setRefusal } from '../../app/fields/field-edit';
import { lineNoteAt, workedOutText } from '../../app/fields/line';
import { DEPENDS_ON, editableText } from '../../app/fields/property';
import defer * as links from '../../app/schedule/typed-links';
import { kindOf } from '../../fields/values';
import { dateWarning } from '../../tree/date-order';
import { projectOf } from '../../tree/tree';
import { isComposing, TextArea, TextInput } from '../kit';
import { useApp } from '../use-app';
import type { ControlProps, FieldEditorProps } from './editor-props';
import { Excerpt, type WholeText } from './excerpt';
import defer * as excerpts from './excerpt-bar';
import { type TextControl, useSharedText } from './use-shared-text';

function endsTyping(event: KeyboardEvent, { property, cell }: FieldEditorProps): boolean {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  const hasLines = kindOf(property).input === 'lines';
  if (!cell) return key === 'Enter' && (!hasLines || ctrlKey || metaKey);
  if (key === 'Enter') return !hasLines || !(shiftKey || altKey);
  const arrowsAreFree = !hasLines && !property.options && !shiftKey;
  return key === 'Tab' || (arrowsAreFree && (key === 'ArrowUp' || key === 'ArrowDown'));
}

interface Typing {
  /** What the control shows. */
  readonly text: string;
  readonly refusal: Refusal | undefined;
  readonly guess: string | undefined;
  /** Where the control shows only a part of the text. */
  readonly excerpt?: Excerpt;
  type(text: string): void;
  /** Returns whether the text was taken. */
  finish(): boolean;
  cancel(): void;
  /** Returns whether it has dealt with the key. */
  pressKey?(event: KeyboardEvent): boolean;
}

function useTyping({ project, ids, property, value }: ControlProps, controlId: string): Typing {
  const app = useApp();
  const [first = ''] = ids;
  const edit = useRef<FieldEdit | null>(null);
  const [typed, setTyped] = useState('');
  useLayoutEffect(() => () => edit.current?.finish(), []);
  if (edit.current?.isOvertaken) edit.current = null;
  const refusal = refusalAt(project, first, property);
  const resting =
    refusal?.text ??
    (editableText(value, property, projectOf(project.tree)) ||
      (ids.length === 1 ? workedOutText(project, first, property) : ''));

  // What is typed next must replace a value that came from another tab, not run on from it.
  const editsSeen = useRef(project.editsElsewhere);
  useLayoutEffect(() => {
    const control = document.getElementById(controlId) as TextControl | null;
    const isForeign = editsSeen.current !== project.editsElsewhere && !property.part;
    if (isForeign && !edit.current && control === document.activeElement) control?.select();
  }, [resting]);
  useLayoutEffect(() => {
    editsSeen.current = project.editsElsewhere;
  });

  function type(text: string): void {
    edit.current ??= new FieldEdit(project, ids, property);
    edit.current.type(text);
    setTyped(text);
  }

  function finish(): boolean {
    const taken = edit.current?.finish() ?? !refusal;
    if (edit.current?.guess) app.toasts.show(edit.current.guess, { projectId: project.id });
    edit.current = null;
    setTyped('');
    return taken;
  }

  function cancel(): void {
    edit.current?.cancel();
    setRefusal(project, first, property);
    finish();
  }

  const guess = edit.current?.guess;
  return { text: edit.current ? typed : resting, refusal, guess, type, finish, cancel };
}

/** For one node's name, description or notes, in which another tab may be typing too. */
function useTextTyping(
  { project, ids, property: { part }, cell }: ControlProps,
  controlId: string,
): Typing | undefined {
  const app = useApp();
  const id = ids.length === 1 ? ids[0] : undefined;
  const typing = useMemo(
    () => (part && id !== undefined ? new TextTyping(project, id, part) : undefined),
    [project, id, part],
  );
  const excerpt = useMemo(() => typing && new Excerpt(typing, cell ? 'end' : 'start'), [typing]);
  useLayoutEffect(() => () => typing?.finish(), [typing]);
  const type = useSharedText(
    project,
    excerpt,
    () => document.getElementById(controlId) as TextControl | null,
  );
  if (!excerpt || !typing) return undefined;
  return {
    text: excerpt.text,
    excerpt: excerpt.isPartial ? excerpt : undefined,
    refusal: undefined,
    guess: undefined,
    type,
    finish(): boolean {
      typing.finish();
      return true;
    },
    cancel: () => typing.cancel(),
    /** The control's own undo knows nothing of what came from elsewhere, or of other parts. */
    pressKey(event: KeyboardEvent): boolean {
      const command = app.commands.all.find(
        ({ id, shortcuts = [] }) =>
          ['undo', 'redo'].includes(id) && shortcuts.some((keys) => matchesShortcut(event, keys)),
      );
      if (!command || !(typing.isShared || excerpt.wasPartial)) return false;
      app.commands.run(command.id);
      return true;
    },
  };
}

/** On the way to "12", "1" is another link, so the text is taken only when the typing ends. */
function useLinkTyping({ project, ids: [id = ''], property }: ControlProps): Typing | undefined {
  const typed = useRef<string | undefined>(undefined);
  const [shown, setShown] = useState<string>();
  const node = property === DEPENDS_ON ? project.liveTree.get(id) : undefined;

  function settle(refused?: Omit<Refusal, 'over'>): boolean {
    typed.current = undefined;
    setShown(undefined);
    setRefusal(project, id, property, refused);
    return refused === undefined;
  }

  function finish(): boolean {
    const text = typed.current;
    if (text === undefined) return !refusalAt(project, id, property);
    const problem = links.typeLinks(project, id, text);
    return settle(problem === undefined ? undefined : { text, problem });
  }

  useLayoutEffect(() => () => void (node && finish()), []);
  if (!node) return undefined;
  const refusal = shown === undefined ? refusalAt(project, id, property) : undefined;
  return {
    text: shown ?? refusal?.text ?? links.linksText(project, node),
    refusal,
    guess: shown ? links.readingInWords(project, id, shown) : undefined,
    type(text): void {
      typed.current = text;
      setShown(text);
    },
    finish,
    cancel: settle,
  };
}

/** A field's value may be a very long text too. */
function useInParts(
  { project, cell }: ControlProps,
  controlId: string,
  typing?: Typing,
): Typing | undefined {
  const latest = useRef({ text: '', typing });
  latest.current = { text: typing?.text ?? '', typing };
  const whole: WholeText = {
    get text(): string {
      return latest.current.text;
    },
    type(text: string): void {
      latest.current.text = text;
      latest.current.typing?.type(text);
    },
    catchUp: (places) => places,
  };
  const excerpt = useMemo(() => new Excerpt(whole, cell ? 'end' : 'start'), []);
  const findControl = (): TextControl | null =>
    document.getElementById(controlId) as TextControl | null;
  const type = useSharedText(project, typing && excerpt, findControl);
  if (!typing) return undefined;
  return { ...typing, text: excerpt.text, type, excerpt: excerpt.isPartial ? excerpt : undefined };
}

export function TypedField(props: ControlProps): VNode {
  const { property, mixed, cell } = props;
  const ownId = useId();
  const id = props.id ?? ownId;
  const [focused, setFocused] = useState(false);
  const ofValue = useTyping(props, id);
  const ofLinks = useLinkTyping(props);
  const own = useTextTyping(props, id) ?? ofLinks;
  const { text, refusal, guess, excerpt, type, finish, cancel, pressKey } =
    useInParts(props, id, own ? undefined : ofValue) ?? own ?? ofValue;
  const node = cell || mixed ? undefined : props.project.liveTree.get(props.ids[0] ?? '');
  const warning = node && dateWarning(node, property.key);
  const working =
    node && props.ids.length === 1 ? lineNoteAt(props.project, node, property) : undefined;
  const note = refusal ? undefined : (guess ?? warning ?? working?.text);

  function turn(way: 'back' | 'on'): void {
    const control = document.getElementById(id) as TextControl;
    excerpt?.turn(way);
    control.value = excerpt?.text ?? control.value;
    const caret = way === 'on' ? 0 : control.value.length;
    control.setSelectionRange(caret, caret);
    control.scrollTop = caret && control.scrollHeight;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const way = excerpt && excerpts.turnFor(event);
    if (way) {
      event.preventDefault();
      turn(way);
    }
    // F2 would go on to rename the row, with the caret still seeming to be in the cell.
    if (pressKey?.(event) || (cell && event.key === 'F2')) event.preventDefault();
    const cancels = event.key === 'Escape' && (cell || refusal);
    if (isComposing(event) || !(cancels || endsTyping(event, props))) return;
    event.preventDefault();
    if (cancels) cancel();
    if (cancels || finish()) cell?.onEnd(event);
  }

  function onBlur(): void {
    setFocused(false);
    finish();
    // A window that goes to the background blurs the field too, and comes back to it.
    if (document.hasFocus()) cell?.onEnd(null);
  }

  useLayoutEffect(() => {
    if (!cell) return;
    const control = document.getElementById(id) as TextControl;
    if (cell.firstText !== undefined) excerpt?.clear();
    if (cell.firstText !== undefined) control.value = cell.firstText;
    if (cell.firstText) type(cell.firstText);
    control.focus({ preventScroll: true });
    control.setSelectionRange(control.value.length, control.value.length);
  }, []);

  const { input, example: usual } = kindOf(property);
  const example = (focused && !ofLinks && usual) || props.placeholder;
  const isLong = input === 'lines' || (!cell && input === 'wrapping-line');
  const control = {
    id,
    class: 'field-editor',
    value: text,
    placeholder: mixed ? 'Mixed' : example,
    autocomplete: 'off',
    spellcheck: focused,
    'aria-label': props.label,
    'aria-invalid': refusal !== undefined,
    'aria-describedby': refusal || note ? `${id}-problem` : excerpt && `${id}-part`,
    onInput: (event: Event) => type((event.currentTarget as TextControl).value),
    onFocus: () => setFocused(true),
    onBlur,
    onKeyDown,
  } satisfies ComponentProps<'input'>;
  return (
    <>
      {isLong ? (
        <TextArea rows={1} {...control} />
      ) : (
        <TextInput {...control} list={property.options && `${id}-options`} />
      )}
      {property.options && (
        <datalist id={`${id}-options`}>
          {property.options.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
      {excerpt && (
        <excerpts.ExcerptBar
          id={`${id}-part`}
          excerpt={excerpt}
          length={excerpt.typing.text.length}
          onTurn={turn}
        />
      )}
      {refusal && (
        <p id={`${id}-problem`} class="field-error field-editor-problem" role="alert">
          {refusal.problem} Escape restores the saved value.
        </p>
      )}
      {note && (
        <p
          id={`${id}-problem`}
          class="field-editor-problem field-editor-note"
          data-warns={!guess && (!working || working.warns)}
        >
          {note}
        </p>
      )}
    </>
  );
}
