import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Button } from './button';
import { Dialog } from './dialog';

interface FormDialogProps {
  title: string;
  size?: 'small' | 'medium' | 'large';
  submitLabel: string;
  onSubmit: () => void;
  onClose: () => void;
  /** Takes the place of Cancel. */
  otherAction?: ComponentChildren;
  children: ComponentChildren;
}

/** A dialog of fields. Enter in any of them submits it. */
export function FormDialog(props: FormDialogProps): VNode {
  const { title, size, submitLabel, onSubmit, onClose, otherAction, children } = props;
  const formId = useId();
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit();
  }
  const footer = (
    <>
      {otherAction || <Button onClick={onClose}>Cancel</Button>}
      <Button variant="primary" type="submit" form={formId}>
        {submitLabel}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size={size} footer={footer} onClose={onClose}>
      <form id={formId} class="dialog-form" onSubmit={submit}>
        {children}
      </form>
    </Dialog>
  );
}
