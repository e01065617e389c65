import type { VNode } from 'preact';
import { DomainList } from '../../../ui/source-policy/domain-list';
import { useApp } from '../../../ui/use-app';
import { profileFor, updateProfile } from './settings';

export function OwnSites({ brand }: { brand: string }): VNode {
  const app = useApp();
  const { sites } = profileFor(app, brand);
  return (
    <DomainList
      label={`the own sites of ${brand}`}
      domains={sites}
      onAdd={(added) => updateProfile(app, brand, { sites: [...new Set([...sites, ...added])] })}
      onRemove={(domain) =>
        updateProfile(app, brand, { sites: sites.filter((one) => one !== domain) })
      }
    />
  );
}
