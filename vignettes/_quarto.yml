project:
  render: ["*.qmd"]

jupyter: python3
ipynb-shell-interactivity: all # show every value of a cell, as R does, and not only the last
filters: [side_by_side.lua]
preserve-tabs: true
fig-width: 6.5
fig-height: 4.2

format:
  html:
    embed-resources: true
    html-math-method: mathml
    css: side_by_side.css
    toc: true
    format-links: false
    grid:
      sidebar-width: 0px
      body-width: 1200px
      margin-width: 200px
  gfm:
    wrap: preserve
    fig-dpi: 100
