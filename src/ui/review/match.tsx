import type { VNode } from 'preact';
import type { Kinship, Place } from '../../merge/preview-types';
import { type NodeId, shortNameOf } from '../../tree/node';
import { Button } from '../kit';

const SAME = { possibly: 'Possibly the same as', yes: 'Same', no: 'Different' };
const WORDINGS = {
  same: { ...SAME, match: 'The same as' },
  update: { ...SAME, match: 'Updates' },
  options: {
    match: 'Options for',
    possibly: 'Possibly options for',
    yes: 'Put them there',
    no: 'Leave them here',
  },
};

interface MatchProps {
  kinship: Kinship;
  wording: keyof typeof WORDINGS;
  /** The node that it is, or `null` for none. */
  onSettle: (id: NodeId | null) => void;
}

function Named({ place: { name, path } }: { place: Place }): VNode {
  return (
    <>
      “<bdi>{shortNameOf({ name })}</bdi>”{' '}
      {path ? (
        <>
          in <bdi>{path}</bdi>
        </>
      ) : (
        'at the top level'
      )}
    </>
  );
}

/** Names the node that something is, or may be, with its path, and lets the user settle it. */
export function Match({ kinship, wording, onSettle }: MatchProps): VNode | null {
  const { match, possibly, others = [], apart } = kinship;
  const place = match ?? possibly ?? apart;
  if (!place) return null;
  const words = WORDINGS[wording];
  const settle = (label: string, id: NodeId | null): VNode => (
    <Button
      small
      variant={possibly || wording === 'options' ? undefined : 'ghost'}
      onClick={() => onSettle(id)}
    >
      {label}
    </Button>
  );
  const places = [place, ...others];
  const lead = apart ? 'Kept apart from' : words[match ? 'match' : 'possibly'];
  return (
    <>
      {places.map((one, at) => (
        <div key={at} class="review-match">
          <span>
            {one === place ? lead : 'or'} <Named place={one} />
          </span>
          {!match && settle(words.yes, one.id)}
          {!apart && one === places.at(-1) && settle(match ? 'Keep apart' : words.no, null)}
        </div>
      ))}
    </>
  );
}
