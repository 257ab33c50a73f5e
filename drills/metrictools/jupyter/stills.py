"""A notebook as it should look while no kernel has run it."""

from typing import Any

from nbformat import from_dict

from metricbook.display import RUN_ALL

Notebook = Any  # nbformat's tree of dictionaries

WIDGET = "application/vnd.jupyter.widget-view+json"
STILL = f"*A still picture. To use the controls, {RUN_ALL}.*"


def make_still(notebook: Notebook) -> None:
    """Keep the outputs, but drop what dies with a kernel: the widgets and the execution counts."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
            cell["outputs"] = [still for output in cell["outputs"] for still in _stills(output)]


def _stills(output: Any) -> list[Any]:
    if "execution_count" in output:
        output["execution_count"] = None
    data = output.get("data", {})
    if data.pop(WIDGET, None) and "image/png" in data:
        note = {"output_type": "display_data", "data": {"text/markdown": STILL}, "metadata": {}}
        return [output, from_dict(note)]
    return [output]
