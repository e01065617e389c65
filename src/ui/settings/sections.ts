import type { ComponentType } from 'preact';
import { BrandSettings } from '../brand/brand-settings';
import { RefreshSettings } from '../fields/refresh-settings';
import { ListingSettings } from '../listing/listing-settings';
import { ShoppingSettings } from '../shopping/shopping-settings';
import { SourceSettings } from '../source-policy/policy-editor';
import { ModelSettings } from './models';
import { PriceSettings } from './prices';
import { ResearchSettings } from './research';

interface SettingsPage {
  /** The argument of the `settings` command that opens it. */
  readonly id: string;
  readonly title: string;
  readonly Content: ComponentType;
}

/** The essentials come first. A workflow with settings of its own adds a line. */
export const SETTINGS_SECTIONS: readonly SettingsPage[] = [
  { id: 'research', title: 'Research', Content: ResearchSettings },
  { id: 'models', title: 'Models', Content: ModelSettings },
  { id: 'prices', title: 'Prices', Content: PriceSettings },
  { id: 'refresh', title: 'Refresh', Content: RefreshSettings },
  { id: 'sources', title: 'Sources', Content: SourceSettings },
  { id: 'brand', title: 'Brand research', Content: BrandSettings },
  { id: 'shopping', title: 'Shopping', Content: ShoppingSettings },
  { id: 'listings', title: 'Listings', Content: ListingSettings },
];
