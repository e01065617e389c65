import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { withGraded, withoutDomains } from '../../app/brand/policy-edits';
import type { GradedDomain, SourcePolicy } from '../../evidence/source-policy';
import { IconButton, Select, Slider, useCapped } from '../kit';
import { DomainForm } from './domain-form';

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
const USUAL_SCORES: Record<Tier, number> = { trusted: 9, reputable: 7, brand: 8, unverified: 3 };
const FIRST_ROWS = 8;

function Row({ rule, policy, onChange }: PolicyProps & { rule: GradedDomain }): VNode {
  const { domain, tier, score } = rule;
  const edit = (changes: Partial<GradedDomain>): void =>
    onChange({
      ...policy,
      graded: policy.graded.map((one) => (one === rule ? { ...rule, ...changes } : one)),
    });
  return (
    <li>
      <span class="truncate">{domain}</span>
      <Select
        aria-label={`Tier of ${domain}`}
        value={tier}
        options={TIERS}
        onChange={(tier) => edit({ tier })}
      />
      <Slider
        label={`Score of ${domain}`}
        min={1}
        max={10}
        value={score}
        onChange={(score) => edit({ score })}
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

export function GradedList({ policy, onChange }: PolicyProps): VNode {
  const [tier, setTier] = useState<Tier>('trusted');
  const [shown, more] = useCapped(policy.graded, FIRST_ROWS);
  const add = (domains: string[]): void =>
    onChange(
      withGraded(
        policy,
        domains.map((domain) => ({ domain, tier, score: USUAL_SCORES[tier] })),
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
      <ul class="graded-list" aria-label="Graded sources">
        {shown.map((rule) => (
          <Row key={rule.domain} rule={rule} policy={policy} onChange={onChange} />
        ))}
      </ul>
      {more}
    </>
  );
}
