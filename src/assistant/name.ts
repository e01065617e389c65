export const ASSISTANT_NAME = 'Treebeard';
