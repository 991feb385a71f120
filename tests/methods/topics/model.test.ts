import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { NONE } from '../../../src/domain/corpus.ts';
import { randomNormal, seededRandom } from '../../../src/methods/numerics/random.ts';
import { documentGradients, eachWordGradient, guessMixtures } from '../../../src/methods/topics/encoder.ts';
import { checkModel, inferTopics, topicWords, Trainer } from '../../../src/methods/topics/index.ts';
import { complete, followWalk } from '../../../src/methods/topics/infer.ts';
import { createNetwork, encoderSizes, loadBatch } from '../../../src/methods/topics/network.ts';
import { learningRate } from '../../../src/methods/topics/schedule.ts';
import { tensorsOf } from '../../../src/methods/topics/weights.ts';
import { computeBeta, wordGradients } from '../../../src/methods/topics/words.ts';
import { loadTensorflow } from '../../../src/workers/tensorflow.ts';

/** Simulated: topic k owns words 10k to 10k + 9. Over 8 weeks, topic 0 rises in place 0 and falls in place 1. */
function simulate(documents) {
  const random = seededRandom(1);
  const documentIds = new Int32Array(documents).map((_, index) => index);
  const week = (id) => Math.floor((8 * id) / documents);
  const wordIds = Int32Array.from(
    [...documentIds].flatMap((id) => {
      const topic = random() < (id % 2 ? 7 - week(id) : week(id)) / 8 ? 0 : 1 + Math.floor(2 * random());
      const first = Math.floor(10 * random());
      return [0, 1, 2, 3, 4, 5].map((step) => 10 * topic + ((first + step) % 10));
    }),
  );
  return {
    words: Array.from({ length: 30 }, (_, word) => `${word}`),
    documentIds,
    originalIds: documentIds,
    wordIds,
    offsets: new Int32Array(documents + 1).map((_, index) => 6 * index),
    counts: Uint8Array.from(wordIds, () => 1 + 4 * random()),
    placeIds: documentIds.map((id) => id % 2),
    weeks: documentIds.map((id) => 2 + 7 * week(id)),
    placeNames: new Map(),
  };
}
const settings = { topics: 3, preset: 'default', seed: 1 };
function finish(trainer) {
  while (!trainer.finished) trainer.step();
  return trainer.model();
}
const expectClose = (actual, expected) =>
  expected.forEach((value, at) => expect(actual[at]).toBeCloseTo(value, 3));

describe.each([undefined, 'wasm'])('the ELBO, with back end %s forced', (backend) => {
  beforeAll(() => loadTensorflow(backend), 60_000);

  it('and its sparse gradients equal a dense version', () => {
    const [corpus, rows, topics] = [simulate(8), 8, 16];
    const network = createNetwork(
      { words: 30, topics, context: 16, hidden: 16, memory: 4, layers: 1 },
      corpus,
    );
    const random = seededRandom(2);
    for (const name of ['topical', 'context', 'alpha', 'wordLayer', 'encoder'])
      network[name].set(network[name].map(() => 0.6 * (random() - 0.5)));
    network.alphaLogVariance.fill(-3);
    const eta = new Float32Array(rows * topics).map(random);
    const draws = seededRandom(3);
    computeBeta(network, draws);
    loadBatch(network, corpus, corpus.documentIds);
    const guess = guessMixtures(network, eta);
    const terms = documentGradients(network, eta, guess, draws);
    const wordLayerGradient = new Float32Array(30 * 16);
    eachWordGradient(network, (word) => wordLayerGradient.set(network.wordGradient, 16 * word));
    const elbo = terms.logLikelihood - terms.divergence - wordGradients(network, rows, rows);

    const again = seededRandom(3);
    const table = (values) => tf.tensor2d(values.slice(), [values.length / 16, 16]);
    const noise = (length) => table(new Float32Array(16 * length).map(() => randomNormal(again)));
    const [alphaNoise, kept, thetaNoise] = [
      noise(32),
      table(new Float32Array(16 * rows).map(() => (again() >= 0.1) / 0.9)),
      noise(rows),
    ];
    const dense = new Float32Array(rows * 30);
    corpus.wordIds.forEach(
      (word, entry) => (dense[Math.floor(entry / 6) * 30 + word] = corpus.counts[entry]),
    );
    const counts = tf.tensor2d(dense, [rows, 30]);
    const lengths = counts.sum(1, true);
    const affine = (inputs, weights) => tf.concat([...inputs, tf.ones([rows, 1])], 1).matMul(weights);
    const kl = (offset, log) => log.exp().add(offset.square()).sub(log).sub(1).sum().div(2);
    const { value, grads } = tf.valueAndGrads((alpha, alphaLog, topical, wordLayer, first, second, heads) => {
      const beta = tf
        .concat([topical, table(network.context)], 1)
        .matMul(alpha.add(alphaLog.div(2).exp().mul(alphaNoise)))
        .transpose()
        .softmax();
      const lower = counts
        .div(lengths)
        .matMul(wordLayer)
        .add(affine([table(eta), table(guess.mean), lengths.add(1).log()], first))
        .relu();
      const [shift, spread] = affine([affine([lower], second).relu().mul(kept)], heads).split(2, 1);
      const [mean, log] = [shift.add(table(guess.mean)), spread.add(table(guess.logVariance))];
      const likelihood = mean
        .add(log.div(2).exp().mul(thetaNoise))
        .softmax()
        .matMul(beta)
        .log()
        .mul(counts)
        .sum();
      return kl(mean.sub(table(eta)), log)
        .add(kl(alpha, alphaLog))
        .sub(likelihood)
        .div(rows);
    })([
      ...[network.alpha, network.alphaLogVariance, network.topical, network.wordLayer].map(table),
      ...tensorsOf(network.encoder, encoderSizes(network.shape)),
    ]);

    expect(-elbo / rows).toBeCloseTo(value.dataSync()[0], 2);
    [
      network.alphaGradient,
      network.alphaLogVarianceGradient,
      network.topicalGradient,
      wordLayerGradient,
    ].forEach((sparse, index) => expectClose(sparse, grads[index].dataSync()));
    expectClose(
      network.encoderGradient,
      grads.slice(4).flatMap((gradient) => [...gradient.dataSync()]),
    );
  });

  it("has the LSTM's gradient of finite differences", () => {
    const corpus = simulate(16);
    corpus.weeks = corpus.weeks.map((week) => Math.min(week, 23));
    const network = createNetwork(
      { words: 30, topics: 3, context: 16, hidden: 16, memory: 4, layers: 2 },
      corpus,
    );
    const random = seededRandom(4);
    network.lstm.set(network.lstm.map(() => random() - 0.5));
    const walk = complete(followWalk(network, corpus, corpus.documentIds));
    const divergence = () => walk.gradients(Int32Array.of(0, 1), 1, seededRandom(5));
    divergence();
    const gradient = network.lstmGradient.slice();
    const length = Math.hypot(...gradient);
    const moved = (step) => (
      network.lstm.set(network.lstm.map((value, at) => value + (step * gradient[at]) / length)),
      divergence()
    );
    expect((moved(0.01) - moved(-0.02)) / 0.02 / length).toBeCloseTo(1, 1);
  });
});

describe('training', { timeout: 60_000 }, () => {
  beforeAll(() => loadTensorflow(), 60_000);

  it('recovers known topics and trends, from no later week', () => {
    const corpus = simulate(1200);
    const model = checkModel(finish(new Trainer(corpus, settings)));
    const owners = topicWords(model).map(({ probable }) =>
      [...new Set(probable.slice(0, 10).map(({ word }) => Math.floor(word / 10)))].join(),
    );
    expect(owners.toSorted()).toEqual(['0', '1', '2']);
    const { courses, mixtures } = inferTopics(model, corpus);
    const share = (place, week) => courses.shares[(8 * place + week) * 3 + owners.indexOf('0')];
    expect(share(0, 7)).toBeGreaterThan(share(0, 0) + 0.3);
    expect(share(1, 7)).toBeLessThan(share(1, 0) - 0.3);
    const changed = {
      ...corpus,
      wordIds: corpus.wordIds.map((word, entry) => (entry < 3600 ? word : 29 - word)),
    };
    expectClose(inferTopics(model, changed).mixtures, mixtures.subarray(0, 1800));
    expect(() => checkModel({ ...model, arrays: { ...model.arrays, alpha: new Float32Array(1) } })).toThrow(
      /damaged/,
    );
  });

  it('resumes as if it had never stopped, with given embeddings and missing dates and places', () => {
    const corpus = simulate(60);
    corpus.weeks.fill(NONE, 0, 10);
    corpus.placeIds.fill(NONE, 5, 20);
    const embeddings = {
      dimensions: 5,
      vectors: new Float32Array(150).map(seededRandom(1)),
      found: new Uint8Array(30).fill(1, 3),
    };
    const trainer = new Trainer(corpus, settings, { embeddings });
    const checkpoints = [trainer.checkpoint()];
    while (trainer.history.length < 2) trainer.step();
    checkpoints.push(trainer.checkpoint());
    const model = finish(trainer);
    for (const checkpoint of checkpoints)
      expect(finish(new Trainer(corpus, settings, { checkpoint }))).toEqual(model);
    expect(new Trainer(corpus, { ...settings, seed: 2 }).model().arrays.lstm).not.toEqual(
      new Trainer(corpus, settings).model().arrays.lstm,
    );
    expect(inferTopics(model, corpus).mixtures.every((share) => share > 0)).toBe(true);
  });

  it('refuses too little text', () =>
    expect(() => new Trainer(simulate(12), { ...settings, topics: 25 })).toThrow(/at most 6 topics/));

  it('quarters the rate when perplexity stalls', () =>
    expect(
      learningRate(
        [9, 8, 8, 9, 7, 8].map((perplexity) => ({ perplexity })),
        { rate: 1, patience: 2 },
      ),
    ).toBe(0.25));
});
