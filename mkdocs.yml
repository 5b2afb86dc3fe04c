site_name: wordpath
# So that the site also opens from a folder, with no server.
use_directory_urls: false
theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
hooks: [scripts/site_pages.py]
markdown_extensions:
  - toc: {permalink: true}
  - pymdownx.superfences
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

nav:
  - Overview: index.md
  - tutorial.md
  - Using a graph: [queries.md, thesaurus.md, analysis.md]
  - Making a graph: [training.md, vectors.md]
  - Running a service: [serving.md, neo4j.md]
  - Reference:
      - measurements.md
      - Model card: model-card.md
      - Python reference: api.md
      - Command reference: commands.md
      - formats.md
      - Changelog: changelog.md
  - contributing.md
