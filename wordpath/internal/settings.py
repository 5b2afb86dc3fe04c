"""The base of the settings models. Importing this loads pydantic."""

from wordpath._settings import Flag, Model, RunSettings, flag_of, option
