from gridscore.cli.main import run

run()
