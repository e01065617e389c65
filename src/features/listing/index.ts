import type { Feature } from '../../app/feature';
import { hasUsed } from '../../app/runs/in-use';
import { phrases } from '../../assistant/wording/phrase';
import { projectOf } from '../../tree/tree';
import defer * as measures from './measures';
import defer * as pricing from './pricing';
import defer * as report from './ui/listing-detail';
import defer * as settings from './ui/listing-settings';
import defer * as steps from './workflow';

export const listing: Feature = {
  isInUse: (app) =>
    projectOf(app.project.value.tree).pattern === 'listing' ||
    hasUsed(app, 'research_listing', 'listing'),
  workflow: {
    id: 'research_listing',
    title: 'Research listing',
    description: 'Identifies items from photos and hints, prices them, and drafts their listings.',
    onNode: true,
    long: true,
    intent: 'listing',
    fromPhotosIn: 'listing',
    phrases: phrases(
      '(research|draft|create|write|make|prepare) (an? |the )?(ebay |sales? )?listings?',
      '(research|draft|create|write|make|prepare) (an? |the )?(ebay |sales? )?listings? for {node}',
      '(list|price) {node} (for (re)?sale|on ebay)',
    ),
    steps: () => steps.listingWorkflow,
    parts: () => report.listingParts,
  },
  settingsPage: { id: 'listings', title: 'Listings', content: () => settings.ListingSettings },
  evaluation: () => ({ measures: measures.LISTING_MEASURES }),
  scripting: () => ({
    priceComps: (...given: Parameters<typeof pricing.priceComps>) => pricing.priceComps(...given),
  }),
};
