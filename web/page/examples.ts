import catalogue from '../../examples/index.json';
import type { Language } from '../i18n/index.ts';

type Title = Record<Language, string>;

export interface Example {
  /** The file's name without `.py`. */
  id: string;
  topic: Title;
  title: Title;
  source: string;
}

const sources = import.meta.glob<string>('../../examples/*.py', { query: '?raw', import: 'default', eager: true });

export const TOPICS: { title: Title; examples: Example[] }[] = catalogue.map(({ title: topic, examples }) => ({
  title: topic,
  examples: examples.map(({ id, title }) => ({ id, topic, title, source: sources[`../../examples/${id}.py`] })),
}));

export const exampleNamed = (id: unknown): Example | undefined =>
  TOPICS.flatMap(({ examples }) => examples).find((example) => example.id === id);

export const FIRST_EXAMPLE = exampleNamed('lost-update') as Example;
