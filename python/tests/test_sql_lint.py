"""The linter must see every SQL file, since it passes one that it cannot render."""

from sqlfluff.core import FluffConfig, Linter

from harness import ROOT


def test_linter_renders_all_models_and_tests():
    config = FluffConfig.from_path(str(ROOT))
    linter = Linter(config=config)
    directories = ("models", "tests", "python/gridscore")
    paths = [path for name in directories for path in ROOT.glob(f"{name}/**/*.sql")]
    skipped = [
        path.name for path in paths if not linter.render_file(str(path), config).templated_variants
    ]
    assert paths
    assert not skipped, "Add stubs for their macros to python/sqlfluff_stubs."
