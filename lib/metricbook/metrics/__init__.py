"""The metrics, each written as its definition. `metricbook` exports them all.

classification, accuracy, averages   metrics of decisions, from the matrices in `counts`
curves, losses, regression           metrics of scores, of probabilities and of numbers
ranking                              metrics of the lists in `ranked_list`
proportions, resampling              intervals and tests: how far to trust a score
declaration                          the facts that stand above each metric
inputs, columns, short, long         checking the arguments, and holding a column of them
"""
