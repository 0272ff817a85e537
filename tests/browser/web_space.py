from contextlib import contextmanager
from pathlib import Path

from tests.file_servers import FileServer, public_folder
from tests.servers import manage, prepared_data_dir

from .stored_copy import retiring_code

ONE_PACK = retiring_code("classic")


@contextmanager
def exported_site(data_dir, code=ONE_PACK, subfolder="quiz"):
    """The address of the export of a site that the code has changed."""
    data = prepared_data_dir(data_dir)
    with public_folder() as folder:
        for command in (["shell", "-c", code], ["export_site", Path(folder, subfolder)]):
            finished = manage(data, *command)
            assert finished.returncode == 0, finished.stderr
        with FileServer("python", Path(folder)) as files:
            yield f"{files.url}/{subfolder}"
