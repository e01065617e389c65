import { Fragment, type VNode } from 'preact';
import type { Kinship, Place } from '../../merge/preview-types';
import type { NodeId } from '../../tree/node';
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
      “<bdi>{name || 'Untitled'}</bdi>”{' '}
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
  return (
    <div class="review-match">
      <span>
        {apart ? 'Kept apart from' : words[match ? 'match' : 'possibly']} <Named place={place} />
      </span>
      {!match && settle(words.yes, place.id)}
      {others.map((other) => (
        <Fragment key={other.id}>
          <span>
            or <Named place={other} />
          </span>
          {settle(words.yes, other.id)}
        </Fragment>
      ))}
      {!apart && settle(match ? 'Keep apart' : words.no, null)}
    </div>
  );
}
