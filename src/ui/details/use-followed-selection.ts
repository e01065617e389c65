import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Project } from '../../app/project/project';
import type { NodeId } from '../../tree/node';

/** Longer than a held key takes to repeat. */
const REST_MS = 60;

/** True in the task of a key press, which includes the drawing that it sets off. */
function useIsKeyAtWork(): boolean {
  const isAtWork = useRef(false);
  useLayoutEffect(() => {
    const note = (): void => {
      isAtWork.current = true;
      setTimeout(() => {
        isAtWork.current = false;
      });
    };
    addEventListener('keydown', note, true);
    return () => removeEventListener('keydown', note, true);
  }, []);
  return isAtWork.current;
}

/** While keys move from row to row in a large plan, Details waits for the cursor to rest. */
export function useFollowedSelection(project: Project): readonly NodeId[] {
  const ids = project.selection.value;
  const isByKey = useIsKeyAtWork();
  const [, setRested] = useState(ids);
  const shown = useRef({ project, ids });
  const [before, another] = shown.current.project === project ? shown.current.ids : [];
  const isMove = ids.length === 1 && another === undefined && project.tree.get(before ?? '');
  if (!(project.isLarge && isByKey && isMove)) shown.current = { project, ids };
  useLayoutEffect(() => {
    if (shown.current.ids === ids) return;
    const timer = setTimeout(() => {
      shown.current = { project, ids };
      setRested(ids);
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [ids]);
  return shown.current.ids;
}
