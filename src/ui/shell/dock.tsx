import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp, type Size } from '../../common/numbers';
import { Divider } from '../kit';
import { useApp } from '../use-app';

const LEAST_WIDTH = 300;
/** With the gaps around it. */
const LEAST_PLAN = 384;
const LEAST_UPPER = 108;
const LEAST_CHAT = 190;
const USUAL_WIDTH = {
  narrow: { share: 0.27, least: 320, most: 460 },
  wide: { share: 0.43, least: 360, most: 820 },
};
/** In shares of the dock. An answer gets the height, until the user turns to another pane. */
const USUAL_HEIGHT = {
  details: { usual: 0.56, whileChatting: 0 },
  side: { usual: 0.76, whileChatting: 0.3 },
};

/** The room that the plan and the dock share. */
function useRoom(dock: RefObject<HTMLElement | null>): Size {
  const [room, setRoom] = useState({ width: innerWidth, height: innerHeight });
  useLayoutEffect(() => {
    const panes = dock.current?.parentElement;
    if (!panes) return;
    const observer = new ResizeObserver(() =>
      setRoom({ width: panes.clientWidth, height: panes.clientHeight }),
    );
    observer.observe(panes);
    return () => observer.disconnect();
  }, []);
  return room;
}

interface DockProps {
  /** Which pane stands over the chat. */
  upper: 'details' | 'side' | null;
  chat: ComponentChildren;
  children: ComponentChildren;
}

/** One column beside the plan, so that opening a pane takes little or none of the plan's width. */
export function Dock({ upper, chat, children }: DockProps): VNode {
  const { layout } = useApp();
  const dock = useRef<HTMLDivElement>(null);
  const room = useRoom(dock);
  const sizes = layout.sizes.value;

  const kind = upper === 'side' ? 'wide' : 'narrow';
  const usual = USUAL_WIDTH[kind];
  const usualWidth = clamp(room.width * usual.share, usual.least, usual.most);
  const widest = Math.max(LEAST_WIDTH, room.width - LEAST_PLAN);
  const width = Math.round(clamp(sizes[kind] ?? usualWidth, LEAST_WIDTH, widest));

  const isChatting = layout.activePane.value === 'chat';
  const shares = USUAL_HEIGHT[upper ?? 'details'];
  const usualHeight = room.height * (isChatting ? shares.whileChatting : shares.usual);
  const tallest = Math.max(LEAST_UPPER, room.height - LEAST_CHAT);
  const height = Math.round(clamp((upper && sizes[upper]) ?? usualHeight, LEAST_UPPER, tallest));

  return (
    <>
      <Divider
        label="Width of the panes beside the plan"
        sizes="right"
        size={width}
        least={LEAST_WIDTH}
        most={widest}
        onResize={(size) => layout.resize(kind, size)}
      />
      <div ref={dock} class="dock" style={{ flexBasis: `${width}px` }}>
        {upper && (
          <>
            <div
              class="dock-upper"
              style={{ flexBasis: `${height}px` }}
              onClickCapture={() => layout.leaveChat()}
              onInputCapture={() => layout.leaveChat()}
            >
              {children}
            </div>
            <Divider
              label="Height of the pane over the chat"
              sizes="above"
              size={height}
              least={LEAST_UPPER}
              most={tallest}
              onResize={(size) => layout.resize(upper, size)}
            />
          </>
        )}
        {chat}
      </div>
    </>
  );
}
