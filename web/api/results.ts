/** The engine's answers in the public types. */
import { publicPlace } from '../engine/lines.ts';
import type { Finding, System, Unsupported, Variable } from '../engine/types.ts';
import { withAdvice } from '../i18n/advice.ts';
import type { CheckResult, Cut, OptionsInForce, Values } from './types.ts';

export const values = (variables: Variable[]): Values =>
  Object.fromEntries(variables.map(({ name, text }) => [name, text]));

export function publicFinding({
  kind,
  line,
  file,
  message,
  trace,
  loopStart,
  inputs,
}: Finding): CheckResult['findings'][number] {
  return {
    kind,
    ...publicPlace({ line, file }),
    message,
    trace,
    ...(loopStart === undefined ? {} : { loopStart }),
    ...(inputs.length > 0 && { inputs: values(inputs) }),
  };
}

export function publicUnsupported({ message, trace, ...at }: Unsupported): CheckResult['unsupported'][number] {
  return { ...publicPlace(at), message: withAdvice(message, 'en'), trace };
}

export function optionsInForce(system: System): OptionsInForce {
  const { preempt, memory, fairness, crashes, spurious, racy, inputs, shrink, stdout } = system;
  return {
    preempt,
    memory,
    fairness,
    crashes,
    spurious,
    racy,
    inputs,
    ...(shrink && { shrink }),
    ...(stdout && { stdout }),
  };
}

export const publicCut = ({ from, to, what, ...at }: Cut): Cut => ({ ...publicPlace(at), from, to, what });
