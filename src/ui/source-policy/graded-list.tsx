import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../common/text';
import type { GradedDomain, SourcePolicy } from '../../evidence/source-policy';
import { Button, IconButton, Notice, Select, Slider, useCapped } from '../kit';
import { DomainForm } from './domain-form';
import {
  fitsTier,
  TIER_SCORES,
  withGraded,
  withoutDomains,
  withScore,
  withTier,
} from './policy-edits';

export interface PolicyProps {
  policy: SourcePolicy;
  onChange: (policy: SourcePolicy) => void;
}

type Tier = GradedDomain['tier'];

const TIERS: readonly { value: Tier; label: string }[] = [
  { value: 'trusted', label: 'Trusted' },
  { value: 'reputable', label: 'Reputable' },
  { value: 'brand', label: 'Brand' },
  { value: 'unverified', label: 'Unverified' },
];
const FIRST_ROWS = 8;

function Row({ rule, policy, onChange }: PolicyProps & { rule: GradedDomain }): VNode {
  const { domain, tier, score } = rule;
  const edit = (edited: GradedDomain): void =>
    onChange({
      ...policy,
      graded: policy.graded.map((one) => (one === rule ? edited : one)),
    });
  return (
    <li>
      <span class="truncate">{domain}</span>
      <Select
        aria-label={`Tier of ${domain}`}
        value={tier}
        options={TIERS}
        onChange={(tier) => edit(withTier(rule, tier))}
      />
      <Slider
        label={`Score of ${domain}`}
        min={1}
        max={10}
        value={score}
        onChange={(score) => edit(withScore(rule, score))}
      />
      <IconButton
        small
        icon={Trash2}
        label={`Remove ${domain}`}
        tooltip="Remove"
        onClick={() => onChange(withoutDomains(policy, [domain]))}
      />
    </li>
  );
}

/** An imported or older list may hold these. They stand until the user says otherwise. */
function Misfits({ policy, onChange }: PolicyProps): VNode | null {
  const misfits = policy.graded.filter((rule) => !fitsTier(rule));
  const [first] = misfits;
  if (!first) return null;
  const graded = policy.graded.map((rule) => withTier(rule, rule.tier));
  const mend = (
    <Button small onClick={() => onChange({ ...policy, graded })}>
      Fit scores to tiers
    </Button>
  );
  return (
    <Notice tone="warning" actions={mend}>
      Tier and score disagree for {counted(misfits.length, 'source')}: {first.domain} is{' '}
      {first.tier} and scores {first.score}.
    </Notice>
  );
}

export function GradedList({ policy, onChange }: PolicyProps): VNode {
  const [tier, setTier] = useState<Tier>('trusted');
  const [shown, more] = useCapped(policy.graded, FIRST_ROWS);
  const add = (domains: string[]): void =>
    onChange(
      withGraded(
        policy,
        domains.map((domain) => ({ domain, tier, score: TIER_SCORES[tier].usual })),
      ),
    );
  return (
    <>
      <DomainForm label="New graded domain" onAdd={add}>
        <Select
          aria-label="Tier of the new domain"
          value={tier}
          options={TIERS}
          onChange={setTier}
        />
      </DomainForm>
      <Misfits policy={policy} onChange={onChange} />
      <ul class="graded-list" aria-label="Graded sources">
        {shown.map((rule) => (
          <Row key={rule.domain} rule={rule} policy={policy} onChange={onChange} />
        ))}
      </ul>
      {more}
    </>
  );
}
