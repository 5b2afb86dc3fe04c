"""The `wordpath` command."""

from wordpath_cli._memory_cap import watch_the_command

# First, because importing wordpath may itself run out of memory.
watch_the_command()
