/** widget-c.js: the engine for C, which a page loads only when one of its widgets holds C. */
import { handover } from './handover.ts';

/** Set by the build. */
declare const PACKED: string;

handover.__tesseraEngineForC = PACKED;
