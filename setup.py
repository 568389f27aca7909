"""Adds the start-up file for `granular_allennlp.repairs`, the configs and the sample to a build."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

HOOK = "import granular_allennlp.repairs; granular_allennlp.repairs.install()\n"


class BuildWithHook(build_py):
    def run(self) -> None:
        super().run()
        # An editable wheel takes nothing from `build_lib`; its root is `install_lib`.
        install = self.get_finalized_command("install")
        root = Path(install.install_lib if self.editable_mode else self.build_lib)
        (root / "granular_allennlp.pth").write_text(HOOK, encoding="utf-8")
        if not self.editable_mode:
            for folder in ("fixtures", "training_config"):
                self.copy_tree(folder, str(root / "granular_allennlp" / "resources" / folder))


setup(cmdclass={"build_py": BuildWithHook})
