import { type LucideIcon, Shield, ShieldCheck } from 'lucide-preact';
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { GradeOf } from '../../app/runs/report-markdown';
import { isWebUrl, publisherOf, usualGradeOf } from '../../app/runs/sources';
import type { Grade, Tier } from '../../evidence/grades';
import type { Source } from '../../evidence/source';
import type { Run } from '../../research/run';
import { Badge, type Tone } from '../kit';
import './citation.css';

/** How the sources below it are graded. */
export const Grader = createContext<GradeOf>(usualGradeOf);

export function graderFor(run: Run, own?: (run: Run, source: Source) => Grade): GradeOf {
  return own ? (source) => own(run, source) : usualGradeOf;
}

const TIERS: Record<Tier, { tone: Tone; name: string }> = {
  trusted: { tone: 'accent', name: 'Trusted publisher' },
  reputable: { tone: 'warning', name: 'Reputable publisher' },
  brand: { tone: 'warning', name: 'The brand’s own site' },
  unverified: { tone: 'neutral', name: 'Publisher not on your list' },
  blocked: { tone: 'neutral', name: 'Publisher blocked since this was found' },
};

interface GradeLook {
  tone: Tone;
  Icon: LucideIcon;
  label: string;
  tooltip: string;
}

function useGradeLook(source: Source): GradeLook {
  const { tier, score } = useContext(Grader)(source);
  const isTrusted = tier === 'trusted';
  return {
    tone: TIERS[tier].tone,
    Icon: isTrusted ? ShieldCheck : Shield,
    label: isTrusted ? 'Verified source' : 'Non verified source',
    tooltip: `${TIERS[tier].name}, ${score}/10. This grades the publisher, not the claim.`,
  };
}

export function GradeBadge({ source }: { source: Source }): VNode {
  const { tone, Icon, label, tooltip } = useGradeLook(source);
  return (
    <Badge tone={tone} icon={Icon} tooltip={tooltip}>
      {label}
    </Badge>
  );
}

interface SourceLinkProps {
  source: Source;
  class?: string;
  tooltip?: string;
  children: ComponentChildren;
}

/** Opens in a new tab. An address that is not on the web stays text. */
export function SourceLink({ source, tooltip, children, ...rest }: SourceLinkProps): VNode {
  if (!isWebUrl(source.url)) return <span {...rest}>{children}</span>;
  return (
    <a href={source.url} target="_blank" rel="noopener noreferrer" data-tooltip={tooltip} {...rest}>
      {children}
    </a>
  );
}

/** A source as a small link with its publisher's shield. */
export function Citation({ source, number }: { source: Source; number?: number }): VNode {
  const { tone, Icon, label, tooltip } = useGradeLook(source);
  return (
    <SourceLink source={source} class="citation" tooltip={`${source.title}. ${label}. ${tooltip}`}>
      <Icon size={11} class={`tone-${tone}`} role="img" aria-label={label} />
      <span class="truncate">{publisherOf(source) || source.title}</span>
      {number !== undefined && <span class="printed">[{number}]</span>}
    </SourceLink>
  );
}
