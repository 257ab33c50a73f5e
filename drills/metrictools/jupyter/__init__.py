"""How `metricbook open` sets up JupyterLab and its kernel for a learner."""
