/** embed.js: the iframe form in a sandbox, where the site's own script cannot load. */
import { showFramed } from './framed.ts';

showFramed();
