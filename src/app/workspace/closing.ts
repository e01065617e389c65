import { noteUnsavedRecords, onRecordWritten, rescueRecords } from '../../storage/records';
import type { Replica } from '../../storage/replica';
import { fitsInNote, noteUnsaved, withdrawNote } from '../../storage/rescue';
import { releaseHeldWrites } from '../../storage/saver';
import type { App } from '../app';

const replicas = (app: App): Replica[] =>
  [...app.workspace.sessions.peek().values()].map(({ replica }) => replica);

/** Leaves a note of what is unsaved as the page closes, and asks first where that cannot help. */
export function guardClosing(app: App): void {
  let isClosing = false;
  let stops: (() => void)[] = [];

  // Other listeners may still write after this one has run.
  onRecordWritten(() => isClosing && noteUnsavedRecords());
  addEventListener('pagehide', () => {
    releaseHeldWrites();
    isClosing = true;
    stops = replicas(app).map((replica) => replica.tree.subscribe(() => noteUnsaved(replica)));
    replicas(app).forEach(noteUnsaved);
    noteUnsavedRecords();
  });

  addEventListener('pageshow', () => {
    isClosing = false;
    for (const stop of stops.splice(0)) stop();
    replicas(app).forEach(withdrawNote);
    rescueRecords();
  });

  addEventListener('beforeunload', (event) => {
    releaseHeldWrites();
    const isAtRisk = (replica: Replica): boolean =>
      replica.hasUnsavedWork && (app.workspace.saveProblem.peek() !== null || !fitsInNote(replica));
    if (replicas(app).some(isAtRisk)) event.preventDefault();
  });
}
