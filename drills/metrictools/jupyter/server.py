"""JupyterLab, with our own kernel and no dead widgets."""

import os
import shlex
import sysconfig
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyterlab.labapp import LabApp

from .stills import make_still

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Kernels(KernelSpecManager):
    """`python3` is the Python that has metricbook, whatever else the user gave that name."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name != KERNEL["name"]:
            return super().get_kernel_spec(kernel_name)
        spec = get_kernel_dict([f"--ext={__package__}.kernel"])
        return KernelSpec(resource_dir=RESOURCES, **spec | {"display_name": KERNEL["display_name"]})


class Notebooks(AsyncLargeFileManager):
    """A notebook opens with a still in place of each widget. Its file changes only when saved."""

    async def get(self, *args: Any, **kwargs: Any) -> Any:
        model = await super().get(*args, **kwargs)
        if model["type"] == "notebook" and (notebook := model["content"]):
            make_still(notebook)
            if notebook.metadata.get("kernelspec", {}).get("name") == KERNEL["name"]:
                # JupyterLab would write these when the kernel starts, and count that as an edit.
                notebook.metadata.update(
                    kernelspec=KERNEL, language_info=IPythonKernel.language_info
                )
        return model


def launch(folder: Path, first: str, options: list[str]) -> None:
    """Serve `folder` until Ctrl-C, starting at the notebook `first` within it."""
    # JupyterLab's terminal must find our commands. Its default can be a login shell, which
    # resets the PATH.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if os.name != "nt":
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        options = [f"--ServerApp.terminado_settings=shell_command={shell}", *options]
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{quote(first)}",
            f"--ServerApp.kernel_spec_manager_class={__name__}.Kernels",
            f"--ServerApp.contents_manager_class={__name__}.Notebooks",
            f"--LabApp.extra_labextensions_path={Path(__file__).parent / 'extensions'}",
            "--LabApp.custom_css=True",
            f"--ServerApp.tornado_settings=static_custom_path={Path(__file__).parent / 'static'}",
            # A container often has no other user. The server stays local, behind its token.
            "--ServerApp.allow_root=True",
            "--LabApp.news_url=",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
    )
