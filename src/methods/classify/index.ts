export {
  classWeights,
  fitTopicClassifier,
  predictFromTopics,
  type TopicClassifier,
} from './topic-classifier.ts';
export { fitTextClassifier, predictFromText, type Texts } from './text-classifier.ts';
