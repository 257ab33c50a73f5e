"""The metrics, each written as its definition. `metricbook` exports them all."""
