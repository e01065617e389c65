import { FileDiff, FolderOpen, ListPlus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../../app/app';
import defer * as opening from '../../app/files/open-file';
import { useApp } from '../use-app';
import './file-drop.css';

/** "open", "append", "update", or the title of a feature's own. */
type Zone = string;

/** A drag that leaves the window or is cancelled just stops sending events. */
const DRAG_SILENCE_MS = 700;

const filesIn = (event: DragEvent): DataTransferItem[] =>
  [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === 'file');

/** Pictures are left to whatever they are dropped on. */
const mayBePlan = (item: DataTransferItem): boolean => !item.type.startsWith('image/');

function zoneOf({ target }: DragEvent): Zone {
  const zone =
    target instanceof Element && target.closest('[data-zone]')?.getAttribute('data-zone');
  return zone || 'open';
}

// The readers are too large to unpack in one task.
async function append(app: App, file: File | undefined): Promise<void> {
  const { previewAppend } = await import('../../app/files/append-file');
  await previewAppend(app, file);
}

async function update(app: App, file: File | undefined): Promise<void> {
  const { previewUpdate } = await import('../../app/files/update-file');
  await previewUpdate(app, file);
}

/** Takes files dropped anywhere on the page, which the browser would otherwise navigate to. */
function useDropZone(): Zone | null {
  const app = useApp();
  const [zone, setZone] = useState<Zone | null>(null);

  useLayoutEffect(() => {
    let silence: ReturnType<typeof setTimeout> | undefined;

    function onDragOver(event: DragEvent): void {
      if (event.defaultPrevented || filesIn(event).length === 0) return;
      event.preventDefault();
      if (filesIn(event).some(mayBePlan)) setZone(zoneOf(event));
      clearTimeout(silence);
      silence = setTimeout(setZone, DRAG_SILENCE_MS, null);
    }

    function onDrop(event: DragEvent): void {
      setZone(null);
      const files = [...(event.dataTransfer?.files ?? [])];
      if (event.defaultPrevented || files.length === 0) return;
      event.preventDefault();
      const target = zoneOf(event);
      const own = app.features.find(({ dropZone }) => dropZone?.title === target)?.dropZone;
      if (own && files[0]) void own.take(app, files[0]);
      else if (target === 'append') void append(app, files[0]);
      else if (target === 'update') void update(app, files[0]);
      else void opening.openFiles(app, files);
    }

    addEventListener('dragover', onDragOver);
    addEventListener('drop', onDrop);
    return () => {
      removeEventListener('dragover', onDragOver);
      removeEventListener('drop', onDrop);
    };
  }, []);

  return zone;
}

export function FileDrop(): VNode | null {
  const { features } = useApp();
  const zone = useDropZone();
  if (!zone) return null;
  return (
    <div class="file-drop">
      <div data-zone="open" data-active={zone === 'open'}>
        <FolderOpen size={28} aria-hidden />
        <strong>Open as a new project</strong>
        <span class="muted">The open project stays as it is</span>
      </div>
      <div data-zone="append" data-active={zone === 'append'}>
        <ListPlus size={28} aria-hidden />
        <strong>Append to this plan</strong>
        <span class="muted">You see a preview first</span>
      </div>
      <div data-zone="update" data-active={zone === 'update'}>
        <FileDiff size={28} aria-hidden />
        <strong>Update this plan</strong>
        <span class="muted">For a revised file. You review each change</span>
      </div>
      {features
        .flatMap(({ dropZone }) => dropZone ?? [])
        .map(({ title, hint, icon: Icon }) => (
          <div key={title} data-zone={title} data-active={zone === title}>
            <Icon size={28} aria-hidden />
            <strong>{title}</strong>
            <span class="muted">{hint}</span>
          </div>
        ))}
    </div>
  );
}
