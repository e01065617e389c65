import { ListFilter, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PanelProps } from '../../app/layout';
import { counted } from '../../common/text';
import { Button } from '../kit';
import { focusPlan } from '../shell/pane-focus';
import { useApp } from '../use-app';
import { HitLines } from './hit-lines';
import { Picker } from './picker';
import { MOST_HITS, useSearch } from './use-search';

function describeHits(hits: number): string {
  if (hits === MOST_HITS) return `The best ${hits} matches`;
  return counted(hits, 'match', 'matches');
}

function emptyText(query: string, searching: boolean): string {
  if (!query) return 'Type to search names, descriptions, notes and fields.';
  return searching ? 'Searching…' : `Nothing matches “${query}”. Try fewer words.`;
}

export function SearchDialog({ id = '', onClose }: PanelProps): VNode {
  const app = useApp();
  const open = app.project.value;
  const [query, setQuery] = useState(id);
  const text = query.trim();
  const { hits, searching } = useSearch(open.tree, text);

  function showPlan(): void {
    onClose();
    app.layout.activePane.value = 'plan';
    focusPlan();
  }

  function filterToHits(): void {
    const label = `${describeHits(hits.length)} for “${text}”`;
    open.filter.value = { ids: new Set(hits.map((hit) => hit.id)), label };
    showPlan();
  }

  const choices = hits.map((hit) => ({
    key: hit.id,
    content: <HitLines tree={open.tree} id={hit.id} hit={hit} />,
    pick: (): void => {
      open.select(hit.id);
      showPlan();
    },
  }));
  const footer = hits.length > 0 && (
    <>
      <span role="status">{searching ? 'Searching…' : describeHits(hits.length)}</span>
      <Button small variant="ghost" icon={ListFilter} onClick={filterToHits}>
        Show only these
      </Button>
    </>
  );
  return (
    <Picker
      title="Search the plan"
      icon={Search}
      placeholder="Search the plan"
      query={query}
      onQuery={setQuery}
      choices={choices}
      stale={searching}
      empty={emptyText(text, searching)}
      footer={footer}
      onClose={onClose}
    />
  );
}
