"""gensim's LDA on the split in a JSON file. Prints its CPU time, completion perplexity and top words."""
import json
import random
import sys
import time

import numpy
from gensim.models import LdaModel

with open(sys.argv[1], encoding="utf-8") as file:
    task = json.load(file)
# Online LDA favours what it read last, and files come sorted by country.
random.Random(1).shuffle(task["training"])
start = time.process_time()
model = LdaModel(task["training"], task["topics"], dict(enumerate(task["words"])), passes=10, random_state=1)
seconds = time.process_time() - start
beta = model.get_topics()
theta, _ = model.inference(task["shown"])
theta /= theta.sum(axis=1, keepdims=True)
scored = [(row, word, count) for row, document in enumerate(task["scored"]) for word, count in document]
rows, words, counts = numpy.array(scored).T
logs = numpy.log((theta[rows] * beta.T[words]).sum(axis=1, dtype=float))
lists = [[task["words"][word] for word in numpy.argsort(-topic)[:25]] for topic in beta]
print(json.dumps({"seconds": seconds, "perplexity": numpy.exp(-(counts @ logs) / counts.sum()), "lists": lists}))
