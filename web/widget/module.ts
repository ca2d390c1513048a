/** `tessera-playground/widget`, for a bundler. The build points this import at dist/site/widget-app.js. */
import { defineWidget } from './element.ts';

defineWidget(() => import('./app.ts'));
