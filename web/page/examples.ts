import catalogue from '../course/generated/catalogue.json';
import type { Language } from '../i18n/index.ts';

type Title = Record<Language, string>;

export interface Example {
  /** Its lesson's, which is also the file's name without its extension. */
  id: string;
  topic: Title;
  title: Title;
  source: string;
  /** The Chinese for each comment in its model, its task's model and its solution. */
  comments: Record<string, string | undefined>;
}

export const TOPICS: { title: Title; examples: Example[] }[] = catalogue.map(({ title: topic, examples }) => ({
  title: topic,
  examples: examples.map((example) => ({ ...example, topic })),
}));

export const EXAMPLES: Example[] = TOPICS.flatMap(({ examples }) => examples);

export const exampleNamed = (id: unknown): Example | undefined => EXAMPLES.find((example) => example.id === id);

export const FIRST_EXAMPLE = exampleNamed('lost-update') ?? EXAMPLES[0];

/** One of an example's texts, with its comments in this language. */
export function commented(text: string, { comments }: Example, language: Language): string {
  if (language === 'en') return text;
  return text.replace(
    /(?<=(?:#|\/\/) ).+/g,
    (comment) => (Object.hasOwn(comments, comment) && comments[comment]) || comment,
  );
}
