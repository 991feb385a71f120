import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayOf } from '../../../src/domain/day.ts';
import { Dictionary } from '../../../src/methods/text/dictionary.ts';
import { corpusOfTexts, tokenise, wordSpans } from '../../../src/methods/text/index.ts';
import { Repeats, signaturesOf } from '../../../src/methods/text/repeats.ts';
import { languageOf } from '../../../src/methods/text/stop-words.ts';

test.each([
  ['COVID-19: a vac\u00adcine', ['covid', 'vaccine']],
  ["L’hôpital d'E\u0301vry", ['hôpital', 'évry']],
  ['¿Cuántos NIÑOS?', ['cuántos', 'niños']],
  ['إِصَابَة مستشـــفى', ['اصابة', 'مستشفي']],
])('tokenises %s', (text, words) => expect(tokenise(text)).toEqual(words));

test('spans point at their words', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
    expect(wordSpans(text).flatMap(({ start, end }) => tokenise(text.slice(start, end)))).toEqual(
      tokenise(text),
    );
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['en', 'The ministry said that there were more cases in the north than it had thought.'],
  ['fr', 'Le ministère a dit que les cas sont plus nombreux dans le nord et qu’il faut agir.'],
  ['es', 'El ministerio dijo que hay más casos en el norte y que los hospitales están llenos.'],
  ['ar', 'قالت الوزارة إن عدد الحالات في الشمال أكثر من الذي كان قبل ذلك'],
])('finds the language %s', (language, text) => expect(languageOf([text])).toBe(language));

test('a corpus drops rare, common and stop words, and later documents', () => {
  const texts = ['virus cases cases said', 'virus cases said', 'virus school', 'virus school rare'];
  const documents = texts.map((text, index) => ({ text, day: dayOf(2020, 3, 6 + index) }));
  const corpus = corpusOfTexts(documents);
  expect(corpus.words).toEqual(['cases', 'school']);
  expect([[...corpus.wordIds], [...corpus.counts]]).toEqual([
    [0, 0, 1, 1],
    [2, 1, 1, 1],
  ]);
  expect([...corpus.weeks]).toEqual([7, 7, 14, 14].map((date) => dayOf(2020, 3, date)));
  expect(corpusOfTexts(documents, { until: dayOf(2020, 3, 8) }).words).toEqual(['cases']);
});

test('near-duplicates link to their first, and form no chain', () => {
  const texts = Array.from({ length: 3000 }, (_, step) =>
    Array.from({ length: 200 }, (_, at) => 5 * step + at).join(' '),
  );
  const originals = new Repeats().add(0, signaturesOf(new Dictionary().encode([...texts, texts[0]])));
  expect([originals[1], originals[3000]]).toEqual([0, 0]);
  expect(Math.max(...texts.map((_, id) => id - originals[id]))).toBeLessThan(20);
});

/** Sixty texts, of which every third is about measles. */
const wordsAmong = (textOf: (index: number, subject: string) => string) =>
  corpusOfTexts(
    Array.from({ length: 60 }, (_, index) => ({
      text: textOf(index, index % 3 === 0 ? 'measles' : 'cholera'),
    })),
  ).words;

test('a mixed collection loses the stop words of each of its languages, and of no other', () => {
  const words = wordsAmong((index, subject) =>
    index < 10
      ? `Nous avons ${index} ${subject} dans les villes, mais elle ${index} est avec eux pour cette fois`
      : `There are ${index} with ${subject} in the ${index % 2 ? 'sistema' : 'camp'}, and they have been there ${index} as it was`,
  );
  expect(words).toEqual(['camp', 'cholera', 'measles', 'sistema', 'villes']);
});

test('the words of a recurring footer are left out, unless the articles use them more', () => {
  const footer =
    'Subscribe to our newsletter for measles alerts, and accept the cookies of the publisher and its partners.';
  const words = wordsAmong((index, subject) => `${subject} ${index} ${index % 6 === 0 ? footer : ''}`);
  expect(words).toEqual(['cholera', 'measles']);
});
