"""The metrics, each written as its definition. `metricbook` exports them all.

classification, accuracy, averages   metrics of decisions, from the matrices in `counts`
curves, losses, regression           metrics of scores, of probabilities and of numbers
ranking                              metrics of the lists in `ranked_list`
bleu, overlap, answers, generation   metrics of generated text
proportions, resampling              intervals and tests: how far to trust a score
declaration                          the facts that stand above each metric

What a user passes is checked once, on the way in, and the metrics see only the result:

door, texts, ranked_list             the way in for rows, for texts and for ranked lists
columns, classes, inputs             what those check: a column, a table of classes, one value
short, long                          a checked column, in exact fractions or in NumPy
"""
