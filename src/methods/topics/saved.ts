import { z } from 'zod';
import type { Corpus } from '../../domain/corpus.ts';
import { Refusal } from '../../domain/refusal.ts';
import { FEWEST_TOPICS, MOST_TOPICS, WIDEST_CONTEXT } from '../../domain/topic-views.ts';
import { TOPIC_PRESETS, type SavedModel, type TopicWords } from '../../domain/topics.ts';
import { padded } from './algebra.ts';
import { createNetwork, modelLengths, type Network } from './network.ts';
import { shapeOf } from './presets.ts';
import { wordsOfBeta } from './top-words.ts';
import { computeBeta } from './words.ts';

const headerSchema = z.object({
  format: z.literal(1),
  // z.array would describe every fault, and a file can hold millions.
  words: z.custom<string[]>(
    (words) =>
      Array.isArray(words) &&
      words.length > 1 &&
      words.every((word) => typeof word === 'string' && word !== ''),
  ),
  topics: z.int().min(FEWEST_TOPICS).max(MOST_TOPICS),
  preset: z.enum(TOPIC_PRESETS),
  context: z.int().min(1).max(WIDEST_CONTEXT),
});
export type ModelHeader = z.infer<typeof headerSchema>;

const headerOf = (model: SavedModel) => model.header as ModelHeader;
const shapeOfHeader = (header: ModelHeader) => shapeOf(header.words.length, header, header.context);

/** Returns a model from outside, such as another office's file, if it is whole. */
export function checkModel(value: unknown): SavedModel {
  const model = z
    .object({ header: headerSchema, arrays: z.record(z.string(), z.instanceof(Float32Array)) })
    .safeParse(value).data;
  const whole =
    model &&
    new Set(model.header.words).size === model.header.words.length &&
    Object.entries(modelLengths(shapeOfHeader(model.header))).every(
      ([name, length]) =>
        model.arrays[name]?.length === length && model.arrays[name].every((weight) => Math.abs(weight) < 1e4),
    ) &&
    model.arrays.frequencies.every((frequency) => frequency > 0);
  if (!whole)
    throw new Refusal(
      'This topic model is damaged, or comes from a newer EpiDesk. Update EpiDesk, or ask for the model to be exported again.',
    );
  return model;
}

/** The network's own arrays of these names. */
export const arraysOf = <Name extends string>(
  network: Record<NoInfer<Name>, Float32Array>,
  lengths: Record<Name, number>,
) =>
  Object.fromEntries(
    (Object.keys(lengths) as Name[]).map((name): [string, Float32Array] => [name, network[name]]),
  );

export function openModel(model: SavedModel, corpus?: Corpus): Network {
  const header = headerOf(model);
  if (corpus && !sameWords(corpus.words, header.words))
    throw new Error("The corpus was not loaded with the model's words.");
  const network = createNetwork(shapeOfHeader(header), corpus);
  for (const [name, array] of Object.entries(arraysOf(network, modelLengths(network.shape))))
    array.set(model.arrays[name]);
  computeBeta(network);
  return network;
}

export const sameWords = (left: string[], right: string[]) =>
  left.length === right.length && left.every((word, index) => word === right[index]);

export const modelWords = (model: SavedModel): string[] => headerOf(model).words;

export const topicWords = (model: SavedModel): TopicWords[] =>
  wordsOfBeta(openModel(model), modelWords(model));

/** The mean of α, as [topic][dimension]. */
export function topicEmbeddings(model: SavedModel): { dimensions: number; values: Float32Array } {
  const { topics, context } = headerOf(model);
  const [dimensions, width] = [topics + context, padded(topics)];
  const values = new Float32Array(topics * dimensions).map((_, at) => {
    const dimension = at % dimensions;
    return model.arrays.alpha[
      (dimension < topics ? dimension : dimension - topics + width) * width + Math.floor(at / dimensions)
    ];
  });
  return { dimensions, values };
}
