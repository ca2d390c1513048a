/** The engine's answers in the public types. */
import type { Finding, System, Unsupported, Variable } from '../engine/types.ts';
import { withAdvice } from '../i18n/advice.ts';
import type { CheckResult, Cut, OptionsInForce, Values } from './types.ts';

export const values = (variables: Variable[]): Values =>
  Object.fromEntries(variables.map(({ name, text }) => [name, text]));

export function publicFinding({
  kind,
  line,
  message,
  trace,
  loopStart,
  inputs,
}: Finding): CheckResult['findings'][number] {
  return {
    kind,
    line,
    message,
    trace,
    ...(loopStart === undefined ? {} : { loopStart }),
    ...(inputs.length > 0 && { inputs: values(inputs) }),
  };
}

export function publicUnsupported({ line, message, trace }: Unsupported): CheckResult['unsupported'][number] {
  return { line, message: withAdvice(message, 'en'), trace };
}

export function optionsInForce({ preempt, tso, crashes, spurious, racy, inputs, shrink }: System): OptionsInForce {
  return { preempt, memory: tso ? 'tso' : 'sc', crashes, spurious, racy, inputs, ...(shrink && { shrink }) };
}

export const publicCut = ({ line, from, to, what }: Cut): Cut => ({ line, from, to, what });
