"""A dictionary as a teacher: its definitions, relations and senses."""
