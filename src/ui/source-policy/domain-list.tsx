import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { IconButton, useCapped } from '../kit';
import { DomainForm } from './domain-form';
import './source-policy.css';

const FIRST_DOMAINS = 40;

interface DomainListProps {
  label: string;
  domains: readonly string[];
  onAdd: (domains: string[]) => void;
  onRemove: (domain: string) => void;
}

export function DomainList({ label, domains, onAdd, onRemove }: DomainListProps): VNode {
  const [shown, more] = useCapped(domains, FIRST_DOMAINS);
  return (
    <>
      {domains.length > 0 && (
        <ul class="domain-chips" aria-label={label}>
          {shown.map((domain) => (
            <li key={domain}>
              <span class="truncate">{domain}</span>
              <IconButton
                small
                icon={X}
                label={`Remove ${domain}`}
                tooltip="Remove"
                onClick={() => onRemove(domain)}
              />
            </li>
          ))}
        </ul>
      )}
      {more}
      <DomainForm label={`New domain for ${label}`} onAdd={onAdd} />
    </>
  );
}
