import type { ComponentProps, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

type Props = Omit<ComponentProps<'textarea'>, 'ref'> & {
  ref?: RefObject<HTMLTextAreaElement | null>;
};

function fitToText(box: HTMLTextAreaElement): void {
  const { style, offsetHeight, clientHeight, scrollTop } = box;
  // The margin holds its room while it is measured, or the pane around it would scroll.
  Object.assign(style, { height: 'auto', overflowY: 'hidden', marginBottom: `${offsetHeight}px` });
  const height = box.scrollHeight + offsetHeight - clientHeight;
  Object.assign(style, { height: `${height}px`, overflowY: '', marginBottom: '' });
  box.scrollTop = scrollTop;
}

function refitOnNewWidth(box: HTMLTextAreaElement): () => void {
  let width = box.offsetWidth;
  const observer = new ResizeObserver(() => {
    if (box.offsetWidth === width) return;
    width = box.offsetWidth;
    // An observer may not resize what it observes.
    requestAnimationFrame(() => fitToText(box));
  });
  observer.observe(box);
  return () => observer.disconnect();
}

const growsByItself = (): boolean => CSS.supports('field-sizing', 'content');

/** A text area with no look of its own, as high as its text also where CSS cannot see to that. */
export function GrowingText({ ref, ...props }: Props): VNode {
  const own = useRef<HTMLTextAreaElement>(null);
  const box = ref ?? own;
  useLayoutEffect(() => {
    if (box.current && !growsByItself()) fitToText(box.current);
  }, [props.value, props.placeholder]);
  useLayoutEffect(
    () => (box.current && !growsByItself() ? refitOnNewWidth(box.current) : undefined),
    [],
  );
  return <textarea dir="auto" {...props} ref={box} />;
}
