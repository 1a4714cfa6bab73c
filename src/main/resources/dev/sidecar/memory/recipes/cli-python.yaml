name: cli-python
description: Command-line tools in Python
tags: [python, cli, terminal, click, typer, argparse]
items:
  - content: Declare the command under [project.scripts] in pyproject.toml, so that installing the package puts it on PATH.
    type: decision
  - content: Keep argument parsing in a thin layer, over functions that take values and return values.
    type: decision
  - content: A command's results go to standard output, and its progress and errors to standard error, so that pipes stay clean.
    type: constraint
  - content: A command that fails must exit with a status other than 0; status 2 is for wrong usage.
    type: constraint
  - content: Imports at the top of the entry module slow down even --help. Import heavy libraries inside the command that needs them.
    type: lesson
  - content: Python's open() may use the locale's encoding, which differs on Windows. Pass encoding="utf-8".
    type: lesson
  - content: Pass subprocess.run a list of arguments, and never build a shell=True command from user input.
    type: constraint
    domain: security
  - content: A command must not prompt when standard input is not a terminal. Offer a flag for every question.
    type: constraint
    phase: mvp
  - content: Secrets must not be passed as command-line arguments, which show in process lists and shell history.
    type: constraint
    domain: security
    phase: production
  - content: Scripts depend on flag names and JSON output, so deprecate them for a release before changing them.
    type: constraint
    phase: production
