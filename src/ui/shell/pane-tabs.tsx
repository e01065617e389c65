import { FileText, ListTree, MessageCircle, PanelRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { ASSISTANT_NAME } from '../../assistant/name';
import { capitalised } from '../../common/text';
import { useApp } from '../use-app';
import './pane-tabs.css';

const TABS = [
  { pane: 'plan', label: 'Plan', icon: ListTree },
  { pane: 'details', label: 'Details', icon: PanelRight },
  { pane: 'side', label: 'Side pane', icon: FileText },
  { pane: 'chat', label: ASSISTANT_NAME, icon: MessageCircle },
] as const;

/** At phone width one pane shows at a time. */
export function PaneTabs(): VNode {
  const app = useApp();
  const tabs = TABS.filter(({ pane }) => pane !== 'side' || app.layout.sidePane.value);
  return (
    <nav class="pane-tabs" aria-label="Panes">
      <div role="tablist">
        {tabs.map(({ pane, label, icon: Icon }) => (
          <button
            key={pane}
            type="button"
            role="tab"
            aria-selected={app.layout.activePane.value === pane}
            onClick={() => {
              app.layout.activePane.value = pane;
            }}
          >
            <Icon size={18} aria-hidden />
            {pane === 'side' ? capitalised(app.layout.sidePane.value?.name ?? label) : label}
          </button>
        ))}
      </div>
    </nav>
  );
}
