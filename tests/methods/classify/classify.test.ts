import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CLASSIFIERS } from '../../../src/domain/classify.ts';
import { compareProbabilities } from '../../../src/methods/classify/comparison.ts';
import { fitClassifier, predictLabels } from '../../../src/methods/classify/models.ts';
import { divideAtRandom, divideForward } from '../../../src/methods/classify/split.ts';
import {
  fitTextClassifier,
  predictFromText,
  tellingWords,
} from '../../../src/methods/classify/text-classifier.ts';
import { classWeights, fitTopicClassifier } from '../../../src/methods/classify/topic-classifier.ts';
import { fitLogistic, sigmoid } from '../../../src/methods/numerics/logistic.ts';
import { auprcScores, averagePrecision } from '../../../src/methods/numerics/precision-recall.ts';
import { seededRandom } from '../../../src/methods/numerics/random.ts';
import { mean } from '../../../src/methods/numerics/summaries.ts';

const CUES = ['schools', 'border', 'masks'];
const embeddings = { dimensions: 4, values: Float32Array.of(1, 0, 0, 1, 0, 2, 0, 1, 1, 0, 1, 0) };

/** A cue word brings its label with a chance of 0.8; without it the chance is 0.05. */
function simulate(count, seed) {
  const random = seededRandom(seed);
  const cues = Array.from({ length: count }, () => Math.floor(3 * random()));
  const filler = () => String.fromCharCode(...[0, 1].map(() => 97 + Math.floor(9 * random())));
  const truth = cues.flatMap((cue) => CUES.map((_, label) => (label === cue ? 0.8 : 0.05)));
  return {
    labels: CUES,
    embeddings,
    truth,
    texts: cues.map((cue) => [filler(), filler(), CUES[cue], filler(), filler()].join(' ')),
    mixtures: Float32Array.from(truth, (chance) => (chance > 0.5 ? 0.6 : 0.2)),
    marks: Uint8Array.from(truth, (chance) => Number(random() < chance)),
  };
}

describe('precision and recall', () => {
  test('average precision is as worked by hand, with ties taken together', () => {
    expect(averagePrecision([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])).toBeCloseTo(5 / 6);
    expect(averagePrecision([1, 0, 0, 0], [1, 1, 1, 1])).toBe(0.25);
  });

  test('labels count by their positives, and not at all without any', () => {
    const scores = auprcScores([1, 0, 0, 1, 1, 0], [0.9, 0.9, 0.5, 0.8, 0.1, 0.5], 3);
    expect(scores).toEqual({ weighted: 2.5 / 3, macro: 0.75, byLabel: [1, 0.5, null] });
  });

  test('a comparison gives the spread over seeds, and scores by place', () => {
    const { models, places } = compareProbabilities(
      { labels: ['a'], marks: Uint8Array.of(1, 0), places: ['Chad', 'Mali'] },
      [
        {
          name: 'unsteady',
          title: '',
          runs: [
            [1, 0],
            [0, 1],
          ],
        },
        { name: 'right', title: '', runs: [[1, 0]] },
      ],
    );
    expect(models.map(({ weightedAuprc }) => weightedAuprc)).toEqual([1, 0.75]);
    expect(models[1].weightedSpread).toBeCloseTo(Math.SQRT2 / 4);
    expect([places[0].name, models[0].byPlace]).toEqual(['Chad', [1, null]]);
  });
});

test('logistic regression finds the weighted odds of two groups, less the offset', () => {
  const options = { penalty: 1e-6, weights: [100, 300, 300, 100], offsets: [1, 1, 1, 1] };
  const fit = fitLogistic({ width: 1, values: Float64Array.of(0, 0, 1, 1) }, [1, 0, 1, 0], options);
  expect(fit.intercept).toBeCloseTo(-Math.log(3) - 1, 3);
  expect(fit.coefficients[0]).toBeCloseTo(2 * Math.log(3), 3);
});

describe('the paper’s classifier', () => {
  test('weighs classes by equation 11', () => {
    expect(classWeights([1, 1, 1, 0, 1, 0], 2)).toEqual([0.25, 0.75]);
  });

  test('ends where the gradient of equation 10 vanishes', () => {
    const { mixtures, marks, texts } = simulate(200, 1);
    const { omega, bias } = fitTopicClassifier({ mixtures, embeddings }, marks, 3, { penalty: 0.1 });
    const gradient = omega[0].map((weight) => 0.2 * weight);
    const [weight] = classWeights(marks, 3);
    texts.forEach((_, row) => {
      const input = gradient.map((_, at) =>
        CUES.reduce(
          (total, _, topic) => total + mixtures[3 * row + topic] * embeddings.values[4 * topic + at],
          0,
        ),
      );
      const error =
        sigmoid(input.reduce((logit, value, at) => logit + value * omega[0][at], bias[0])) - marks[3 * row];
      input.forEach((value, at) => (gradient[at] += weight * error * value));
    });
    expect(Math.hypot(...gradient)).toBeLessThan(0.01);
  });
});

describe('on simulated documents', () => {
  const [train, others] = [simulate(900, 1), simulate(300, 2)];

  test.each(CLASSIFIERS)('%s comes near the true probabilities', (name) => {
    const probabilities = predictLabels(fitClassifier(name, train, seededRandom(1)), others);
    expect(mean(probabilities.map((found, at) => Math.abs(found - others.truth[at])))).toBeLessThan(0.06);
  });

  test.each([1, 2, 3, 4, 5, 6])('the default ranks by a label’s only example among 30 (seed %i)', (seed) => {
    const texts = simulate(30, seed).texts.with(0, 'ab a curfew begins');
    const marks = texts.map((_, row) => Number(row === 0));
    const model = fitTextClassifier({ texts }, marks, 1, seededRandom(seed));
    const [curfew, ...rest] = predictFromText(model, {
      texts: ['cd ef curfew gh ba', ...others.texts.slice(0, 20)],
    });
    expect(rest.filter((chance) => chance > curfew).length).toBeLessThan(3);
  });

  test('the default names the cue word, and reads empty and unknown texts', () => {
    const model = fitTextClassifier({ texts: train.texts }, train.marks, 3, seededRandom(1));
    expect(tellingWords(model, 'ab cd Border ef', 1, new Set())[1][0].word).toBe('border');
    expect(tellingWords(model, 'Border', 1, new Set(['border']))[1]).toEqual([]);
    expect(
      predictFromText(model, { texts: ['', '???', 'مدرسة'] }).every((chance) => chance > 0 && chance < 0.5),
    ).toBe(true);
  });
});

test('splits keep near-duplicates on one side, and a forward one tests only on later weeks', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(20), fc.option(fc.nat(9)))), (drawn) => {
      const documents = [[30, 0], [31, 9], ...drawn];
      const [groups, weeks] = [0, 1].map((at) => documents.map((document) => document[at]));
      const forward = divideForward(groups, weeks);
      for (const { train, test } of [forward, divideAtRandom(groups, seededRandom(1))])
        expect(
          new Set(train.map((row) => groups[row])).isDisjointFrom(new Set(test.map((row) => groups[row]))),
        ).toBe(true);
      expect(forward.train.every((row) => weeks[row] <= forward.until)).toBe(true);
      expect(forward.test.every((row) => weeks[row] > forward.until)).toBe(true);
    }),
    { seed: 1 },
  );
  expect(() => divideForward([1, 2], [7, null])).toThrow('two weeks or more');
});
