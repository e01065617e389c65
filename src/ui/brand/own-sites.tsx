import type { VNode } from 'preact';
import { profileFor, updateProfile } from '../../app/brand/settings';
import { DomainList } from '../source-policy/domain-list';

export function OwnSites({ brand }: { brand: string }): VNode {
  const { sites } = profileFor(brand);
  return (
    <DomainList
      label={`the own sites of ${brand}`}
      domains={sites}
      onAdd={(added) => updateProfile(brand, { sites: [...new Set([...sites, ...added])] })}
      onRemove={(domain) => updateProfile(brand, { sites: sites.filter((one) => one !== domain) })}
    />
  );
}
