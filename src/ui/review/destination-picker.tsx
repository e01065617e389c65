import { ChevronDown } from 'lucide-preact';
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { likelyPlaces, type Place, searchPlaces } from '../../app/review/places';
import { soleNeedOf } from '../../merge/destination';
import type { Preview } from '../../merge/preview-types';
import { type NodeId, shortNameOf } from '../../tree/node';
import { Button, isComposing, Popover, TextInput, useOpener } from '../kit';
import { useApp } from '../use-app';

const MOVES: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

interface PickerProps {
  preview: Preview;
  onPick: (id: NodeId | null) => void;
}

function usePlaces(query: string, fallbackName: string): readonly Place[] {
  const app = useApp();
  const [found, setFound] = useState<readonly Place[]>([]);
  useLayoutEffect(() => {
    const search = new AbortController();
    void searchPlaces(app, query, search.signal, setFound);
    return () => search.abort();
  }, [query]);
  return query.trim() ? found : likelyPlaces(app, fallbackName);
}

function PlaceSearch({ preview, onPick }: PickerProps): VNode {
  const listId = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState(0);
  const fallback = preview.proposal.fallbackName ?? 'Research Findings';
  const places = usePlaces(query, fallback);

  function activate(index: number): void {
    setActive(index);
    document.getElementById(`${listId}-${index}`)?.scrollIntoView({ block: 'nearest' });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const place = places[active];
    const move = MOVES[event.key];
    if (isComposing(event) || !place || (!move && event.key !== 'Enter')) return;
    event.preventDefault();
    if (move) activate((active + move + places.length) % places.length);
    else onPick(place.id);
  }

  return (
    <div class="place-search">
      <TextInput
        autofocus
        role="combobox"
        aria-label="Find a destination"
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={places[active] && `${listId}-${active}`}
        placeholder="Find a node…"
        value={query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
      />
      <div id={listId} role="listbox" aria-label="Destinations">
        {places.map(({ id, name, path }, index) => (
          <button
            key={id}
            id={`${listId}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => onPick(id)}
          >
            <span class="truncate">{shortNameOf({ name })}</span>
            <span class="truncate fine-print">{path}</span>
          </button>
        ))}
      </div>
      {places.length === 0 && <p class="fine-print">No node has that name. Try fewer words.</p>}
    </div>
  );
}

export function DestinationPicker({ preview, onPick }: PickerProps): VNode {
  const { anchor, trigger, close } = useOpener();
  const { rows, proposal, group, destination, needsDestination } = preview;
  const joined = soleNeedOf(proposal) ? rows[0]?.match : group?.match;
  const name = needsDestination ? 'Choose a place' : shortNameOf(joined ?? destination);
  function pick(id: NodeId | null): void {
    close();
    onPick(id);
  }
  return (
    <div class="destination">
      <span class="muted">Add under</span>
      <Button small aria-label={`Destination: ${name}`} {...trigger}>
        <span class="truncate">{name}</span>
        <ChevronDown size={13} aria-hidden />
      </Button>
      {anchor && (
        <Popover anchor={anchor} label="Destination" onClose={close}>
          <PlaceSearch preview={preview} onPick={pick} />
        </Popover>
      )}
    </div>
  );
}
