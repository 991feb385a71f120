import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { dayOf, formatDay } from '../src/domain/day.ts';
import { seededRandom } from '../src/methods/numerics/random.ts';
import { SUBJECTS } from '../src/methods/simulation/news-subjects.ts';
import { simulateNews } from '../src/methods/simulation/news.ts';

// The shape of the EpiTopics corpus: 42 countries, 38 weeks, about 109,000 words, 200 distinct words a document.
const COUNTRIES =
  `AT AU BD BE BR CA CH CN DE DK EG ES FI FR GB GH GR ID IE IL IN IT JP KE KR MX MY NG NL NO NZ PH PK PL PT
  RU SE SG TH TR US ZA`.split(/\s+/);
const WEEKS = Array.from({ length: 38 }, (_, week) => dayOf(2019, 11, 9) + 7 * week);
const MADE_UP_WORDS = 108_400;
const ADDED_TOKENS = 175;
/** Each subject has this many stories, each with its own commonest words. */
const STORIES = 3;

const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) =>
  [...'aeiou'].map((vowel) => consonant + vowel),
);

/** Three syllables and an x, which makes none of them a stop word. */
function madeUpWord(index: number): string {
  const syllable = (power: number) =>
    SYLLABLES[Math.floor(index / SYLLABLES.length ** power) % SYLLABLES.length];
  return `${syllable(0)}${syllable(1)}${syllable(2)}x`;
}

/** Readable simulated articles, each lengthened with made-up words that follow its subjects. */
function* lines(documents: number): Generator<string> {
  const random = seededRandom(1, 'large corpus');
  const vocabulary = Array.from({ length: MADE_UP_WORDS }, (_, index) => madeUpWord(index));
  // Zipf–Mandelbrot, p(rank) ∝ 1 / (rank + 5), by inverting its distribution function.
  const span = Math.log(MADE_UP_WORDS / 5 + 1);
  const rank = () => Math.floor(5 * Math.exp(span * random()) - 5);
  const spacing = Math.floor(MADE_UP_WORDS / (SUBJECTS.length * STORIES + 1));
  let batch = '';
  for (const article of simulateNews({ documents, places: COUNTRIES, weeks: WEEKS, seed: 1 })) {
    const [main, other] = article.subjects.map(
      (subject) => spacing * (1 + subject * STORIES + Math.floor(random() * STORIES)),
    );
    let text = `${article.text}\n`;
    for (let token = 0; token < ADDED_TOKENS; token++) {
      // Six tokens in ten are of the main story, two of the other, and two of no story.
      const first = token % 5 < 3 ? main : token % 5 === 3 ? other : 0;
      text += `${vocabulary[(first + rank()) % MADE_UP_WORDS]} `;
    }
    batch += `${JSON.stringify({ id: article.givenId, date: formatDay(article.day), country: article.place, text })}\n`;
    if (batch.length < 1 << 20) continue;
    yield batch;
    batch = '';
  }
  yield batch;
}

export function writeLargeCorpus(path: string, documents: number): Promise<void> {
  return pipeline(lines(documents), createGzip({ level: 1, chunkSize: 1 << 20 }), createWriteStream(path));
}
