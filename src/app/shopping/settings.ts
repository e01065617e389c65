import {
  SHOPPING_SECTION,
  type ShoppingSettings,
  shoppingSettingsSchema,
} from '../../workflows/shopping/settings';
import { type SettingsSection, settingsSection } from '../settings';

export const shoppingSettings: SettingsSection<ShoppingSettings> = settingsSection(
  SHOPPING_SECTION,
  shoppingSettingsSchema,
);
