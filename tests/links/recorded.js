import { readFileSync } from 'node:fs';

/**
 * Links as release 68176d7 wrote them, one to a line. Never change one: somebody's lecture notes hold its like.
 * `opens` is the `visibleState` at the link's position, and `ends` that at the end of its trace, if that is elsewhere.
 */
export const recordedLinks = readFileSync(new URL('68176d7.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
