import type { ClassifierName } from '../../domain/classify.ts';
import type { Progress } from '../../domain/job.ts';
import type { Random } from '../numerics/random.ts';
import { fitFeedForward, fitLinear, predictFromBag, type BagOfWordsModel } from './bag-of-words.ts';
import { fitTextClassifier, predictFromText, type TextModel, type Texts } from './text-classifier.ts';
import {
  fitTopicClassifier,
  predictFromTopics,
  type TopicClassifier,
  type TopicEmbeddings,
} from './topic-classifier.ts';

export type Classifier = { text: TextModel } | { topics: TopicClassifier } | { bag: BagOfWordsModel };

export interface Examples extends Texts {
  embeddings?: TopicEmbeddings;
  /** [document][label] */
  marks: Uint8Array;
  labels: string[];
}

export function fitClassifier(
  name: ClassifierName,
  examples: Examples,
  random: Random,
  report?: Progress,
): Classifier {
  const { marks, labels, mixtures, embeddings } = examples;
  if (name === 'default') return { text: fitTextClassifier(examples, marks, labels.length, random, report) };
  if (name === 'topics')
    return {
      topics: fitTopicClassifier({ mixtures: mixtures!, embeddings: embeddings! }, marks, labels.length),
    };
  return {
    bag: (name === 'bow-linear' ? fitLinear : fitFeedForward)(examples, marks, labels.length, random),
  };
}

/** [document][label] */
export function predictLabels(classifier: Classifier, documents: Texts): Float32Array {
  if ('text' in classifier) return predictFromText(classifier.text, documents);
  if ('bag' in classifier) return predictFromBag(classifier.bag, documents);
  return predictFromTopics(classifier.topics, documents.mixtures!);
}
