// A JupyterLab extension, written in the form that its build tool would give it.
(window._JUPYTERLAB ??= {}).metricbook = {
  init() {},
  get: async () => () => ({ id: "metricbook:keep-place", autoStart: true, activate: keepPlace }),
};

// Run All Cells selects the last cell and scrolls to it. While it starts, let it do neither.
function keepPlace({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = (id, args) => {
    const notebook = id === "notebook:run-all-cells" && shell.currentWidget?.content;
    if (!notebook?.scrollToItem) return execute(id, args);
    const place = notebook.activeCellIndex;
    Object.defineProperties(notebook, {
      activeCellIndex: { get: () => place, set() {}, configurable: true },
      scrollToItem: { value: () => new Promise(() => {}), configurable: true },
    });
    try {
      return execute(id, args);
    } finally {
      delete notebook.activeCellIndex;
      delete notebook.scrollToItem;
    }
  };
}
