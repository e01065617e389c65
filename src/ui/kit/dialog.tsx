import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './button';
import { classes } from './classes';
import './dialog.css';

interface DialogProps {
  title: string;
  onClose: () => void;
  size?: 'small' | 'medium' | 'large';
  /** No header or padding: the content lays itself out. */
  bare?: boolean;
  footer?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is drawn. Give a control `autofocus` to start there. */
export function Dialog(props: DialogProps): VNode {
  const { title, onClose, size = 'medium', bare, footer, children } = props;
  const element = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    dialog?.showModal();
    if (document.activeElement?.closest('.dialog-header')) dialog?.focus();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={element}
      class={classes('dialog', `dialog-${size}`, props.class)}
      aria-label={title}
      tabIndex={-1}
      onClose={(event) => event.currentTarget?.isConnected && onClose()}
      onPointerDown={(event) => event.target === element.current && onClose()}
    >
      {!bare && (
        <div class="dialog-header">
          <h2 class="truncate">{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
      )}
      {bare ? children : <div class="dialog-body">{children}</div>}
      {footer && <div class="dialog-footer">{footer}</div>}
    </dialog>
  );
}
