"""Run a notebook in a fresh kernel."""

from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """Run every cell with `folder` as the working directory, and return the notebook with its new outputs."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": str(folder)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        return client.execute()
    except CellExecutionError as error:
        raise ValueError(str(error)) from None
