# yaml-language-server: $schema=../workflow/schemas/config.schema.yaml
# This lies under every other config. As it is, it leaves the defaults, which are the demo. docs/reference/config.md
# explains every key. A file of your own, for --configfile, holds only what differs:
#
# extends: simple
# name: mine
# seeds: 3
# corpus: {files: [abstracts.txt.gz]}
# datasets: {Materials: materials.csv}
# li2021: {datasets: [Materials]}
extends: null
