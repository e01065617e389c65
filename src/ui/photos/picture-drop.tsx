import { ImagePlus } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../kit';
import './photos.css';

interface PictureDropProps {
  /** Of the button that picks files. */
  label: string;
  multiple?: boolean;
  busy?: boolean;
  /** In a dialog, it starts with the focus. */
  focused?: boolean;
  onFiles: (files: File[]) => unknown;
  children?: ComponentChildren;
}

/** Takes files that are picked, dropped on it, or pasted while it has the focus. */
export function PictureDrop(props: PictureDropProps): VNode {
  const { label, multiple, busy, focused, onFiles, children } = props;
  const picker = useRef<HTMLInputElement>(null);
  const [isOver, setOver] = useState(false);

  function take(event: Event, files: FileList | null | undefined): void {
    setOver(false);
    if (!files?.length) return;
    event.preventDefault();
    event.stopPropagation();
    onFiles([...files]);
  }

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  }

  return (
    <fieldset
      class="picture-drop"
      aria-label={`${label}: pick, drop or paste`}
      aria-busy={busy}
      data-over={isOver}
      tabIndex={-1}
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => take(event, event.dataTransfer?.files)}
      onPaste={(event) => take(event, event.clipboardData?.files)}
    >
      {children}
      <div class="picture-drop-prompt">
        <Button small autofocus={focused} icon={ImagePlus} onClick={() => picker.current?.click()}>
          {label}
        </Button>
        <span class="muted">{busy ? 'Adding…' : 'or drop or paste here'}</span>
      </div>
      <input
        ref={picker}
        type="file"
        accept="image/*"
        multiple={multiple}
        hidden
        onChange={(event) => {
          take(event, event.currentTarget.files);
          event.currentTarget.value = '';
        }}
      />
    </fieldset>
  );
}
