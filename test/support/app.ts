import { createApp } from '../../src/app/app';
import { Project } from '../../src/app/project/project';
import { FEATURES } from '../../src/main';
import { newId } from '../../src/tree/node';
import type { Tree } from '../../src/tree/tree';

/** The whole product without its page, with that plan open. Nothing is restored from the store. */
export function appWith(tree: Tree) {
  const app = createApp(FEATURES);
  app.project.value = new Project(newId(), tree);
  return app;
}
