"""All that wordpath's other packages may take from the core, besides its public names.

It is no promise to users. `make lint` refuses any other import of a private module.
"""
