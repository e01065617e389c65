import { settingsSection } from '../../../app/settings';
import { SHOPPING_SECTION, shoppingSettingsSchema } from '../settings';

export const shoppingSettings = settingsSection(SHOPPING_SECTION, shoppingSettingsSchema);
