import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Project } from '../../app/project/project';
import { afterPaint } from '../../common/pause';
import type { NodeId } from '../../tree/node';

/** In a large plan the view shows a move from one row to another first, and Details a frame later. */
export function useFollowedSelection(project: Project): readonly NodeId[] {
  const ids = project.selection.value;
  const [painted, setPainted] = useState(ids);
  const shown = useRef({ project, ids });
  const before = shown.current;
  const isMove = before.project === project && before.ids.length === 1 && ids.length === 1;
  const waits =
    project.isLarge &&
    isMove &&
    painted !== ids &&
    project.tree.get(before.ids[0] ?? '') !== undefined;
  if (!waits) shown.current = { project, ids };
  useLayoutEffect(() => {
    if (!waits) return;
    void afterPaint().then(() => {
      shown.current = { project, ids };
      setPainted(ids);
    });
  }, [ids]);
  return shown.current.ids;
}
