import { SHOWN_WORDS, type TopicWords, type WeightedWord } from '../../domain/topics.ts';
import type { Network } from './network.ts';

/** λ of a word's relevance, β^λ (β / frequency)^(1 − λ). */
const RELEVANCE = 0.4;

function heaviest(words: string[], weightOf: (word: number) => number): WeightedWord[] {
  const best: WeightedWord[] = [];
  for (let word = 0; word < words.length; word++) {
    const weight = weightOf(word);
    if (best.length === SHOWN_WORDS && weight <= best[SHOWN_WORDS - 1].weight) continue;
    best.splice(best.findLastIndex((other) => other.weight >= weight) + 1, 0, { word: words[word], weight });
    best.length = Math.min(best.length, SHOWN_WORDS);
  }
  return best;
}

export function wordsOfBeta({ beta, frequencies, width, shape }: Network, words: string[]): TopicWords[] {
  const lifts = frequencies.map((frequency) => frequency ** (RELEVANCE - 1));
  return Array.from({ length: shape.topics }, (_, topic) => ({
    id: topic + 1,
    distinctive: heaviest(words, (word) => beta[word * width + topic] * lifts[word]),
    probable: heaviest(words, (word) => beta[word * width + topic]),
  }));
}
