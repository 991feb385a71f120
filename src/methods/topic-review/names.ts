import type { TopicWords } from '../../domain/topics.ts';

const NAME_WORDS = 3;
const STEM_LETTERS = 5;

/** As in "school" and "schools", or "vaccine" and "vaccination". */
function alike(one: string, other: string): boolean {
  const letters = Math.min(STEM_LETTERS, one.length, other.length);
  return letters > 3 && one.slice(0, letters) === other.slice(0, letters);
}

/** Its leading words, each form of a word once, as in "Schools, pupils, exams". */
export function suggestName({ distinctive }: Pick<TopicWords, 'distinctive'>): string {
  const chosen: string[] = [];
  for (const { word } of distinctive) {
    if (chosen.length < NAME_WORDS && !chosen.some((other) => alike(word, other))) chosen.push(word);
  }
  return chosen.join(', ').replace(/^./u, (letter) => letter.toUpperCase());
}
