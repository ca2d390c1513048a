/** A snapshot as a URL's fragment: `v1=` and packed JSON. Version 1 links must open for ever: add optional fields only. */
import * as v from 'valibot';
import type { Options } from '../state/options.ts';
import { type Snapshot, VIEWS } from '../state/snapshot.ts';
import { TASK_KINDS } from '../tasks/task.ts';
import { pack, TooLarge, unpack } from './packing.ts';

/** Of the unpacked JSON. */
export const MAX_LINK_MB = 4;
const MAX_LINK_BYTES = MAX_LINK_MB << 20;

const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** A setting that this version cannot use is left out, and the model still opens. */
const setting = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
const limit = setting(v.pipe(v.number(), v.finite(), v.gtValue(0)));
const system = v.optional(v.pipe(v.union([v.string(), v.boolean(), v.number()]), v.transform(String)));

const OPTIONS = {
  maxStates: limit,
  maxSeconds: limit,
  memoryMb: limit,
  seed: setting(whole),
  preempt: system,
  memory: system,
  fairness: system,
  crashes: system,
  stdout: system,
  spurious: system,
  racy: system,
  inputs: system,
  shrink: system,
  stdin: v.optional(v.string()),
  args: v.optional(v.array(v.string())),
  files: v.optional(v.record(v.string(), v.string())),
  submission: v.optional(v.string()),
  reduce: setting(v.picklist(['on', 'off'])),
} satisfies Record<keyof Options, v.GenericSchema>;

/** An unknown key is ignored, so anything that changes a model's behaviour belongs in `options`. */
const MODEL = {
  source: v.string(),
  defines: v.optional(v.record(v.string(), v.string())),
  options: v.optional(v.looseObject(OPTIONS), {}),
  view: setting(v.picklist(VIEWS)),
  trace: v.optional(v.array(v.union([v.string(), whole]))),
  position: v.optional(whole),
  stop: v.optional(whole),
  loopStart: v.optional(whole),
};
const text = v.optional(v.string());
const Task = v.object({
  kind: v.picklist(TASK_KINDS),
  start: v.object(MODEL),
  edit: v.optional(v.array(v.string()), []),
  expect: text,
  goal: text,
  hint: text,
  solution: text,
  code: text,
});
const Version1 = v.object({
  ...MODEL,
  task: setting(Task),
  /** The trace has every switch point: the opposite of a snapshot's `coarse`. */
  fine: v.optional(v.boolean()),
});

export class LinkError extends Error {
  readonly reason: 'damaged' | 'large' | 'newer';

  constructor(reason: LinkError['reason']) {
    super(`Unusable link: ${reason}`);
    this.reason = reason;
  }
}

/** Whether a fragment is meant as a link, damaged or not. */
export function isLink(fragment: string): boolean {
  return /^#?v\d+(=|%3D|$)/.test(fragment);
}

/** The fragment, without `#`. */
export async function encodeLink(snapshot: Snapshot): Promise<string> {
  const fine = snapshot.trace?.length && !snapshot.coarse ? true : undefined;
  const json = new Blob([JSON.stringify(v.parse(Version1, { ...snapshot, fine }))]);
  if (json.size > MAX_LINK_BYTES) throw new LinkError('large');
  return `v1=${await pack(json)}`;
}

export async function decodeLink(fragment: string): Promise<Snapshot> {
  try {
    // In a chat or a mail, the punctuation after a link often ends up in it.
    const [, version, payload] = /^#?v(\d+)=([\w\s+/=-]*)/.exec(decodeURIComponent(fragment)) ?? [];
    if (Number(version) > 1) throw new LinkError('newer');
    const json = await unpack(payload, MAX_LINK_BYTES);
    const { fine, ...snapshot } = v.parse(Version1, JSON.parse(await json.text()));
    // Checked without an option that its author set, a faulty model could pass.
    if (Object.keys(snapshot.options).some((name) => !Object.hasOwn(OPTIONS, name))) throw new LinkError('newer');
    return snapshot.trace?.length && !fine ? { ...snapshot, coarse: true } : snapshot;
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(error instanceof TooLarge ? 'large' : 'damaged');
  }
}
