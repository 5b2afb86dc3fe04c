from wordpath_cli.main import run

run()
