import { FileText, ListTree, MessageCircle, PanelRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { activePane, sidePane } from '../../app/layout';
import { ASSISTANT_NAME } from '../../assistant/name';
import { capitalised } from '../../common/text';
import './pane-tabs.css';

const TABS = [
  { pane: 'plan', label: 'Plan', icon: ListTree },
  { pane: 'details', label: 'Details', icon: PanelRight },
  { pane: 'side', label: 'Side pane', icon: FileText },
  { pane: 'chat', label: ASSISTANT_NAME, icon: MessageCircle },
] as const;

/** At phone width one pane shows at a time. */
export function PaneTabs(): VNode {
  const tabs = TABS.filter(({ pane }) => pane !== 'side' || sidePane.value);
  return (
    <nav class="pane-tabs" aria-label="Panes">
      <div role="tablist">
        {tabs.map(({ pane, label, icon: Icon }) => (
          <button
            key={pane}
            type="button"
            role="tab"
            aria-selected={activePane.value === pane}
            onClick={() => {
              activePane.value = pane;
            }}
          >
            <Icon size={18} aria-hidden />
            {pane === 'side' ? capitalised(sidePane.value?.name ?? label) : label}
          </button>
        ))}
      </div>
    </nav>
  );
}
