# yaml-language-server: $schema=config.schema.json
# The line above lets an editor complete and explain the keys below.

site:
  title: Regression notes
  # description: A sentence for the home page.
  # author: Your name

analyses:
  # Each analysis gets a report at reports/<id>/, and posts can quote it by its id.
  # Write one as below, or run: lmsite add YOUR.csv --x COLUMN --y COLUMN

  # A sample. To remove it, delete this entry, its data and content/posts/first-post.md.
  # The data are "trees" from R's datasets package, after Ryan, Joiner and Ryan (1976).
  timber:
    dataset: cherry-trees # content/data/cherry-trees.csv
    x: diameter
    y: volume
    # The rest is optional.
    labels: {diameter: trunk diameter, volume: timber volume}
    units: {diameter: in, volume: ft³}
    compare: [volume ~ I(diameter^2)]
    predict: {diameter: 15}
