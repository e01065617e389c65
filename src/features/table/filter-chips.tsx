import { ListFilter, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Project } from '../../app/project/project';
import { Button, IconButton } from '../../ui/kit';
import { describeFilter } from './filter-rules';
import { columnFilters, filterEditing, setFilter, setFilters } from './filters';

export function FilterChips({ project }: { project: Project }): VNode | null {
  const filters = columnFilters(project);
  if (filters.length === 0) return null;
  return (
    <section class="table-filters" aria-label="Filters">
      {filters.map((filter) => {
        const { property } = filter;
        const edit = ({ currentTarget }: Event): void => {
          filterEditing(project).value = { property, anchor: currentTarget as HTMLElement };
        };
        return (
          <span key={property.key} class="table-chip">
            <Button small variant="ghost" icon={ListFilter} aria-haspopup="dialog" onClick={edit}>
              <bdi class="truncate">{describeFilter(filter)}</bdi>
            </Button>
            <IconButton
              small
              icon={X}
              label={`Remove the filter on ${property.label}`}
              onClick={() => setFilter(project, property)}
            />
          </span>
        );
      })}
      {filters.length > 1 && (
        <Button small variant="ghost" onClick={() => setFilters(project, [])}>
          Clear all
        </Button>
      )}
    </section>
  );
}
