import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { removeSource } from '../../app/fields/links';
import { capitalised, counted } from '../../common/text';
import { publisherOf } from '../../evidence/links';
import { isQuote, validityOf } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { shortDay, today } from '../../text/calendar';
import { Button, IconButton } from '../kit';
import defer * as citing from '../report/citation';
import { type NodeProps, Section } from './section';

const FIRST_SHOWN = 4;

function dateOf(source: Source): string {
  const { published, retrieved } = source;
  if (isQuote(source)) return capitalised(validityOf(source, today()));
  if (published) return `Published ${shortDay(published)}`;
  return retrieved && `Found ${shortDay(retrieved)}`;
}

export function Sources({ project, node }: NodeProps): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  if (node.sources.length === 0) return null;
  const shown = showsAll ? node.sources : node.sources.slice(0, FIRST_SHOWN);
  return (
    <Section title="Sources">
      {shown.map((source) => {
        const title = source.title || publisherOf(source) || source.url;
        return (
          <div key={source.url} class="details-item details-source">
            <div>
              <citing.SourceLink source={source} class="truncate" tooltip={publisherOf(source)}>
                <bdi>{title}</bdi>
              </citing.SourceLink>
              <span class="provenance provenance-source">
                <citing.GradeBadge source={source} /> {dateOf(source)}
              </span>
            </div>
            <IconButton
              small
              icon={X}
              label={`Remove the source ${title}`}
              tooltip="Remove"
              onClick={() => removeSource(project, node.id, source)}
            />
          </div>
        );
      })}
      {shown.length < node.sources.length && (
        <Button small variant="ghost" class="details-more" onClick={() => setShowsAll(true)}>
          {counted(node.sources.length - shown.length, 'more source')}
        </Button>
      )}
    </Section>
  );
}
