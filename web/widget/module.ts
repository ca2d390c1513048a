/** `tessera-playground/widget`, for a bundler. The build points these imports at the scripts in dist/site/. */
import { defineWidget } from './element.ts';
import { handover } from './handover.ts';

handover.__tesseraLoadC = () => import('./c.ts');
defineWidget(() => import('./app.ts'));
